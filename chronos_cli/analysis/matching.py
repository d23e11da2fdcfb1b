"""Whether a frame holds the part of it that a script wants."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.source.resolve import as_text
from chronos_cli.source.tree import Map

# Frames have four decimals, and people write three.
TOLERANCE = 6e-4
_SETS = ("windows", "locks")


class Mismatch(NamedTuple):
    """`path` leads from the frame to the value. `actual` is None where the frame has no such key."""

    path: tuple[str, ...]
    wanted: Any
    actual: Any
    span: Span


def mismatches(wanted: Map, frame: Mapping[str, Any]) -> list[Mismatch]:
    return list(_differences(wanted, {**frame, "no_events": frame["events"]}, ()))


def _differences(wanted: Map, actual: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[Mismatch]:
    for key, value in wanted.items():
        found = actual.get(key, 0 if path[-1:] == ("clips",) else None)
        if isinstance(value, Map) and value and isinstance(found, Mapping):
            yield from _differences(value, found, (*path, key))
        elif not (_agrees(value, found) if path else _agrees_at_top(key, value, found)):
            yield Mismatch((*path, key), value, found, wanted.value_span(key))


def _agrees_at_top(key: str, wanted: Any, actual: Any) -> bool:
    items = wanted if isinstance(wanted, list) else [wanted]
    if key in ("events", "no_events"):
        occurs = [any(_is_event(item, event) for event in actual) for item in items]
        if not items:
            return not actual
        return all(occurs) if key == "events" else not any(occurs)
    if key in _SETS and isinstance(wanted, list):
        return sorted(map(str, wanted)) == list(actual)
    if key in _SETS:
        return wanted in actual
    return _agrees(wanted, actual)


def _is_event(wanted: Any, event: Mapping[str, Any]) -> bool:
    return wanted == event["type"] if isinstance(wanted, str) else _agrees(wanted, event)


def _agrees(wanted: Any, actual: Any) -> bool:
    if isinstance(wanted, Map):
        if not isinstance(actual, Mapping):
            return False
        return not any(_differences(wanted, actual, ("",))) if wanted else not actual
    if isinstance(wanted, list):
        if isinstance(actual, Mapping):
            return sorted(map(str, wanted)) == sorted(actual)
        return isinstance(actual, list) and len(wanted) == len(actual) and all(map(_agrees, wanted, actual))
    if isinstance(actual, str) and wanted is not None:
        return as_text(wanted) == actual
    if type(wanted) in (int, float) and type(actual) in (int, float):
        return bool(actual - TOLERANCE <= wanted <= actual + TOLERANCE)
    return wanted is actual
