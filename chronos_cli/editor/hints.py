"""Ticks, to show beside milliseconds."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import show_number
from chronos_cli.editor.schemas import applying, below, said
from chronos_cli.editor.view import View
from chronos_cli.pack.schema.catalog import Schema
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.source.tree import Map, Seq
from chronos_cli.workspace.layout import id_of

_Path = tuple[str | int, ...]


class Hint(NamedTuple):
    offset: int
    label: str


def tick_hints(view: View) -> list[Hint]:
    """They are real ticks, after the move's speed. A time that rests on a script's speed has none."""
    hints: dict[int, Hint] = {}
    root = view.document.root if view.document and view.kind != "config" else None
    for path, end, ms, unit in _times(root, [view.schema], (), set()):
        if speed := _speed(view, path) if unit == "state-ms" else 1:
            hints.setdefault(end, Hint(end, f"{show_number(round(ms / speed / TICK_MS, 2))}t"))
    return sorted(hints.values())


def _times(node: object, schemas: list[Schema], path: _Path, seen: set[int]) -> Iterator[tuple[_Path, int, float, str]]:
    """What an alias copies is met once."""
    if not (schemas and isinstance(node, Map | Seq)) or id(node) in seen:
        return
    seen.add(id(node))
    schemas = applying(schemas, node)
    if isinstance(node, Map):
        entries: list[tuple[str | int, object, int]] = [(key, node[key], node.places[key][3]) for key in node]
    else:
        entries = [(index, item, node.places[index][3]) for index, item in enumerate(node)]
    for key, value, end in entries:
        inner = below(schemas, key)
        if isinstance(value, int | float) and not isinstance(value, bool):
            unit = said(applying(inner, value), "x-unit")
            if unit in ("ms", "state-ms", "time") and 0 < value <= LARGEST_NUMBER:
                yield (*path, key), end, value, unit
        else:
            yield from _times(value, inner, (*path, key), seen)


def _speed(view: View, path: _Path) -> float | None:
    controller = view.meaning.pack.controllers.get(id_of(view.inside)) if view.kind == "controller" else None
    state = controller.own_states.get(str(path[1])) if controller and path[0] == "state" else None
    if state is None or state.speed is None:
        return 1
    if any(step.real_time and path[2:4] == ("execute", step.name) for step in state.executes):
        return 1
    return state.speed.constant if state.speed.constant and state.speed.constant > 0 else None
