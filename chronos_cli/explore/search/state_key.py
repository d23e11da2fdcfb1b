"""Which moments a search takes for the same, and how far it may wait before anything can differ."""

import math
from bisect import bisect_right
from collections.abc import Hashable
from enum import IntEnum

from chronos_cli.aria.syntax import Binary
from chronos_cli.aria.values import Value, freeze
from chronos_cli.base.clock import first_tick_at
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.parts import Focus
from chronos_cli.game.binding import CHARGE, TAG, TARGETS
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.state import State
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.history import AND_WINDOW_MS
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.runner import due_times
from chronos_cli.sim.simulation import Simulation

_JUST_AFTER = 1e-3
# Past this, the ticks of a very long state are told apart only by its windows, unless the search is exact.
_LONG_STATE_MS = 5000
# A variable that is this many times past every number in the scripts is taken to grow without end.
_RUNAWAY = 4
_LONG_TEXT = 200


class Precision(IntEnum):
    WINDOWS = 0
    TICKS = 1
    EXACT = 2


def combat_of(sim: Simulation) -> Combat:
    assert isinstance(sim.server, ControllerServer)
    assert sim.server.combat
    return sim.server.combat


class StateKey:
    """At `Precision.EXACT`, two moments with one key have the same future. A lower one proves nothing."""

    def __init__(self, graph: EntryGraph, focus: Focus, precision: Precision) -> None:
        self.precision = precision
        self.focus = focus
        self._variables = [tuple(name.split(".", 1)) for name in sorted(focus.names) if "." in name]
        self._facts = sorted(focus.names & set(Facts._fields))
        numbers = focus.numbers()
        self._ceiling = math.inf if precision is Precision.EXACT else _ceiling(focus)
        self._too_large = _RUNAWAY * _ceiling(focus)
        charges = numbers if CHARGE in focus.names else []
        self._charges = [number + more for number in charges for more in (0, _JUST_AFTER)]
        self._cooldowns = sorted(focus.cooldowns)
        self._wounds = TARGETS in focus.names and any(
            read.name == TARGETS and read.call and not read.call.arguments
            for part in focus.parts
            for read in part.reads
        )
        states = graph.controller.states.values()
        self._edges = {state.id: _window_edges(state, focus) for state in states}
        writing = {id(part.script) for part in focus.parts}
        self._cues = {
            state.id: [at for at, step in enumerate(state.executes) if id(step.expression) in writing]
            for state in states
        }
        joined = [node.trigger for node in graph.nodes if node.trigger.mode != "OR"]
        self._members = {member for trigger in joined for member in trigger.inputs}
        self._memory = max([AND_WINDOW_MS, *(trigger.time_window for trigger in joined)])
        self._memory = min(self._memory, graph.controller.input_buffer.lifetime)

    def key(self, sim: Simulation) -> tuple[Hashable, tuple[Hashable, ...]]:
        """Where the player is, and then each thing that the scripts in focus can see."""
        combat = combat_of(sim)
        if self.precision is Precision.WINDOWS:
            return self._roughly(sim, combat), self._seen(sim, combat)
        timing = self.timers(sim) if self.precision is Precision.EXACT else self._roughly(sim, combat)
        elapsed = min(combat.runner.elapsed, _LONG_STATE_MS) if combat.move else None
        return (timing, elapsed, self._history(combat)), self._seen(sim, combat)

    def runaway(self, sim: Simulation) -> str | None:
        """A variable that would keep the search going for ever, since each of its values makes a new key."""
        for name, value in zip(self._variables, self._values(sim), strict=True):
            if isinstance(value, str | list | dict):
                size: float = len(value) - (_LONG_TEXT if isinstance(value, str) else 0)
            else:
                size = abs(value) if type(value) is float and self.precision is Precision.EXACT else 0
            if size > self._too_large:
                return ".".join(name)
        return None

    def stretch(self, sim: Simulation) -> Hashable:
        """The running state, and how many of its window edges and executes are behind it."""
        runner = sim.server.runner
        if runner.action is None:
            return None
        name = runner.action.name
        return (
            name,
            bisect_right(self._edges[name], runner.state_time),
            tuple([runner.progress[at][0] for at in self._cues[name]]),
        )

    def timers(self, sim: Simulation) -> Hashable:
        """All that the server and the client remember, apart from the history and what scripts see, relative to now."""
        combat, stage = combat_of(sim), sim.stage
        runner, now = combat.runner, stage.now
        running: Hashable = None
        if action := runner.action:
            move = action.origin
            began = max(-1, stage.moving_since - runner.entered_at) if move.state.move_cancel_fresh_input else None
            running = (
                (move.node, action.name, str(move.skill.get("chronos_skill_id")), action.speed, action.duration),
                (runner.elapsed, tuple(runner.progress), combat.pre_input, combat.was_invincible, began),
            )
        return (
            running,
            frozenset((group, at - now) for group, at in combat.ready_at.items() if at > now),
            frozenset((button, at and at - now) for button, at in sim.buttons.down.items()),
            max(0, stage.tag_until - now) if TAG in self.focus.names else None,
            (combat.state_calls, stage.facts.speed, stage.locks, sim.client and sim.client.key()),
        )

    def next_change(self, sim: Simulation) -> int | None:
        """The first tick from now on at which a timer runs out. None if none runs."""
        combat, stage = combat_of(sim), sim.stage
        runner = combat.runner
        times = [*combat.ready_at.values(), stage.tag_until, *(at for at in sim.buttons.down.values() if at)]
        if self.precision is not Precision.WINDOWS and self._history(combat):
            return stage.tick
        if action := runner.action:
            state = action.origin.state
            due = [action.duration, *due_times(action, runner.progress)]
            if min(due) <= runner.state_time or (
                self.precision is Precision.TICKS and runner.elapsed <= _LONG_STATE_MS
            ):
                return stage.tick
            marks = (*due, *self._edges[state.id], state.buffer_at, state.move_cancel)
            times += [runner.entered_at + mark / action.speed for mark in marks]
            times += [runner.entered_at + charge for charge in self._charges if state.charge]
        return min((tick for tick in map(first_tick_at, times) if tick >= stage.tick), default=None)

    def _roughly(self, sim: Simulation, combat: Combat) -> Hashable:
        now, runner, ready_at = sim.stage.now, combat.runner, combat.ready_at
        # Any cooldown at all counts too, so that waiting for every one is always tried.
        cooling = (*[ready_at.get(group, 0) > now for group in self._cooldowns], max([0, *ready_at.values()]) > now)
        held = frozenset(sim.buttons.down), sim.stage.facts.speed
        if runner.action is None:
            return cooling, held, sim.stage.locks
        dodging = self.focus.hurts and combat.was_invincible
        return cooling, held, sim.stage.locks, runner.action.origin.node, self.stretch(sim), combat.pre_input, dodging

    def _seen(self, sim: Simulation, combat: Combat) -> tuple[Hashable, ...]:
        stage, names = sim.stage, self.focus.names
        values = self._values(sim)
        seen = [self._blurred(value) for value in values]
        if self.precision is Precision.EXACT and any(isinstance(value, list | dict) for value in values):
            seen.append(freeze(values))
        seen += [
            repr(value) if isinstance(value := getattr(stage.facts, fact), dict) else value for fact in self._facts
        ]
        if CHARGE in names:
            charge = combat.charge_time()
            seen.append(charge if self.precision is Precision.EXACT else bisect_right(self._charges, charge))
        if TAG in names:
            seen.append(stage.has_invincible_tag())
        if self._wounds:
            seen.append(tuple(target.health for target in stage.targets.values()))
        return tuple(seen)

    def _values(self, sim: Simulation) -> list[Value]:
        scope = sim.stage.scope
        return [scope.engine.stores.get(space, scope.variables).get(name) for space, name in self._variables]

    def _blurred(self, value: Value) -> Hashable:
        """A counter far past every number that the scripts name is just "large"."""
        return max(-self._ceiling, min(value, self._ceiling)) if type(value) is float else freeze(value)

    def _history(self, combat: Combat) -> Hashable:
        now = combat.stage.now
        kept: list[Hashable] = []
        for at, made in combat.history if self._members else ():
            if now - at <= self._memory and (kept or made in self._members):
                kept.append((now - at, made) if made in self._members else None)
        return tuple(kept)


def _ceiling(focus: Focus) -> float:
    """Sums and remainders can tell apart values above the largest number that is written."""
    largest = max([1, *focus.numbers()])
    signs = {
        sign for part in focus.parts for node in part.nodes() if isinstance(node, Binary) for sign in node.operators
    }
    return 2 * largest + 1 if signs & {"%", "*", "/", "-"} else largest + 1


def _window_edges(state: State, focus: Focus) -> list[float]:
    kinds = ["derive", "cancel"]
    kinds += ["invincible"] if focus.hurts else []
    kinds += ["super_armor"] if any(part.entries for part in focus.parts) else []
    edges = {
        edge for kind in kinds for part in state.windows.get(kind, ()) for edge in (part.start, part.end + _JUST_AFTER)
    }
    if state.buffer_at > 0:
        edges.add(state.buffer_at + _JUST_AFTER)
    if state.move_cancel > 0 and state.move_cancel_fresh_input:
        edges.add(state.move_cancel)
    return sorted(edges)
