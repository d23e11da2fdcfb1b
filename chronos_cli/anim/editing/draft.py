"""A clip that can be changed and written again. Its values are in Blockbench 4's signs.

Each part's `written` is the JSON that it came from, so that fields which chronos does not know are kept.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.anim.clips.curve import LEFT_HANDLE, RIGHT_HANDLE, BezierHandle

PROJECT, ANIMATIONS = ".bbmodel", ".animation.json"
_RESULT = re.compile(r"\breturn\b([^;}]*)", re.IGNORECASE)


def decimal(number: float) -> str:
    """With no exponent, which Molang lacks."""
    text = f"{number:.10f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


class Formula(NamedTuple):
    """Molang whose result is multiplied by `factor`, then has `offset` added."""

    source: str
    factor: float = 1.0
    offset: float = 0.0

    def text(self) -> str:
        if (self.factor, self.offset) == (1, 0):
            return self.source
        if _RESULT.search(self.source):
            return _RESULT.sub(lambda found: f"return {self._around(found[1])}", self.source)
        before, semicolon, last = self.source.rstrip("; \t\r\n").rpartition(";")
        return before + semicolon + self._around(last)

    def _around(self, expression: str) -> str:
        factor = {1.0: "", -1.0: "-"}.get(self.factor, f"{decimal(self.factor)}*")
        offset = f"{'+' if self.offset > 0 else ''}{decimal(self.offset)}" if self.offset else ""
        return f"{factor}({expression.strip()}){offset}"


Value = float | Formula
Values = tuple[Value, ...]


def mapped(values: Values, factors: Sequence[float], offsets: Sequence[float] = (0, 0, 0)) -> Values:
    return tuple(
        Formula(value.source, value.factor * factor, value.offset * factor + offset)
        if isinstance(value, Formula)
        else value * factor + offset
        for value, factor, offset in zip(values, factors, offsets, strict=True)
    )


class Key(NamedTuple):
    """`easing` holds GeckoLib's `easing` and `easingArgs`, as written."""

    time: float
    pre: Values
    post: Values
    interpolation: str = "linear"
    easing: Mapping[str, Any] = {}
    left: BezierHandle = LEFT_HANDLE
    right: BezierHandle = RIGHT_HANDLE
    written: Any = None

    @property
    def has_molang(self) -> bool:
        return any(isinstance(value, Formula) for value in (*self.pre, *self.post))

    @property
    def is_eased(self) -> bool:
        return str(self.easing.get("easing") or "").lower() not in ("", "linear", "none")

    @property
    def jumps(self) -> bool:
        return self.pre != self.post

    def mapped(self, factors: Sequence[float], offsets: Sequence[float] = (0, 0, 0)) -> "Key":
        left, right = (
            BezierHandle(time, (x * factors[0] + 0.0, y * factors[1] + 0.0, z * factors[2] + 0.0))
            for time, (x, y, z) in (self.left, self.right)
        )
        pre, post = mapped(self.pre, factors, offsets), mapped(self.post, factors, offsets)
        return self._replace(pre=pre, post=post, left=left, right=right)


Keys = tuple[Key, ...]


def plain_key(time: float, values: Sequence[float], interpolation: str = "linear") -> Key:
    point = tuple(map(float, values))
    return Key(float(time), point, point, interpolation)


class Track(NamedTuple):
    """Each channel's keys are in order of time. `slot` is the name that the track has in its clip's `written`."""

    channels: Mapping[str, Keys]
    rotation_global: bool = False
    slerp: bool = False
    written: Mapping[str, Any] = {}
    slot: str | None = None


class Effect(NamedTuple):
    """`kind` is `sound`, `particle` or `timeline`. `fields` are those of a `.bbmodel`'s data point."""

    time: float
    kind: str
    fields: Mapping[str, Any]


class Draft(NamedTuple):
    """`loop` is `once`, `hold` or `loop`. `written` parts are in the layout of the files that end in `origin`."""

    name: str
    length: float
    loop: str
    tracks: Mapping[str, Track]
    effects: tuple[Effect, ...] = ()
    settings: Mapping[str, Any] = {}
    origin: str | None = None
    written: Mapping[str, Any] = {}

    def channels(self) -> dict[tuple[str, str], Keys]:
        """By bone and channel."""
        return {(bone, name): keys for bone, track in self.tracks.items() for name, keys in track.channels.items()}

    def with_channels(self, changed: Mapping[tuple[str, str], Keys]) -> "Draft":
        tracks = {
            bone: track._replace(
                channels={name: changed.get((bone, name), keys) for name, keys in track.channels.items()}
            )
            for bone, track in self.tracks.items()
        }
        return self._replace(tracks=tracks)

    @property
    def keyframes(self) -> int:
        """Those of bones. Effects are not counted."""
        return sum(map(len, self.channels().values()))
