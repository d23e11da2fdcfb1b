"""One bone's keyframes in one clip, compiled when they are first needed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from chronos_cli.anim.clips.curve import Curve, Keyframe, Point
from chronos_cli.anim.clips.easing import Easing, keyframe_easing
from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.formats.values import ValueReader
from chronos_cli.anim.model import ModelError
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.vectors import ONE, REST, Vector
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg

_INTERPOLATIONS = ("linear", "step", "catmullrom", "bezier")

KeyframeReader = Callable[[], tuple[str, Keyframe]]


class ClipSource(NamedTuple):
    """What all the tracks of a clip share. `signs` turns each channel's values into Blockbench 4's."""

    name: str
    loops: bool
    molang: Molang
    signs: Mapping[str, Vector]


class FileTrack(ABC):
    """A `BoneTrack`. Each file format says how its keyframes are laid out; what they hold is read here."""

    def __init__(self, clip: ClipSource, bone: str, rotation_global: bool, slerp_rest: Vector | None = None) -> None:
        self.rotation_global = rotation_global
        self._clip = clip
        self._bone = bone
        self._slerp_rest = slerp_rest
        self._values = ValueReader(clip.molang)

    def curves(self) -> Mapping[str, Curve]:
        curves, faults, _ = self._compiled
        if faults:
            raise ModelError(faults[0])
        return curves

    def faults(self) -> list[Finding]:
        return self._compiled[1]

    def typos(self) -> list[Finding]:
        return self._compiled[2]

    @abstractmethod
    def _keyframes(self) -> Iterator[KeyframeReader]:
        """A reader for each keyframe, so that a malformed one does not hide the next."""

    def _plain_keys(self) -> dict[str, list[Keyframe]] | None:
        """All the keyframes at once, if each is three plain numbers. Matching reads hundreds of such tracks."""
        return None

    @cached_property
    def _compiled(self) -> tuple[Mapping[str, Curve], list[Finding], list[Finding]]:
        keys = self._plain_keys() or {}
        faults = []
        for read in () if keys else self._keyframes():
            try:
                channel, key = read()
                keys.setdefault(channel, []).append(key)
            except ModelError as error:
                message = msg(
                    'a keyframe of bone "{bone}" in clip "{clip}" of {file} cannot be read: {cause}',
                    bone=self._bone,
                    clip=self._clip.name,
                    file=error.finding.span.file,
                    cause=error.finding.message,
                )
                faults.append(Finding(error.finding.span, message, msg("correct that keyframe in Blockbench")))
        curves = {channel: self._curve(channel, found) for channel, found in keys.items()}
        return curves, faults, list(self._values.typos.values())

    def _curve(self, channel: str, keys: list[Keyframe]) -> Curve:
        slerp_rest = self._slerp_rest if channel == "rotation" else None
        return Curve(keys, self._clip.signs.get(channel, ONE), loops=self._clip.loops, slerp_rest=slerp_rest)

    def _point(self, parts: Sequence[JsonValue], channel: str) -> Point:
        return tuple(REST[channel][0] if part.value is None else self._values.read(part) for part in parts)

    def _shape(self, keyframe: JsonValue, mode_key: str) -> tuple[str, Easing | None]:
        """A keyframe's interpolation and easing. GeckoLib lets `easing` name Catmull-Rom and stairs too."""
        mode = keyframe[mode_key].text("").lower() or "linear"
        if mode not in _INTERPOLATIONS:
            message = msg('the interpolation "{name}" is not one of {known}', name=mode, known=_INTERPOLATIONS)
            raise keyframe[mode_key].error(message)
        written = keyframe["easing"].text("")
        name = written.lower()
        if name in ("", "linear", "none", "catmullrom"):
            return (name if name == "catmullrom" else mode), None
        arguments = keyframe["easingArgs"].one_or_many()
        easing = keyframe_easing(name, as_number(arguments[0].value) if arguments else None)
        if easing is None:
            message = msg('there is no easing "{name}", so it plays as "linear"', name=written)
            self._values.forgive(keyframe["easing"], message)
        return mode, easing


def bone_matcher(bones: Iterable[str]) -> Callable[[str], str]:
    """Gives the skeleton's own spelling of a bone that a clip names in any letter case."""
    exact = dict.fromkeys(bones)
    by_lower_case = {name.lower(): name for name in reversed(exact)}
    return lambda name: name if name in exact else by_lower_case.get(name.lower(), name)
