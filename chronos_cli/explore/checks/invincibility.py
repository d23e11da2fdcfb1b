"""Looks for a loop on which every frame has an open invincible window."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.explore.checks.problem import Sighting
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import Moment, replay
from chronos_cli.explore.search.moves import Moves
from chronos_cli.explore.search.player import buttons_of, combat_of
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on_all
from chronos_cli.game.events.server import InputArrived, Refused
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.rules.controller.explored import invincible_loop

INVINCIBLE = "invincible"
# The script goes round at least this long, and this often.
_SHOWN_TICKS = 200
_SHOWN_ROUNDS = 3
_DEEPEST = 5000


class _Stop(NamedTuple):
    key: Hashable
    moment: Moment
    onward: Iterator[Moment]


class Loops:
    """A depth-first walk over invincible ticks alone. Meeting a moment of its own path again closes a loop."""

    def __init__(self, graph: EntryGraph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._state_key = StateKey(graph, focus_on_all(graph), Precision.WINDOWS)
        self._moves = Moves(graph, self._state_key, budget)
        self._seen: set[Hashable] = set()
        self._reported: set[str] = set()

    def from_entry(self, entry: Moment, stop_at: int) -> Iterator[Sighting]:
        """`entry` stands just after a state was entered."""
        world, combat = entry.world.copy(), combat_of(entry.world)
        if combat.move is None or not combat.move.state.windows.get(INVINCIBLE):
            return
        state, runner = combat.move.state, combat_of(world).runner
        if state.id not in self._reported and (found := self._walk(entry, stop_at)):
            yield found
        last = max(part.end for part in state.windows[INVINCIBLE])
        while runner.action and runner.entries == combat.runner.entries and runner.state_time <= last:
            if state.id in self._reported or self._budget.spent >= stop_at:
                return
            frame = world.step()
            self._budget.spend(frame.events)
            if INVINCIBLE in frame.windows and (found := self._walk(Moment(world.copy(), entry.input_path), stop_at)):
                yield found

    def _walk(self, start: Moment, stop_at: int) -> Sighting | None:
        path = [_Stop(None, start, iter([start]))]
        on_path: dict[Hashable, int] = {}
        while path and self._budget.spent < stop_at:
            moment = next(path[-1].onward, None)
            if moment is None:
                on_path.pop(path.pop().key, None)
                continue
            key = (
                self._state_key.timers(moment.world),
                self._state_key.key(moment.world)[1],
                moment.world.player.settings.targets,
            )
            if key in on_path:
                if found := self._confirm([stop.moment for stop in path[on_path[key] :]], moment):
                    return found
            elif key not in self._seen and len(path) < _DEEPEST:
                self._seen.add(key)
                on_path[key] = len(path)
                path.append(_Stop(key, moment, self._onward(moment)))
        return None

    def _onward(self, moment: Moment) -> Iterator[Moment]:
        """The next tick, if it is invincible: with nothing done, or after one thing."""
        for play in ((), *self._moves.at(moment)):
            after, events = self._moves.make(moment, play)
            idle = bool(events) and all(isinstance(event, InputArrived | Refused) for event in events)
            if after.world.tick != moment.world.tick or (
                idle and buttons_of(after.world).down == buttons_of(moment.world).down
            ):
                continue
            if INVINCIBLE in after.world.step().windows:
                yield after

    def _confirm(self, lap: list[Moment], again: Moment) -> Sighting | None:
        """Writes the lap as repeating steps, and replays it."""
        first, states = lap[0], list(dict.fromkeys(combat_of(each.world).running_state() or "" for each in lap))
        if self._reported.issuperset(states):
            return None
        began, ticks = first.world.tick, again.world.tick - first.world.tick
        rounds = max(_SHOWN_ROUNDS, -(-_SHOWN_TICKS // ticks))
        steps = list(again.input_path.newest_first())[: again.input_path.length - first.input_path.length]
        repeated = [step._replace(every=ticks * TICK_MS, times=rounds) for step in reversed(steps)]
        lead = first.input_path.scenario(began + ticks * rounds - 1)
        scenario = lead._replace(steps=(*lead.steps, *repeated))
        if not self._holds(scenario, began):
            return None
        self._reported.update(states)
        window = self._graph.controller.states[states[0]].source.section("windows").key_span(INVINCIBLE)
        message = msg(
            "the player can stay invincible for ever, by going through {states} every {ms} ms",
            states=[msg('"{name}"', name=name) for name in states],
            ms=ticks * TICK_MS,
        )
        mend = msg("end an invincible window before the next move can start, or give one of the moves a cooldown")
        return Sighting(invincible_loop, Finding(window, message, mend), scenario)

    def _holds(self, scenario: Scenario, began: int) -> bool:
        frames = (frame for _, frame in replay(self._graph.pack, scenario, self._budget))
        return all(INVINCIBLE in frame.windows for frame in frames if frame.tick >= began)
