"""Regular expressions, with Java's `$1` in replacements and a limit on their work."""

import math
import re
from itertools import islice
from typing import Any

from chronos_cli.aria.errors import AriaRuntimeError, AriaStopError
from chronos_cli.aria.library.native import Native
from chronos_cli.aria.runtime.machine import MAX_STEPS, Machine
from chronos_cli.aria.values import Value
from chronos_cli.base.message import msg

_MAX_PATTERN = 2000
_MAX_REPEATS = 20_000
# Steps charged and seconds allowed. Nearly every search ends within the first; a loop of slow ones soon runs out.
_ATTEMPTS = ((10, 0.002), (10_000, 0.5))


def _too_costly() -> AriaStopError:
    return AriaStopError(msg("the script was stopped because a regular expression needs too much work"))


def _compile(pattern: str) -> Any:
    import regex

    # Counted repeats are written out when a pattern is compiled, and no timeout covers that.
    repeats = re.findall(r"([)}]?)[\s?+]*\{\s*([0-9]+)", pattern[:_MAX_PATTERN])
    nested = math.prod(max(1, int(count)) for after_group, count in repeats if after_group)
    flat = sum(int(count) for after_group, count in repeats if not after_group)
    if len(pattern) > _MAX_PATTERN or nested * max(1, flat) > _MAX_REPEATS:
        raise _too_costly()
    try:
        return regex.compile(pattern, 0 if "\\p" in pattern.lower() else regex.ASCII)
    except (regex.error, ValueError, KeyError, OverflowError):
        raise AriaRuntimeError(msg('"{pattern}" is not a valid regular expression', pattern=pattern)) from None


def _matches(machine: Machine, pattern: str, text: str, most: int = MAX_STEPS + 1) -> list[Any]:
    machine.spend(len(pattern) // 4)
    compiled = _compile(pattern)
    for steps, seconds in _ATTEMPTS:
        machine.spend(steps)
        try:
            found = list(islice(compiled.finditer(text, timeout=seconds), most))
        except (TimeoutError, MemoryError):
            continue
        machine.spend(len(found) * (1 + compiled.groups))
        return found
    raise _too_costly()


def _groups(machine: Machine, match: Any) -> list[Value]:
    machine.reserve_text(sum(end - start for start, end in match.regs))
    return [match[0], *match.groups()]


def _match(machine: Machine, pattern: str, text: str) -> Value:
    found = _matches(machine, pattern, text, 1)
    return _groups(machine, found[0]) if found else None


def _match_all(machine: Machine, pattern: str, text: str) -> Value:
    return [_groups(machine, match) for match in _matches(machine, pattern, text)]


def split(machine: Machine, pattern: str, text: str) -> Value:
    pieces: list[Value] = []
    at = 0
    for match in _matches(machine, pattern, text):
        if match.end() > 0:
            pieces.append(text[at : match.start()])
            at = match.end()
    pieces.append(text[at:])
    while text and pieces and not pieces[-1]:
        pieces.pop()
    return pieces


def replace(machine: Machine, pattern: str, text: str, replacement: str, most: int = MAX_STEPS + 1) -> str:
    parts = re.findall(r"\$([0-9])|\$\{(\w+)\}|\\(.)|([^$\\]+|.)", replacement, re.DOTALL)
    machine.spend(len(parts))
    pieces: list[Value] = []
    at = 0
    for match in _matches(machine, pattern, text, most):
        pieces.append(text[at : match.start()])
        at = match.end()
        machine.spend(len(parts))
        for number, name, escaped, plain in parts:
            pieces.append(escaped or plain or _group(machine, match, name or int(number)))
    return machine.join([*pieces, text[at:]])


def _group(machine: Machine, match: Any, group: str | int) -> str:
    try:
        return machine.text(match[group])
    except IndexError:
        raise AriaRuntimeError(msg('the regular expression has no group "{group}"', group=group)) from None


REGEX = {
    "match": Native("pattern:string, str:string", _match),
    "matchAll": Native("pattern:string, str:string", _match_all),
    "split": Native("pattern:string, str:string", split),
    "test": Native("pattern:string, str:string", lambda *args: _match(*args) is not None),
    "replace": Native("pattern:string, str:string, replacement:string", replace),
    "replaceFirst": Native(
        "pattern:string, str:string, replacement:string",
        lambda machine, pattern, text, new: replace(machine, pattern, text, new, 1),
    ),
}
