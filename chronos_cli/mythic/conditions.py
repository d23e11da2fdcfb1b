"""The conditions of a line or a skill."""

from typing import Literal, NamedTuple

from chronos_cli.mythic.attributes import NotSimulatedError
from chronos_cli.mythic.syntax import Line, Part, Word
from chronos_cli.mythic.values import Bounds, bounds

Measure = Literal["distance", "health", "onground", "crouching"]

_MEASURES: dict[str, tuple[Measure, tuple[str, ...]]] = {
    "distance": ("distance", ("distance", "d")),
    "targetwithin": ("distance", ("distance", "d")),
    "health": ("health", ("health", "h", "amount", "a")),
    "onground": ("onground", ()),
    "crouching": ("crouching", ()),
    "sneaking": ("crouching", ()),
}
_WANTED = {"true": True, "required": True, "false": False, "cancel": False}
_YES = Bounds(1, 1)


class Condition(NamedTuple):
    """It is met if whether the measure is within `bounds` equals `wanted`. Yes counts as 1."""

    measure: Measure
    bounds: Bounds
    wanted: bool
    of_trigger: bool = False


def listed_condition(line: Line) -> Condition:
    """An item of a skill's `Conditions`, such as `onground false`."""
    return _condition(line.mechanic, line.words)


def inline_condition(part: Part, line: Line) -> Condition:
    """`?!` negates it, as does a `false` that follows it. `?~` asks it of the trigger."""
    end = min((each.name.start for each in line.conditions if each.name.start > part.name.start), default=None)
    after = [word for word in line.words if part.name.start < word.start < (end or word.end)]
    found = _condition(part, tuple(word for word in after if word.text.lower() in _WANTED))
    return found._replace(wanted=found.wanted != ("!" in part.sign), of_trigger="~" in part.sign)


def _condition(part: Part, words: tuple[Word, ...]) -> Condition:
    if part.key not in _MEASURES:
        raise NotSimulatedError(f"?{part.name.text}")
    measure, aliases = _MEASURES[part.key]
    texts, within = [word.text.lower() for word in words], _YES
    if aliases:
        # An older form has the value after the name, as in `targetwithin 25`.
        written = value.text if (value := part.get(*aliases)) else texts.pop(0) if texts else ""
        if (found := bounds(written)) is None:
            raise NotSimulatedError(f"?{part.name.text}{{{aliases[0]}={written}}}")
        within = found._replace(low=0) if part.key == "targetwithin" and found.low == found.high else found
    if texts and texts[0] not in _WANTED:
        raise NotSimulatedError(f"?{part.name.text} {texts[0]}")
    return Condition(measure, within, _WANTED[texts[0]] if texts else True)
