"""The methods of a string."""

from collections.abc import Callable
from typing import Any

from chronos_cli.aria.library import patterns
from chronos_cli.aria.library.native import Native, check_bounds, pure
from chronos_cli.aria.runtime.machine import Machine

_BLANKS = "".join(map(chr, range(33)))


def _scanning(params: str, function: Callable[..., Any]) -> Native:
    def behaviour(machine: Machine, text: str, *args: str) -> Any:
        machine.visit(text)
        return function(text, *args)

    return Native(params, behaviour)


def _substring(text: str, start: int, end: int | None = None) -> str:
    check_bounds(start, len(text) if end is None else end, len(text))
    return text[start:end]


def _repeat(machine: Machine, text: str, count: int) -> str:
    machine.reserve_text(len(text) * max(count, 0))
    return text * count


def _replace(machine: Machine, text: str, old: str, new: str) -> str:
    machine.visit(text)
    machine.reserve_text(len(text) + text.count(old) * (len(new) - len(old)))
    return text.replace(old, new)


def _last_index(text: str, part: str) -> int:
    # `rfind` takes quadratic time on some texts, and `find` never does.
    at = text[::-1].find(part[::-1])
    return at if at < 0 else len(text) - at - len(part)


METHODS = {
    "length": pure("", len),
    "isEmpty": pure("", lambda text: not text),
    "substring": pure("start:int, end?:int", _substring),
    "charAt": pure("index:int", lambda text, index: _substring(text, index, index + 1)),
    "indexOf": _scanning("part:string", str.find),
    "lastIndexOf": _scanning("part:string", _last_index),
    "contains": _scanning("part:string", str.__contains__),
    "startsWith": pure("part:string", str.startswith),
    "endsWith": pure("part:string", str.endswith),
    "equals": pure("other:string", str.__eq__),
    "equalsIgnoreCase": _scanning("other:string", lambda text, other: text.lower() == other.lower()),
    "trim": _scanning("", lambda text: text.strip(_BLANKS)),
    "toUpperCase": pure("", str.upper),
    "toLowerCase": pure("", str.lower),
    "repeat": Native("count:int", _repeat),
    "replace": Native("old:string, new:string", _replace),
    "replaceAll": Native(
        "pattern:string, new:string",
        lambda machine, text, pattern, new: patterns.replace(machine, pattern, machine.text(text), new),
    ),
    "replaceFirst": Native(
        "pattern:string, new:string",
        lambda machine, text, pattern, new: patterns.replace(machine, pattern, machine.text(text), new, 1),
    ),
    "split": Native(
        "pattern:string", lambda machine, text, pattern: patterns.split(machine, pattern, machine.text(text))
    ),
}
