"""The key by which the search recognises a state that it has seen, and how long it can safely wait."""

import math
from bisect import bisect_right
from collections.abc import Hashable
from enum import IntEnum

from chronos_cli.aria.syntax import Binary
from chronos_cli.aria.values import Value, freeze
from chronos_cli.base.clock import first_tick_at
from chronos_cli.explore.search.player import aim_of, buttons_of, combat_of
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.parts import Focus
from chronos_cli.game.binding import CHARGE, TAG, TARGETS
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.state import State
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.buttons import Buttons
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.client.sub import SubMachine
from chronos_cli.sim.controller.combat import Combat, Move
from chronos_cli.sim.controller.history import AND_WINDOW_MS
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.controller.skills import Aim
from chronos_cli.sim.runner import Runner, due_times
from chronos_cli.sim.state.fields import View
from chronos_cli.sim.state.keys import Keys, Views
from chronos_cli.sim.world import World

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


class StateKey:
    """At `Precision.EXACT`, two moments with one key have the same future. A lower one proves nothing.

    Each is the key that the simulator declares, narrowed field by field, so a new field is in all of them.
    """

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
        views = _exact_views(focus)
        self._exact, self._rough = Keys(views), Keys({**views, **self._rough_views()})

    def key(self, world: World) -> tuple[Hashable, tuple[Hashable, ...]]:
        """Where the player is, and then each thing that the scripts in focus can see."""
        combat = combat_of(world)
        timing = (self._exact if self.precision is Precision.EXACT else self._rough).of(world.player, world.now)
        if self.precision is Precision.WINDOWS:
            return timing, self._seen(world, combat)
        elapsed = min(combat.runner.elapsed, _LONG_STATE_MS) if combat.move else None
        return (timing, elapsed, self._history(combat)), self._seen(world, combat)

    def runaway(self, world: World) -> str | None:
        """A variable that would keep the search going for ever, since each of its values makes a new key."""
        for name, value in zip(self._variables, self._values(world), strict=True):
            if isinstance(value, str | list | dict):
                size: float = len(value) - (_LONG_TEXT if isinstance(value, str) else 0)
            else:
                size = abs(value) if type(value) is float and self.precision is Precision.EXACT else 0
            if size > self._too_large:
                return ".".join(name)
        return None

    def stretch(self, world: World) -> Hashable:
        """The running state, and how many of its window edges and executes are behind it."""
        return self._stretch(combat_of(world).runner)

    def timers(self, world: World) -> Hashable:
        """All that the server and the client remember, apart from the history and what scripts see, relative to now."""
        return self._exact.of(world.player, world.now)

    def next_change(self, world: World) -> int | None:
        """The first tick from now on at which a timer runs out. None if none runs."""
        combat, player = combat_of(world), world.player
        runner = combat.runner
        times = [*combat.ready_at.values(), player.tag_until, *(at for at in buttons_of(world).down.values() if at)]
        if aim := aim_of(world):
            times.append(aim.until)
        if self.precision is not Precision.WINDOWS and self._history(combat):
            return world.tick
        if action := runner.action:
            state = action.origin.state
            due = [action.duration, *due_times(action, runner.progress)]
            if min(due) <= runner.state_time or (
                self.precision is Precision.TICKS and runner.elapsed <= _LONG_STATE_MS
            ):
                return world.tick
            marks = (*due, *self._edges[state.id], state.buffer_at, state.move_cancel)
            times += [runner.entered_at + mark / action.speed for mark in marks]
            times += [runner.entered_at + charge for charge in self._charges if state.charge]
        return min((tick for tick in map(first_tick_at, times) if tick >= world.tick), default=None)

    def _stretch(self, runner: Runner[Move], _now: int = 0) -> Hashable:
        if runner.action is None:
            return None
        name = runner.action.name
        return (
            name,
            bisect_right(self._edges[name], runner.state_time),
            tuple([runner.progress[at][0] for at in self._cues[name]]),
        )

    def _cooling(self, combat: Combat, now: int) -> Hashable:
        """Any cooldown at all counts too, so that waiting for every one is always tried."""
        ready_at = combat.ready_at
        if not ready_at or max(ready_at.values()) <= now:
            return None
        return tuple([ready_at.get(group, 0) > now for group in self._cooldowns])

    def _rough_views(self) -> Views:
        """Which timers run, but not how long each has left."""
        return {
            (Actor, "moving_since"): None,
            (Actor, "tag_until"): None,
            (Actor, "client"): None,
            (Buttons, "down"): lambda buttons, _: frozenset(buttons.down),
            (Runner, "action"): lambda runner, _: runner.action and runner.action.origin.node,
            (Runner, "entered_at"): self._stretch,
            (Runner, "progress"): None,
            (Aim, "until"): lambda aim, now: aim.until > now,
            (Combat, "ready_at"): self._cooling,
            (Combat, "state_calls"): None,
            **({} if self.focus.hurts else {(Combat, "was_invincible"): None}),
        }

    def _seen(self, world: World, combat: Combat) -> tuple[Hashable, ...]:
        player, names = world.player, self.focus.names
        values = self._values(world)
        seen = [self._blurred(value) for value in values]
        if self.precision is Precision.EXACT and any(isinstance(value, list | dict) for value in values):
            seen.append(freeze(values))
        seen += [
            repr(value) if isinstance(value := getattr(player.facts, fact), dict) else value for fact in self._facts
        ]
        if CHARGE in names:
            charge = combat.charge_time()
            seen.append(charge if self.precision is Precision.EXACT else bisect_right(self._charges, charge))
        if TAG in names:
            seen.append(player.has_invincible_tag())
        if self._wounds:
            seen.append(tuple(target.health for target in player.targets.values()))
        return tuple(seen)

    def _values(self, world: World) -> list[Value]:
        scope = world.player.scripts.scope
        return [scope.engine.stores.get(space, scope.variables).get(name) for space, name in self._variables]

    def _blurred(self, value: Value) -> Hashable:
        """A counter far past every number that the scripts name is just "large"."""
        return max(-self._ceiling, min(value, self._ceiling)) if type(value) is float else freeze(value)

    def _history(self, combat: Combat) -> Hashable:
        now = combat.actor.world.now
        kept: list[Hashable] = []
        for at, made in combat.history if self._members else ():
            if now - at <= self._memory and (kept or made in self._members):
                kept.append((now - at, made) if made in self._members else None)
        return tuple(kept)


def _exact_views(focus: Focus) -> Views:
    """Leaves out what makes no difference to this search, or is keyed apart, as far as the scripts in focus see it."""
    apart = [(Actor, "scripts"), (Combat, "history"), (Combat, "charged")]
    # A search has no latency, so the client always hears at once what the running action says.
    network = [(Controls, field) for field in ("uplink", "downlink", "sent", "received")]
    drives = [(Runner, "drive"), (Runner, "entries"), (SubMachine, "_entry")]
    # It never reloads, and drops a moment in which the controller has changed.
    constant = [(Actor, "appearance"), (ControllerServer, "appearance"), (ControllerServer, "pack")]
    unread = [] if TAG in focus.names else [(Actor, "tag_until")]
    views: dict[tuple[type, str], View | None] = dict.fromkeys([*apart, *network, *drives, *constant, *unread])
    views[Actor, "facts"] = lambda actor, _: actor.facts.speed
    views[Aim, "until"] = _aiming_time
    views[Actor, "moving_since"] = _began_moving
    # Where this falls short, a transition leads to a lock, and `doubts` says that nothing is proved.
    views[SubMachine, "player"] = lambda machine, _: machine.progress_key()
    return views


def _aiming_time(aim: Aim, now: int) -> Hashable:
    """A pressed skill can be aimed anew and confirmed on one tick, so its time limit never stops a player."""
    return aim.until > now if aim.skill.trigger == "PRESS" else max(0, aim.until - now)


def _began_moving(actor: Actor, _now: int) -> Hashable:
    """Only a state that wants a fresh movement to cancel it can tell."""
    assert actor.server
    runner = actor.server.runner
    if runner.action and runner.action.origin.state.move_cancel_fresh_input:
        return max(-1, actor.moving_since - runner.entered_at)
    return None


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
