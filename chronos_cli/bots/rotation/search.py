"""Dynamic programming over the graph of moments, tick by tick: exact where the graph is small, and a beam elsewhere."""

import heapq
from collections.abc import Hashable
from operator import itemgetter
from typing import NamedTuple, Optional

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message
from chronos_cli.base.rounding import rounded
from chronos_cli.bots.practice import DUMMY, DUMMY_HEALTH, practice
from chronos_cli.bots.rotation.graph import Graph, Moment
from chronos_cli.game.events.server import Hit
from chronos_cli.loader import collector_paused
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import ButtonDown
from chronos_cli.pack.records.steps.step import Step, TimedStep
from chronos_cli.sim.actor.buttons import HOLD_MS
from chronos_cli.sim.session import Session
from chronos_cli.sim.setup import start_world

DUMMY_DISTANCE = 2
BUDGET = 6000

_FIRST_BEAM = 6
# Ticks that have been simulated already cost little, but not nothing.
_MOST_KNOWN = 100
# A wide layer of new moments is followed by about this many more at least.
_STILL_TO_COME = 20
_COST_OF_A_STEP = 10**6
_TOLERANCE = 1e-5
_REPLAY_TOLERANCE = 1e-3


class Rotation(NamedTuple):
    """`scenario` replays to `damage`, with `hits`, each after its tick. `notices` say what that run did not simulate.

    It is `proved` if no inputs can deal more on the simulator. `spent` is in the steps of the budget.
    """

    damage: float
    proved: bool
    scenario: Scenario
    hits: tuple[tuple[int, Hit], ...]
    notices: tuple[Message, ...]
    spent: int


class _Line(NamedTuple):
    """The best way to one moment at one tick. Of two that deal the same, the one with fewer and earlier steps."""

    damage: float
    effort: int
    last: Optional["_Sent"]


class _Sent(NamedTuple):
    tick: int
    steps: tuple[Step, ...]
    before: Optional["_Sent"]


Layer = dict[Moment, _Line]


@collector_paused()
def best_rotation(
    pack: Pack, fighter: Scenario, seconds: float = 10, budget: int = BUDGET, distance: float = DUMMY_DISTANCE
) -> Rotation:
    """The most damage found in ticks 0 to 20 x `seconds` - 1. `fighter` is as for `practice`.

    `budget` counts simulated ticks, so the result is the same on any machine. An attempt at a proof may take twice
    as many besides.
    """
    ticks = max(1, round(seconds * 1000 / TICK_MS))
    graph = Graph(start_world(pack, practice(fighter, distance)))
    first = _beam(graph, ticks, _FIRST_BEAM * ticks, None)
    before_proof = graph.spent
    if proved := _close(graph, ticks, graph.spent + 2 * budget):
        best = _exact(graph, ticks)
    else:
        best = max(first, _beam(graph, ticks, budget - before_proof, first.damage / ticks), key=_merit)
    scenario = practice(fighter, distance, _timeline(best.last), ticks)
    session = Session(pack, scenario)
    hits = [(frame.tick, event) for frame in session.frames() for event in frame.events if isinstance(event, Hit)]
    damage = DUMMY_HEALTH - session.world.actors[DUMMY].facts.health
    proved = proved and abs(damage - best.damage) < _REPLAY_TOLERANCE
    return Rotation(rounded(damage), proved, scenario, tuple(hits), tuple(session.world.notices.values()), graph.spent)


def _close(graph: Graph, ticks: int, until_spent: int) -> bool:
    """Expands every moment that can be reached in time. False once that is too dear, or would prove nothing."""
    seen, layer = {graph.start}, [graph.start]
    for tick in range(ticks):
        if graph.spent + sum(not moment.edges for moment in layer) * min(ticks - tick, _STILL_TO_COME) > until_spent:
            return False
        reached = []
        for moment in layer:
            if not graph.is_whole or graph.spent > until_spent:
                return False
            for edge in moment.edges or graph.expand(moment):
                if edge.to not in seen:
                    seen.add(edge.to)
                    reached.append(edge.to)
        layer = reached
    return graph.is_whole


def _exact(graph: Graph, ticks: int) -> _Line:
    layer = {graph.start: _Line(0, 0, None)}
    for tick in range(ticks):
        layer = _next_layer(layer, tick)
    return max(layer.values(), key=_merit)


def _beam(graph: Graph, ticks: int, budget: int, rate: float | None) -> _Line:
    """`rate` is the damage that a tick is worth. Without it, the beam only finds out roughly what that is."""
    layer, until_spent = {graph.start: _Line(0, 0, None)}, graph.spent + budget
    for tick in range(ticks):
        left = ticks - tick
        allowed = graph.spent + (until_spent - graph.spent) / left
        worth = rate if rate is not None else max(line.damage for line in layer.values()) / (tick + 10)
        ranked = [(_promise(graph, moment, line, left, worth), moment) for moment, line in layer.items()]
        known = heapq.nlargest(_MOST_KNOWN, (each for each in ranked if each[1].edges), key=itemgetter(0))
        fresh = sorted((each for each in ranked if not each[1].edges), key=itemgetter(0), reverse=True)
        kept = [moment for _, moment in known]
        for place, moment in enumerate(_varied([moment for _, moment in fresh], rate is not None)):
            if place and graph.spent >= allowed:
                break
            graph.expand(moment)
            kept.append(moment)
        layer = _next_layer({moment: layer[moment] for moment in kept}, tick)
    return max(layer.values(), key=_merit)


def _promise(graph: Graph, moment: Moment, line: _Line, left: int, rate: float) -> tuple[float, int]:
    """Its damage, with that which is on its way, less the worth of the ticks for which the fighter is tied up."""
    outlook = moment.outlook or (None if moment.edges else graph.outlook(moment))
    if outlook is None:
        return line.damage, -line.effort
    coming = sum([damage for tick, damage in outlook.damage if tick < left])
    return round(line.damage + coming - rate * min(outlook.free_at, left), 4), -line.effort


def _varied(ranked: list[Moment], mixes: bool) -> list[Moment]:
    """Every other place goes to the best of a kind that has none yet, so that a slow start can pay off later."""
    if not mixes:
        return ranked
    leaders: dict[Hashable, Moment] = {}
    for moment in ranked:
        leaders.setdefault(moment.kind, moment)
    paired = [moment for pair in zip(ranked, leaders.values(), strict=False) for moment in pair]
    return list(dict.fromkeys([*paired, *ranked]))


def _next_layer(layer: Layer, tick: int) -> Layer:
    after: Layer = {}
    cost = _COST_OF_A_STEP + tick
    for moment, line in layer.items():
        damage, count, last = line
        for steps, dealt, to in moment.edges or ():
            total, held = damage + dealt, after.get(to)
            if (
                held is None
                or total > held[0] + _TOLERANCE
                or (total > held[0] - _TOLERANCE and count + len(steps) * cost < held[1])
            ):
                sent = _Sent(tick, steps, last) if steps else last
                after[to] = _Line(total, count + len(steps) * cost, sent) if steps or dealt else line
    return after


def _merit(line: _Line) -> tuple[float, int]:
    return round(line.damage, 4), -line.effort


def _timeline(last: _Sent | None) -> list[TimedStep]:
    ticks = []
    while last:
        ticks.append(last)
        last = last.before
    timeline = [
        TimedStep(sent.tick * TICK_MS - (HOLD_MS[step.device] if isinstance(step, ButtonDown) else 0), step)
        for sent in reversed(ticks)
        for step in sent.steps
    ]
    return sorted(timeline, key=lambda timed: timed.at)
