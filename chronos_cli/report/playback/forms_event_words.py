"""The events of forms, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from chronos_cli.base.message import Message, msg
from chronos_cli.report.playback.terms import term

Fields = Mapping[str, Any]


def _fired(fields: Fields) -> Message:
    effect_type = term("effect_type", fields["effect_type"]) if fields["effect_type"] else msg("none")
    return msg("{skill} takes effect ({effect_type})", skill=fields["skill"], effect_type=effect_type)


def _started(fields: Fields) -> Message:
    fields = {**fields, "effect": term("effect", fields["effect"])}
    if "target" in fields:
        return msg("{target} gets {effect} for {duration} ms", **fields)
    return msg("the player gets {effect} for {duration} ms", **fields)


def _ended(fields: Fields) -> Message:
    effect, cause = term("effect", fields["effect"]), term("cause", fields["cause"])
    if "target" in fields:
        return msg("{effect} on {target} ends: {cause}", effect=effect, target=fields["target"], cause=cause)
    return msg("{effect} ends: {cause}", effect=effect, cause=cause)


FORMS_WORDING: dict[str, Callable[[Fields], Message]] = {
    "form_changed": lambda fields: msg("the form is now {form}", **fields),
    "effect": _fired,
    "effect_started": _started,
    "effect_ended": _ended,
    "knockback": lambda fields: msg("{target} is pushed to a distance of {distance}", **fields),
    "moved": lambda fields: msg("{source} moves the player", **fields),
    "equipped": lambda fields: msg("{form} puts on the charm {charm}", **fields),
    "unequipped": lambda fields: msg("{form} takes off the charm {charm}", **fields),
    "unlocked": lambda fields: msg("the player gains the ability {ability}", **fields),
}
