"""The targeters that are simulated."""

from typing import Literal, NamedTuple

from chronos_cli.mythic.attributes import NotSimulatedError, number_of
from chronos_cli.mythic.syntax import Part

Choice = Literal["self", "target", "trigger", "nearest_player", "players", "living", "cone"]

_NAMES: dict[Choice, str] = {
    "self": "self caster boss mob",
    "target": "target t",
    "trigger": "trigger",
    "nearest_player": "nearestplayer",
    "players": "playersinradius pir",
    "living": "entitiesinradius eir livinginradius livingentitiesinradius allinradius",
    "cone": "entitiesincone cone livingincone livingentitiesincone eic leic",
}
_CHOICES = {name: choice for choice, names in _NAMES.items() for name in names.split()}
_RADIUS, _ANGLE = ("radius", "r", "range"), ("angle", "a")


class Targeter(NamedTuple):
    choice: Choice
    radius: float
    angle: float


def read_targeter(part: Part) -> Targeter:
    if part.key not in _CHOICES:
        raise NotSimulatedError(f"@{part.name.text}")
    choice = _CHOICES[part.key]
    return Targeter(choice, number_of(part, 16 if choice == "cone" else 5, *_RADIUS), number_of(part, 90, *_ANGLE))


def unplayed_filters(part: Part) -> list[str]:
    """Such as `ignore` and `limit`. The targeter is played without them."""
    return [f"@{part.name.text}{{{key}}}" for key in part.attributes if key not in (*_RADIUS, *_ANGLE)]
