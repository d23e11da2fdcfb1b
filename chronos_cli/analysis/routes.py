"""The shortest way through each combo route, from its root to a leaf."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from chronos_cli.analysis.frame_data import Link, Route, Time
from chronos_cli.analysis.links import Settled, Trial
from chronos_cli.pack.combo import Node
from chronos_cli.pack.controller import Controller

# Where moves of one route share cooldowns, waiting can pay. This many of the earliest ways are kept, and of the latest.
_MOST_WAYS = 200


class _Standing(NamedTuple):
    """All that matters later about a move's start: its phase, and the ticks left of each cooldown still needed."""

    late: bool
    cooling: tuple[tuple[str, int], ...]


class _Way(NamedTuple):
    tick: int
    links: tuple[Link, ...]


class RouteTimer:
    def __init__(self, controller: Controller, moves: Mapping[str, Settled]) -> None:
        self._controller = controller
        self._moves = moves
        self._trials: dict[tuple[Node, bool, int], Trial] = {}

    def route_to(self, leaf: Node) -> Route:
        nodes = [leaf]
        while parent := nodes[0].parent:
            nodes.insert(0, parent)
        moves = [self._moves[node.state] for node in nodes if node.state in self._moves]
        route = Route(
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

    def _time(self, route: Route, nodes: list[Node], moves: list[Settled]) -> Route:
        ways = {_Standing(False, _cooling((), 0, moves)): _Way(0, ())}
        for at, (parent, child) in enumerate(pairwise(nodes), 1):
            onward: dict[_Standing, _Way] = {}
            for standing, way in ways.items():
                trial = self._trial(parent, child, standing)
                for tick, late in _starts(trial, patient=bool(standing.cooling)):
                    after = _Standing(late, _cooling(standing.cooling, tick, moves[at:]))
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
        key = child, standing.late, next((left for name, left in standing.cooling if name == group), 0)
        if key not in self._trials:
            self._trials[key] = Trial(self._controller, self._moves, parent, *key)
        return self._trials[key]


def _starts(trial: Trial, patient: bool) -> Iterator[tuple[int, bool]]:
    for ticks, late in trial.entries:
        for tick in (*ticks[:_MOST_WAYS], ticks[-1]) if patient else ticks[:1]:
            yield tick, late


def _cooling(before: tuple[tuple[str, int], ...], passed: int, moves: list[Settled]) -> tuple[tuple[str, int], ...]:
    """The cooldowns that the rest of `moves` will meet, as the first of them starts."""
    left = {group: ticks - passed for group, ticks in before}
    if (group := _group(moves[0])) is not None and moves[0].timing.cooldown:
        left[group] = moves[0].timing.cooldown.ticks
    needed = _groups(moves[1:]) if left else ()
    return tuple(sorted((group, ticks) for group, ticks in left.items() if ticks > 0 and group in needed))


def _group(move: Settled) -> str | None:
    return move.state.cooldown.group if move.state.cooldown else None


def _groups(moves: list[Settled]) -> set[str]:
    return {move.state.cooldown.group for move in moves if move.state.cooldown}
