"""Every value of a run's frames, kept as runs of ticks, so that a long run makes a small page."""

from collections.abc import Iterator, Mapping
from typing import Any

from chronos_cli.base.message import shortened
from chronos_cli.report.terminal import json_text, safe

KeyPath = tuple[str, ...]

_LONGEST_TEXT = 200
# Far below the four decimals that a frame shows.
_DRIFT = 1e-7


def clipped(text: object) -> str:
    """Safe, and short enough that a huge value cannot swell the page."""
    whole = str(text)
    return safe(shortened(whole, _LONGEST_TEXT))


class ValueTrack:
    """A run begins on a tick with a value, and a number then grows by the run's step on each tick. None is no value."""

    __slots__ = ("starts", "steps", "values")

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.values: list[Any] = []
        self.steps: list[float] = []

    def add(self, tick: int, value: object) -> None:
        """Give it each tick in turn, from the first that has a value."""
        if not (self.starts and self._continues(tick - self.starts[-1], value)):
            self.starts.append(tick)
            self.values.append(value)
            self.steps.append(0)

    def to_json(self) -> dict[str, Any]:
        return {
            "gaps": [start - before for before, start in zip([0, *self.starts], self.starts, strict=False)],
            "values": [clipped(value) if isinstance(value, str) else value for value in self.values],
            "steps": self.steps if any(self.steps) else [],
        }

    def _continues(self, ticks: int, value: Any) -> bool:
        first = self.values[-1]
        if type(first) not in (int, float) or type(value) not in (int, float):
            return type(first) is type(value) and bool(first == value)
        step = round(value - first, 4) if ticks == 1 else self.steps[-1]
        if not abs(first + step * ticks - value) < _DRIFT:
            return False
        self.steps[-1] = step
        return True


class Tracks:
    """A track for each path that leads to a value in any frame, in order of first appearance."""

    def __init__(self) -> None:
        self._tracks: dict[KeyPath, ValueTrack] = {}
        self._present: set[KeyPath] = set()

    def add(self, tick: int, frame: Mapping[str, Any]) -> None:
        values = dict(_leaves(frame, ()))
        for path in self._present - values.keys():
            self._tracks[path].add(tick, None)
        for path, value in values.items():
            if path not in self._tracks:
                self._tracks[path] = ValueTrack()
            self._tracks[path].add(tick, value)
        self._present = set(values)

    def to_json(self, maxima: Mapping[KeyPath, float] = {}) -> list[dict[str, Any]]:
        return [
            {"path": list(map(safe, path)), **track.to_json(), **({"max": maxima[path]} if path in maxima else {})}
            for path, track in self._tracks.items()
        ]


def _leaves(values: Mapping[str, Any], prefix: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """A variable is one value, whatever it holds."""
    for key, value in values.items():
        path = (*prefix, key)
        if prefix == ("vars",):
            yield path, value if isinstance(value, int | float) else json_text(value)
        elif isinstance(value, dict):
            yield from _leaves(value, path)
        elif isinstance(value, list):
            yield path, json_text(value)
        elif value is not None:
            yield path, value
