"""The shortest way through each combo route, from its root to a leaf."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from chronos_cli.analysis.timings.frame_data import ComboRoute, Link, Time
from chronos_cli.analysis.timings.links import Settled, Trial
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller

# Where moves of one route share cooldowns, waiting can pay. This many of the earliest ways are kept, and of the latest.
_MOST_WAYS = 200

_Cooling = tuple[tuple[str, int], ...]


class _Standing(NamedTuple):
    """All that matters later about a move's start: its phase, and the ticks left of each cooldown still needed."""

    late: bool
    cooling: _Cooling


class _Way(NamedTuple):
    tick: int
    links: tuple[Link, ...]


class RouteTimer:
    def __init__(self, controller: Controller, moves: Mapping[str, Settled]) -> None:
        self._controller = controller
        self._moves = moves
        self._trials: dict[tuple[Node, bool, int], Trial] = {}

    def route_to(self, leaf: Node) -> ComboRoute:
        nodes = [leaf]
        while parent := nodes[0].parent:
            nodes.insert(0, parent)
        moves = [self._moves[node.state] for node in nodes if node.state in self._moves]
        route = ComboRoute(
            chain=leaf.chain,
            moves=tuple(leaf.path()),
            conditions=tuple(dict.fromkeys(move.state.id for move in moves if move.state.condition)),
            goto=leaf.goto.state if leaf.goto else None,
            back=leaf.root.state if leaf.root in leaf.children else None,
        )
        if len(moves) < len(nodes) or not all(node.trigger.inputs for node in nodes[1:]):
            return route
        waited_for = [move for at, move in enumerate(moves) if _group(move) in _groups(moves[at + 1 :])]
        if any(move.timing.unknown for move in waited_for):
            return route
        varies = any(set(move.timing.varies) - {"cooldown"} for move in moves)
        return self._time(route._replace(varies=varies or any(move.timing.varies for move in waited_for)), nodes, moves)

    def _time(self, route: ComboRoute, nodes: list[Node], moves: list[Settled]) -> ComboRoute:
        ways = {_Standing(False, _cooling((), 0, _started(moves[0]), _groups(moves[1:]))): _Way(0, ())}
        for at, (parent, child) in enumerate(pairwise(nodes), 1):
            onward: dict[_Standing, _Way] = {}
            needed, started = _groups(moves[at + 1 :]), _started(moves[at])
            for standing, way in ways.items():
                trial = self._trial(parent, child, standing)
                for tick, late in _starts(trial, patient=bool(standing.cooling)):
                    after = _Standing(late, _cooling(standing.cooling, tick, started, needed))
                    if after not in onward or way.tick + tick < onward[after].tick:
                        onward[after] = _Way(way.tick + tick, (*way.links, trial.link))
            if not onward:
                standing, way = max(ways.items(), key=lambda item: item[1].tick)
                return route._replace(links=(*way.links, self._trial(parent, child, standing).link))
            ranked = sorted(onward.items(), key=lambda item: item[1].tick)
            ways = dict(ranked[:_MOST_WAYS] + ranked[-_MOST_WAYS:])
        last = moves[-1].ruler.end.ticks
        ends = [_Way(way.tick + max(last, standing.late), way.links) for standing, way in ways.items()]
        best = min(ends, key=lambda way: way.tick)
        return route._replace(links=best.links, total=Time.of_ticks(best.tick))

    def _trial(self, parent: Node, child: Node, standing: _Standing) -> Trial:
        group = _group(self._moves[child.state])
        left = next((left for name, left in standing.cooling if name == group), 0)
        key = child, standing.late, left
        if key not in self._trials:
            self._trials[key] = Trial(self._controller, self._moves, parent, *key)
        return self._trials[key]


def _starts(trial: Trial, patient: bool) -> Iterator[tuple[int, bool]]:
    for ticks, late in trial.entries:
        for tick in (*ticks[:_MOST_WAYS], ticks[-1]) if patient else ticks[:1]:
            yield tick, late


def _cooling(before: _Cooling, passed: int, started: Mapping[str, int], needed: set[str]) -> _Cooling:
    left = {group: ticks - passed for group, ticks in before} | dict(started)
    return tuple(sorted(item for item in left.items() if item[1] > 0 and item[0] in needed))


def _started(move: Settled) -> dict[str, int]:
    written, time = move.state.cooldown, move.timing.cooldown
    return {written.group: time.ticks} if written and time else {}


def _group(move: Settled) -> str | None:
    return move.state.cooldown.group if move.state.cooldown else None


def _groups(moves: list[Settled]) -> set[str]:
    return {move.state.cooldown.group for move in moves if move.state.cooldown}
