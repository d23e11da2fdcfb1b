"""Placeholders in a text: those that Chronos itself registers, and those that a script gives as facts."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.aria.values import from_json, to_text
from chronos_cli.base.suggest import suggest

CHARGE_TIME = "chronos_charge_time"

_PLACEHOLDER = re.compile(r"%([^%\s]+)%")
_COOLDOWN = "chronos_cooldown_"
_NONE = "none"


class Standing(NamedTuple):
    """Where a player who has a controller stands. `cooldowns` has the ms left of each group."""

    controller: str
    state: str | None
    group: str | None
    windows: Sequence[str]
    charge_time: float
    cooldowns: Mapping[str, float]


def _window(name: str) -> Callable[[Standing], str]:
    return lambda standing: to_text(name in standing.windows)


_OWN: dict[str, Callable[[Standing], str]] = {
    "chronos_controller": lambda standing: standing.controller,
    "chronos_state": lambda standing: standing.state or _NONE,
    "chronos_state_group": lambda standing: standing.group or _NONE,
    "chronos_in_state": lambda standing: to_text(standing.state is not None),
    **{f"chronos_window_{name}": _window(name) for name in ("derive", "cancel", "invincible", "super_armor")},
    CHARGE_TIME: lambda standing: str(int(standing.charge_time)),
}


def own_placeholders(text: str) -> list[str]:
    """Those of Chronos in the text, without their percent signs."""
    return [name for name in _PLACEHOLDER.findall(text) if name in _OWN or name.startswith(_COOLDOWN)]


def unknown_placeholders(text: str) -> list[str]:
    """Those that begin as Chronos's do, and that it does not have. One that stands alone needs no percent signs."""
    names = _PLACEHOLDER.findall(text) if "%" in text else [text]
    return [name for name in names if name.startswith("chronos_") and name not in _OWN and not cooldown_group(name)]


def nearest_placeholder(name: str) -> str | None:
    """A cooldown's group may have any name, so only the word before it is compared."""
    parts = name.split("_", 2)
    if len(parts) == 3 and suggest(parts[1], ["cooldown"]):
        return _COOLDOWN + parts[2]
    meant = suggest(name.removeprefix("chronos_"), [own.removeprefix("chronos_") for own in _OWN])
    return meant and f"chronos_{meant}"


def cooldown_group(name: str) -> str | None:
    return name.removeprefix(_COOLDOWN) if name.startswith(_COOLDOWN) else None


def filled_in(text: str, facts: Mapping[str, Any] | None, standing: Standing | None) -> tuple[str, bool]:
    """The text, and whether all of it was answered. A fact wins, and may be named without its percent signs."""
    given = {str(name).strip("%"): value for name, value in (facts or {}).items()}

    def answer(name: str) -> str | None:
        return to_text(from_json(given[name]), short=True) if name in given else _own_answer(name, standing)

    if text.strip("%") in given:
        return answer(text.strip("%")) or "", True
    answers = {name: value for name in _PLACEHOLDER.findall(text) if (value := answer(name)) is not None}
    whole = bool(answers) and answers.keys() == set(_PLACEHOLDER.findall(text))
    return _PLACEHOLDER.sub(lambda found: answers.get(found[1], found[0]), text), whole


def _own_answer(name: str, standing: Standing | None) -> str | None:
    if (group := cooldown_group(name)) is not None:
        return str(int(standing.cooldowns.get(group, 0))) if standing else "0"
    if name in _OWN:
        return _OWN[name](standing) if standing else _NONE
    return None
