"""One event, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from chronos_cli.base.message import Message, msg, shortened
from chronos_cli.game.events.event import Event
from chronos_cli.report.playback.forms_event_words import FORMS_WORDING
from chronos_cli.report.playback.plugin_event_words import PLUGIN_WORDING
from chronos_cli.report.playback.terms import term
from chronos_cli.report.terminal import json_text

_LONGEST_VALUE = 80


def brief(value: object) -> str:
    """A JSON value on one short line."""
    text = json_text(value)
    return shortened(text, _LONGEST_VALUE)


def describe(event: Event) -> Message:
    fields = event.fields
    if event.type == "refused":
        reason = term("reason", fields["reason"])
        if "state" in fields:
            return msg("refused {state} ({reason}): {why}", state=fields["state"], reason=reason, why=event.why)
        return msg("refused ({reason}): {why}", reason=reason, why=event.why)
    if event.type == "too_late":
        return msg("a near miss: {why}", why=event.why)
    if event.type == "error":
        return msg("error: {why}", why=event.why)
    if event.type == "hurt" and event.why:
        return msg("a blow of {amount} does no damage: {why}", amount=fields["amount"], why=event.why)
    if event.type == "hit" and event.why:
        return msg("{hit}: {why}", hit=_hit(fields), why=event.why)
    if event.type in _WORDING:
        return _WORDING[event.type](fields)
    details = [f"{key}={brief(value)}" for key, value in fields.items()]
    return event.why or msg("{event} {details}", event=event.type, details=details)


def _cause(fields: Mapping[str, Any]) -> object:
    return term("cause", fields["cause"])


def _call(fields: Mapping[str, Any]) -> Message:
    call = f"{fields['function']}({brief(fields['args'])[1:].removesuffix(']')})"
    return (
        msg("call {call} on {target}", call=call, target=fields["target"])
        if "target" in fields
        else msg("call {call}", call=call)
    )


def _hurt(fields: Mapping[str, Any]) -> Message:
    if fields.get("dodged"):
        return msg("a blow of {amount} is dodged", amount=fields["amount"])
    if fields.get("damage", fields["amount"]) != fields["amount"]:
        return msg("a blow of {amount} deals {damage} damage", **fields)
    return msg("hurt by {amount}", amount=fields["amount"])


def _input(fields: Mapping[str, Any]) -> Message:
    return msg("input {input}", **fields) if fields["value"] is None else msg("input {input} {value}", **fields)


def _hit(fields: Mapping[str, Any]) -> Message:
    if fields.get("outcome") == "dodged":
        return msg("{target} dodges the blow", **fields)
    if fields.get("outcome") == "immune":
        return msg("the blow on {target} is swallowed", **fields)
    if fields.get("critical"):
        return msg("hit {target} for {damage} (critical)", **fields)
    if source := fields.get("source") or fields.get("skill"):
        return msg("hit {target} for {damage} ({source})", **{**fields, "source": source})
    return msg("hit {target} for {damage}", **fields)


def _controller_changed(fields: Mapping[str, Any]) -> Message:
    if fields["controller"] is None:
        return msg("the controller is removed")
    return msg("the controller is now {controller}", controller=fields["controller"])


_WORDING: dict[str, Callable[[Mapping[str, Any]], Message]] = {
    "input": _input,
    "enter": lambda fields: msg("enter {state} ({cause})", state=fields["state"], cause=_cause(fields)),
    "leave": lambda fields: msg("leave {state} ({cause})", state=fields["state"], cause=_cause(fields)),
    "buffered": lambda fields: msg("{state} waits as the pre-input", **fields),
    "dropped": lambda fields: msg(
        "the pre-input {state} is dropped ({cause})", state=fields["state"], cause=_cause(fields)
    ),
    "execute": lambda fields: msg("execute {step}", **fields),
    "call": _call,
    "hit": _hit,
    "died": lambda fields: msg("{target} dies", **fields),
    "hurt": _hurt,
    "reload": lambda _: msg("the pack is reloaded"),
    "controller_changed": _controller_changed,
    "client_state": lambda fields: msg("{controller} changes to {state}", **fields),
    "clip_event": lambda fields: msg(
        "{kind} event {name} of clip {clip}", **{**fields, "kind": term("kind", fields["kind"])}
    ),
    "matched": lambda fields: msg("{controller} matches clip {clip} at {time} s (cost {cost})", **fields),
    "clip_end": lambda fields: msg("clip {clip} ends", **fields),
    **FORMS_WORDING,
    **PLUGIN_WORDING,
}
