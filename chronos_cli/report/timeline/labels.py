"""The few words beside an event's mark in a lane."""

from chronos_cli.base.message import msg
from chronos_cli.game.events.event import Event
from chronos_cli.report.playback.event_words import describe
from chronos_cli.report.playback.terms import term

# The first of these fields that an event has labels it. An event with none of them has its whole sentence.
_NAMING_FIELDS = ("step", "function", "skill", "name")
_BUTTONS = {"LEFT": msg("LEFT"), "RIGHT": msg("RIGHT")}


def label(event: Event) -> object:
    fields = event.fields
    match event.type:
        case "input":
            return _input(fields["input"], fields["value"])
        case "refused":
            return term("reason", fields["reason"])
        case "enter":
            return fields["state"]
        case "client_state":
            return fields["controller"]
        case "effect_started" | "effect_ended":
            return term("effect", fields["effect"])
        case "hit":
            return msg("{damage} to {target}", **fields)
        case "hurt" if "stopped_by" in fields:
            return term("stopped_by", fields["stopped_by"])
        case "hurt" if not fields["dodged"]:
            return msg("hurt by {amount}", amount=fields.get("damage", fields["amount"]))
        case "error":
            return msg("error")
    return next((fields[key] for key in _NAMING_FIELDS if key in fields), describe(event))


def _input(kind: str, value: str | None) -> object:
    button = _BUTTONS.get(value or "", value) if kind.startswith("MOUSE") else value
    if kind in ("MOUSE_CLICK", "KEY_PRESS", "ACTION"):
        return button
    if kind.endswith("_HOLD"):
        return msg("hold {button}", button=button)
    if kind.endswith("_RELEASE"):
        return msg("release {button}", button=button)
    word = term("input", kind.lower())
    return f"{word} {value}" if value else word
