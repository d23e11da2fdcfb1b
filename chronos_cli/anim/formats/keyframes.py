"""One bone's keyframes in one clip, compiled when they are first needed."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from chronos_cli.anim.clips.curve import Curve, Keyframe, Point
from chronos_cli.anim.clips.easing import KEYFRAME_EASINGS, Easing
from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.model import ModelError
from chronos_cli.anim.molang.compiler import Molang, MolangError
from chronos_cli.anim.molang.runtime import MolangCode
from chronos_cli.anim.vectors import ONE, REST, Vector
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg, shortened

_INTERPOLATIONS = ("linear", "step", "catmullrom", "bezier")
_EASINGS = {name.lower(): ease for name, ease in KEYFRAME_EASINGS.items()}
_QUOTED_CHARACTERS = 60

KeyframeReader = Callable[[], tuple[str, Keyframe]]


class FileTrack(ABC):
    """A `BoneTrack`. Each file format says how its keyframes are laid out; what they hold is read here."""

    def __init__(self, clip: str, bone: str, molang: Molang, signs: Mapping[str, Vector]) -> None:
        self._clip = clip
        self._bone = bone
        self._molang = molang
        self._signs = signs

    def curves(self) -> Mapping[str, Curve]:
        curves, faults = self._compiled
        if faults:
            raise ModelError(faults[0])
        return curves

    def faults(self) -> list[Finding]:
        return self._compiled[1]

    @abstractmethod
    def _keyframes(self) -> Iterator[KeyframeReader]:
        """A reader for each keyframe, so that a malformed one does not hide the next."""

    @cached_property
    def _compiled(self) -> tuple[Mapping[str, Curve], list[Finding]]:
        keys: dict[str, list[Keyframe]] = {}
        faults = []
        for read in self._keyframes():
            try:
                channel, key = read()
                keys.setdefault(channel, []).append(key)
            except ModelError as error:
                message = msg(
                    'a keyframe of bone "{bone}" in clip "{clip}" of {file} cannot be read: {cause}',
                    bone=self._bone,
                    clip=self._clip,
                    file=error.finding.span.file,
                    cause=error.finding.message,
                )
                faults.append(Finding(error.finding.span, message, msg("correct that keyframe in Blockbench")))
        return {channel: Curve(found, self._signs.get(channel, ONE)) for channel, found in keys.items()}, faults

    def _point(self, parts: Sequence[JsonValue], channel: str) -> Point:
        return tuple(REST[channel][0] if part.value is None else self._value(part) for part in parts)

    def _value(self, part: JsonValue) -> float | MolangCode:
        plain = as_number(part.value)
        if plain is not None:
            return plain
        if not isinstance(part.value, str):
            raise part.error(msg("a value must be a number of ordinary size, or Molang in double quotes"))
        source = part.text()
        try:
            return self._molang.compile(source)[0]
        except MolangError as error:
            shown = " ".join(source.split())
            shown = shortened(shown, _QUOTED_CHARACTERS)
            message = msg('"{value}" is not valid Molang, because {cause}', value=shown, cause=error.message)
            raise part.error(message) from None


def read_shape(keyframe: JsonValue, mode_key: str) -> tuple[str, Easing | None]:
    """A keyframe's interpolation and easing. GeckoLib lets `easing` name Catmull-Rom and stairs too."""
    mode = keyframe[mode_key].text("").lower() or "linear"
    if mode not in _INTERPOLATIONS:
        message = msg('the interpolation "{name}" is not one of {known}', name=mode, known=_INTERPOLATIONS)
        raise keyframe[mode_key].error(message)
    written = keyframe["easing"].text("")
    name = written.lower()
    if name in ("", "linear", "none", "catmullrom"):
        return (name if name == "catmullrom" else mode), None
    if name == "step":
        arguments = keyframe["easingArgs"].elements()
        steps = max(1, int(arguments[0].number(2.0))) if arguments else 2
        return mode, lambda progress: math.floor(progress * steps + 1e-9) / steps
    if name not in _EASINGS:
        raise keyframe["easing"].error(msg('there is no easing "{name}"', name=written))
    return mode, _EASINGS[name]
