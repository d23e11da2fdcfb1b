"""One link of a combo, tried on the simulator's own combat rules at every tick where the answer can change."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from chronos_cli.analysis.timings.frame_data import Link, MoveTiming, Ruler
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg
from chronos_cli.game.events.server import Entered, Refused
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.pack.registry import Registry
from chronos_cli.semantics.triggers import input_runs
from chronos_cli.sim.actor.buttons import KEY_HOLD_MS, MOUSE_HOLD_MS
from chronos_cli.sim.controller.choosing import take_combo_input
from chronos_cli.sim.controller.combat import Combat, Move
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.world import World

_HOLD_TICKS = {"MOUSE_HOLD": MOUSE_HOLD_MS // TICK_MS, "KEY_HOLD": KEY_HOLD_MS // TICK_MS}


class Settled(NamedTuple):
    """A state whose speed and duration are known."""

    state: State
    ruler: Ruler
    timing: MoveTiming


class LinkWindow(NamedTuple):
    """The ticks of a move on which the next can start. `late`: it starts after that tick's inputs and advance."""

    ticks: range
    late: bool


class Trial:
    """`late` says how the parent was entered. The child's cooldown has `cooling` ticks to go at that moment.

    The child's condition holds. A rival that has a condition or a cooldown stands aside.
    """

    def __init__(
        self, controller: Controller, moves: Mapping[str, Settled], parent: Node, child: Node, late: bool, cooling: int
    ) -> None:
        self._parent, self._child, self._late, self._cooling = parent, child, late, cooling
        self._running = running = moves[parent.state]
        self._controller = controller._replace(
            states=_cast(controller, running, parent, child, cooling), chains=Registry()
        )
        edges = {0, 1, cooling, running.ruler.reaching(running.state.buffer_at).ticks, running.ruler.end.ticks}
        self._derive = running.ruler.open_ticks("derive")
        edges |= {edge for ticks in self._derive for edge in (ticks.start, ticks.stop)}
        edges |= set(map(self._earliest, child.trigger.inputs))
        self._last = max(running.ruler.end.ticks, late)
        self._moments = sorted(tick for tick in edges if late <= tick <= self._last)
        self._obstacle: Message | None = None
        self.entries: list[LinkWindow] = []
        self.link = self._try_inputs() if child.trigger.needs_input else self._try_waiting()

    def _try_waiting(self) -> Link:
        if entry := self._play(None, ()):
            self.entries.append(entry)
        return self._link("force" if self._child.trigger.is_force else "auto", [])

    def _try_inputs(self) -> Link:
        spans: list[range] = []
        for tick, stop in pairwise([*self._moments, self._last + 1]):
            if not any(tick in ticks for ticks in self._derive):
                continue
            ways = (way for way in input_runs(self._child.trigger) if tick >= self._earliest(way[-1]))
            if entry := next(filter(None, (self._play(tick, way) for way in ways)), None):
                self.entries.append(entry._replace(ticks=range(tick, stop)) if entry.ticks.start == tick else entry)
                spans.append(range(spans.pop().start if spans and spans[-1].stop == tick else tick, stop))
        return self._link("pre_input" if self._running.state.buffer_at >= 0 else "input", spans)

    def _link(self, kind: str, spans: list[range]) -> Link:
        shut = msg('no tick can take the input inside a derive window of "{state}"', state=self._parent.state)
        if kind == "force":
            shut = msg('no tick falls inside a derive window of "{state}"', state=self._parent.state)
        why = None if self.entries else self._obstacle or shut
        return Link(self._parent.state, self._child.state, kind, tuple(spans), why)

    def _earliest(self, arriving: Input) -> int:
        """A hold is its tick's last input, and a button that was held must go up and down to be held again."""
        hold = arriving.without_release().type

        def after(before: Input) -> int:
            held, release = before.type in _HOLD_TICKS, hold != arriving.type
            same = hold in _HOLD_TICKS and before.without_release() == arriving.without_release()
            return held + (_HOLD_TICKS[hold] + release if same and not (held and release) else 0)

        return 0 if self._late else min((after(way[-1]) for way in input_runs(self._parent.trigger)), default=0)

    def _play(self, input_tick: int | None, inputs: tuple[Input, ...]) -> LinkWindow | None:
        actor = World(Scenario("")).player
        combat = Combat(self._controller, actor, Runner(actor))
        if cooldown := self._controller.states[self._child.state].cooldown:
            combat.ready_at[cooldown.group] = self._cooling * TICK_MS
        combat.enter_node(self._parent, "input")
        if not inputs and (refused := combat.refusal_of(self._child.state)):
            self._obstacle = refused.why
        phases = self._phases(combat, input_tick, inputs)
        late = next((late for late in phases if combat.runner.entries > 1 or combat.move is None), True)
        for event in actor.events[1:]:
            if isinstance(event, Entered) and isinstance(event.subject, Move):
                if event.subject.node is self._child:
                    return LinkWindow(range(actor.world.tick, actor.world.tick + 1), late)
                self._obstacle = msg('"{rival}" always starts in its place', rival=event.subject.state.id)
                return None
            if isinstance(event, Refused) and event.reason in ("blocked_group", "cooldown"):
                self._obstacle = event.why
            elif isinstance(event, Refused) and event.reason == "no_match":
                self._obstacle = msg('"input_buffer" does not keep all the inputs that it needs')
        return None

    def _phases(self, combat: Combat, input_tick: int | None, inputs: tuple[Input, ...]) -> Iterator[bool]:
        """Plays on, and stops after each phase to say whether a state entered in it is late."""
        actor = combat.actor
        yield self._late
        for tick in self._moments:
            actor.world.tick, actor.world.now = tick, tick * TICK_MS
            if tick == input_tick:
                for earlier in inputs[:-1]:
                    combat.hear(earlier)
                take_combo_input(combat, inputs[-1])
                yield False
            combat.advance()
            yield True


def _cast(controller: Controller, running: Settled, parent: Node, child: Node, cooling: int) -> Registry[State]:
    """The states that can take part, with no script left in them but constants."""
    written = running.state.duration
    assert written is not None

    def constant(value: float) -> Script:
        return written._replace(program=None, constant=value)

    states: Registry[State] = Registry()
    for node in (parent, *parent.children):
        if state := controller.states.get(node.state):
            aside = node.state != child.state and bool(state.condition or state.cooldown)
            states[state.id] = state._replace(
                duration=constant(running.ruler.action.duration),
                speed=constant(running.ruler.action.speed),
                condition=constant(False) if aside else None,
                cooldown=state.cooldown._replace(time=constant(cooling * TICK_MS))
                if state.cooldown and not aside
                else None,
                executes=(),
            )
    return states
