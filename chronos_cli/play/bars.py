"""A move as a bar of time, and the numbers on it that can be dragged."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.state import State
from chronos_cli.pack.records.weapon import Weapon
from chronos_cli.semantics.hits import is_hit

# The runs of a loop that are marked.
_MOST_RUNS = 50


class Handle(NamedTuple):
    """A number in a file. `file` is from the pack's root, and `path` leads to the number through its keys."""

    file: str
    path: tuple[str | int, ...]


class Point(NamedTuple):
    """A time in the move's own ms. One without a `handle` follows from something else."""

    ms: float
    handle: Handle | None = None


class Window(NamedTuple):
    kind: str
    start: Point
    end: Point


class Mark(NamedTuple):
    """`kind` is `hit`, `execute` or `buffer_at`."""

    kind: str
    name: str
    at: Point


class Bar(NamedTuple):
    """`duration` is None where a script works it out. `parent` is the controller that it is inherited from."""

    name: str
    duration: Point | None
    windows: list[Window]
    marks: list[Mark]
    parent: str | None = None

    def points(self) -> list[Point]:
        edges = [edge for window in self.windows for edge in (window.start, window.end)]
        return [*([self.duration] if self.duration else []), *edges, *(mark.at for mark in self.marks)]


def controller_bars(pack: Pack, controller: str) -> list[Bar]:
    states = pack.controllers[controller].states.values() if controller in pack.controllers else ()
    return [_state_bar(pack, state, controller) for state in states]


def weapon_bars(pack: Pack, weapon: Weapon) -> list[Bar]:
    file, boxes = _path_of(pack, weapon.source.span.file), weapon.source.sections("hitBoxConfig")
    places = {id(box.node): ("hitBoxConfig", number) for number, box in enumerate(boxes)}
    bars = []
    for attack in weapon.attacks.values():
        duration = None if attack.duration is None else Point(attack.duration, Handle(file, ("durations", attack.type)))
        windows = [_window("hit_box", box.start, box.end, file, places[id(box.source.node)]) for box in attack.boxes]
        bars.append(Bar(attack.name, duration, windows, []))
    return bars


def handles(pack: Pack) -> dict[Handle, float]:
    """Every number that can be dragged, with its value."""
    bars = [bar for controller in pack.controllers for bar in controller_bars(pack, controller)]
    bars += [bar for weapon in (pack.forms.weapons.values() if pack.forms else ()) for bar in weapon_bars(pack, weapon)]
    return {point.handle: point.ms for bar in bars for point in bar.points() if point.handle}


def _state_bar(pack: Pack, state: State, controller: str) -> Bar:
    file, path, length = _path_of(pack, state.source.span.file), ("state", state.id), state.constant_duration
    windows = []
    for kind, parts in state.windows.items():
        listed = "ranges" in state.source.section("windows").section(kind).node
        for number, part in enumerate(parts):
            place = (*path, "windows", kind, "ranges", number) if listed else (*path, "windows", kind)
            windows.append(_window(kind, part.start, part.end, file, place))
    duration = None if length is None else Point(length, Handle(file, (*path, "duration")))
    return Bar(
        state.id, duration, windows, list(_marks(state, file)), None if state.owner == controller else state.owner
    )


def _marks(state: State, file: str) -> Iterator[Mark]:
    if state.buffer_at >= 0:
        yield Mark("buffer_at", "buffer_at", Point(state.buffer_at, Handle(file, ("state", state.id, "buffer_at"))))
    for step in state.executes:
        kind = "hit" if is_hit(step) else "execute"
        yield Mark(kind, step.name, Point(step.at, Handle(file, ("state", state.id, "execute", step.name, "at"))))
        for run in range(1, min(step.runs, _MOST_RUNS)):
            yield Mark(kind, "", Point(step.at + run * step.interval))


def _window(kind: str, start: float, end: float, file: str, path: tuple[str | int, ...]) -> Window:
    return Window(kind, Point(start, Handle(file, (*path, "start"))), Point(end, Handle(file, (*path, "end"))))


def _path_of(pack: Pack, shown: str) -> str:
    return next(path for path, document in pack.documents.items() if document.text.file == shown)
