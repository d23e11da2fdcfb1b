"""Aiming, overrides, professions and lag, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from chronos_cli.base.message import Message, msg
from chronos_cli.report.playback.terms import term

PLUGIN_WORDING: dict[str, Callable[[Mapping[str, Any]], Message]] = {
    "aim_started": lambda fields: msg("start aiming {skill}", **fields),
    "aim_ended": lambda fields: msg(
        "stop aiming {skill} ({cause})", skill=fields["skill"], cause=term("cause", fields["cause"])
    ),
    "override_started": lambda fields: msg("{controller} overrides the controller for {duration} ms", **fields),
    "override_ended": lambda fields: msg(
        "the override {controller} ends ({cause})",
        controller=fields["controller"],
        cause=term("cause", fields["cause"]),
    ),
    "profession_changed": lambda fields: msg("the profession is now {profession}", **fields),
    "lag": lambda fields: msg("the server lags for {duration} ms", **fields),
}
