"""What the page may ask of a match. A message is a JSON object with `type` and exactly that type's fields."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.play.lineup import BOTS, MOST_PING_MS
from chronos_cli.play.match import LONGEST_MS, SPEEDS, Match

# The close code for a tab whose match another tab has taken.
REPLACED = 4000

Check = Callable[[Any], bool]


class Request(NamedTuple):
    """`act` takes the match and the fields, in order. `cost` is how many plain messages it counts as."""

    act: Callable[..., None]
    fields: Mapping[str, Check] = {}
    cost: int = 1


def _whole(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def _flag(value: object) -> bool:
    return type(value) is bool


def _code(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value.isalnum() and len(value) <= 32


def _degrees(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e9


_NUMBER = _whole(0, 2**31)
_SLOW = 20
_REQUESTS = {
    "key": Request(Match.key, {"code": _code, "down": _flag}),
    "turn": Request(Match.turn, {"degrees": _degrees}),
    "lockOn": Request(Match.lock_on, {"on": _flag}),
    "away": Request(Match.set_away, {"away": _flag}),
    "pause": Request(Match.pause, {"paused": _flag}),
    "speed": Request(Match.set_speed, {"speed": lambda value: type(value) is not bool and value in SPEEDS}),
    "step": Request(Match.step, cost=2),
    "seek": Request(Match.seek, {"tick": _NUMBER}, 4),
    "takeOver": Request(Match.take_over),
    "restart": Request(Match.restart, cost=_SLOW),
    "lineup": Request(
        Match.choose,
        {
            "stage": _NUMBER,
            "player": _NUMBER,
            "opponent": _NUMBER,
            "bot": BOTS.__contains__,
            "ping": _whole(0, MOST_PING_MS),
        },
        _SLOW,
    ),
    "tune": Request(Match.tune, {"stage": _NUMBER, "handle": _NUMBER, "ms": _whole(0, LONGEST_MS)}, _SLOW),
    "discard": Request(Match.discard, cost=_SLOW),
    "save": Request(Match.save, {"stage": _NUMBER}, _SLOW),
    "keep": Request(Match.keep, cost=5 * _SLOW),
}


def read_request(text: str | bytes) -> tuple[Request, list[Any]]:
    """The request and its fields. Raises `ChronosError` for anything else."""
    try:
        data = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        data = None
    request = _REQUESTS.get(data["type"]) if isinstance(data, dict) and isinstance(data.get("type"), str) else None
    if request and data and data.keys() == {"type", *request.fields}:  # noqa: SIM102
        if all(check(data[field]) for field, check in request.fields.items()):
            return request, [data[field] for field in request.fields]
    raise ChronosError(msg("the page sent a message that the server does not understand"))
