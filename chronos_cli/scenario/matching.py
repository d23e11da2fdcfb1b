"""Whether a frame holds the part of it that a script wants."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.game.frame_json import EVENT_KEYS
from chronos_cli.source.tree import Map
from chronos_cli.source.yaml.unquoted_values import as_text

# Frames have four decimals, and people write three.
TOLERANCE = 6e-4
_SETS = ("windows", "locks")

Events = list[Mapping[str, Any]]


class Mismatch(NamedTuple):
    """`path` leads from the frame to the value. Where the frame lacks that key, `beside` are the keys that it has.

    Under `events` and `no_events`, `wanted` is one event, and `actual` the tick's events that bear on it.
    """

    path: tuple[str, ...]
    wanted: Any
    actual: Any
    span: Span
    beside: tuple[str, ...] = ()

    @property
    def is_of_events(self) -> bool:
        return self.path[-1] in EVENT_KEYS and self.path[:-2] in ((), ("targets",)) and len(self.path) % 2 == 1


def mismatches(wanted: Map, frame: Mapping[str, Any]) -> list[Mismatch]:
    return list(_differences(wanted, frame, ()))


def _event_type(wanted: Any) -> str | None:
    """A wanted event is a map of some fields, or a bare type."""
    kind = wanted.get("type") if isinstance(wanted, Map) else wanted
    return None if kind is None else str(kind)


def _differences(wanted: Map, actual: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[Mismatch]:
    # In the arena, a target has a frame of its own.
    whole = not path or (path[:-1] == ("targets",) and "events" in actual)
    for key, value in wanted.items():
        found = actual.get(key, 0 if path[-1:] == ("clips",) else None)
        if whole and key in EVENT_KEYS:
            for item, events in _event_differences(key, value, actual["events"]):
                yield Mismatch((*path, key), item, events, wanted.value_span(key))
        elif isinstance(value, Map) and value and isinstance(found, Mapping):
            yield from _differences(value, found, (*path, key))
        elif not (_agrees_at_top(key, value, found) if whole and key in actual else _agrees(value, found)):
            beside = tuple(actual) if path and key not in actual else ()
            yield Mismatch((*path, key), value, found, wanted.value_span(key), beside)


def _event_differences(key: str, wanted: Any, events: Events) -> Iterator[tuple[Any, Events]]:
    if key == "events" and wanted == [] and events:
        yield wanted, events
    for item in wanted if isinstance(wanted, list) else [wanted]:
        kind = _event_type(item)
        alike = [event for event in events if kind in (None, event["type"])]
        matching = [event for event in alike if isinstance(item, str) or _agrees(item, event)]
        if key == "events" and not matching:
            yield item, alike
        elif key == "no_events" and matching:
            yield item, matching


def _agrees_at_top(key: str, wanted: Any, actual: Any) -> bool:
    if key in _SETS and isinstance(wanted, list):
        return sorted(map(str, wanted)) == list(actual)
    if key in _SETS:
        return wanted in actual
    return _agrees(wanted, actual)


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
