"""`datetime`. The clock is a fixed date plus simulated time, and the time zone is UTC."""

import math
import re
from datetime import datetime, timedelta

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.library.native import Native, pure
from chronos_cli.aria.runtime.machine import Machine
from chronos_cli.base.message import msg

START_MS = 1_735_732_800_000  # 2025-01-01 12:00:00

_EPOCH = datetime(1970, 1, 1)
_UNITS = {"millis": 1, "seconds": 1000, "minutes": 60_000, "hours": 3_600_000, "days": 86_400_000}
_FIELDS = {"y": "year", "M": "month", "d": "day", "H": "hour", "m": "minute", "s": "second", "S": "microsecond"}
_DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss"


def _moment(millis: float) -> datetime:
    try:
        return _EPOCH + timedelta(milliseconds=int(millis))
    except (OverflowError, ValueError):
        raise AriaRuntimeError(msg("{millis} is not a time between the years 1 and 9999", millis=millis)) from None


def _pieces(machine: Machine, pattern: str) -> list[tuple[str | None, str]]:
    """A pattern's runs of one letter, each with its field, and the plain text between them."""
    machine.spend(len(pattern))
    pieces: list[tuple[str | None, str]] = []
    for match in re.finditer(r"([A-Za-z])\1*|'([^']*)'|.", pattern, re.DOTALL):
        if match[1] and (match[1] not in _FIELDS or match[0].startswith("MMM")):
            machine.host.not_modelled(f"datetime: {match[0]}")
        pieces.append((_FIELDS.get(match[1]), match[0] if match[2] is None else match[2] or "'"))
    return pieces


def _format(machine: Machine, millis: float, pattern: str = _DEFAULT_PATTERN) -> str:
    moment, text = _moment(millis), []
    for field, piece in _pieces(machine, pattern):
        if field is None:
            text.append(piece)
        else:
            number = getattr(moment, field) // (1000 if field == "microsecond" else 1)
            text.append(str(number % 100 if piece == "yy" else number).zfill(len(piece)))
    return "".join(text)


def _parse(machine: Machine, text: str, pattern: str = _DEFAULT_PATTERN) -> float:
    unreadable = AriaRuntimeError(msg('"{text}" is not a date of the form "{pattern}"', text=text, pattern=pattern))
    fields, at = {"year": 1970, "month": 1, "day": 1}, 0
    for field, piece in _pieces(machine, pattern):
        shape = f"[0-9]{{1,{min(max(len(piece), 2), 9)}}}" if field else re.escape(piece)
        match = re.compile(shape).match(text, at)
        if match is None:
            raise unreadable
        at = match.end()
        if field:
            fields[field] = int(match[0]) * (1000 if field == "microsecond" else 1) + (2000 if piece == "yy" else 0)
    try:
        return (_EPOCH.replace(**fields, tzinfo=None) - _EPOCH) // timedelta(milliseconds=1)
    except (OverflowError, ValueError):
        raise unreadable from None


def _diff(first: float, second: float, unit: str = "millis") -> float:
    return math.modf((second - first) / _UNITS.get(unit, 1))[1]


def _field(name: str) -> Native:
    return pure("millis:number", lambda millis: getattr(_moment(millis), name))


def _adding(unit: str) -> Native:
    return pure("millis:number, n:number", lambda millis, count: millis + math.modf(count)[1] * _UNITS[unit])


DATETIME = {
    "now": Native("", lambda machine: START_MS + machine.scope.now_ms),
    "timestamp": Native("", lambda machine: (START_MS + machine.scope.now_ms) / 1000),
    "format": Native("millis:number, pattern?:string", _format),
    "parse": Native("str:string, pattern?:string", _parse),
    "diff": pure("millis1:number, millis2:number, unit?:string", _diff),
    **{name: _field(name) for name in ("year", "month", "day", "hour", "minute", "second")},
    "dayOfWeek": pure("millis:number", lambda millis: _moment(millis).isoweekday()),
    **{f"add{unit.capitalize()}": _adding(unit) for unit in ("days", "hours", "minutes", "seconds")},
}
