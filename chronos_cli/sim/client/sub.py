"""One sub-controller: which state it is in, and when that changes."""

from collections.abc import Callable, Hashable
from typing import Annotated

from chronos_cli.aria.values import truthy
from chronos_cli.game.events.client import ClientStateChanged
from chronos_cli.game.facts import Facts
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.records.client import ClientState, SubController, Transition
from chronos_cli.sim.client.clips import ClipLibrary
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import PLAY, Part, own_parts, plan_change
from chronos_cli.sim.client.player import Player
from chronos_cli.sim.client.routes import Exit, Routes
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Cache, Cosmetic, Fixed, KeyedWhen, Serial, Shared


@stateful
class SubMachine:
    """`sub` has one state at least. `changes` counts its changes of state."""

    sub: Fixed[SubController]
    name: Fixed[str]
    state: Shared[ClientState]
    changes: Cosmetic[int]
    # Clips affect play only through the exit times of transitions, and through curves.
    player: Annotated[Player, KeyedWhen(lambda machine: machine._follows_transitions or machine.sub.has_curves)]
    _entry: Serial[int | None]
    _initial: Fixed[ClientState]
    _current_client: Fixed[bool]
    _follows_transitions: Fixed[bool]
    _reserved: Fixed[list[tuple[Callable[[Facts], object], ClientState]]]
    _routes: Cache[Routes]
    # Those that depend only on the two states, and on whether the first had begun to play.
    _plans: Cache[dict[tuple[str, str, bool], list[Part]]]
    _judged: Cache[Facts | None]
    _wanted: Cache[ClientState]

    def __init__(
        self, sub: SubController, library: ClipLibrary, current_client: bool, parameters: Parameters, actor: Wearer
    ) -> None:
        self.sub = sub
        self.name = sub.name
        self.state = self._initial = sub.first_state
        self.changes = 0
        self.player = Player(sub.name, library, own_parts(self.state), parameters, actor)
        self._current_client = current_client
        self._follows_transitions = sub.follows_transitions
        self._routes, self._plans = Routes(sub), {}
        self._reserved = [(RESERVED[name].holds, state) for name, state in sub.states.items() if name in RESERVED]
        self._entry = None
        self._judged = None
        self._wanted = self._initial

    @property
    def follows_facts(self) -> bool:
        """Whether they choose its state now, where it has no transitions."""
        return self._entry is None and bool(self._reserved)

    def suits(self, facts: Facts) -> bool:
        """Whether they leave it in its state, where it has no transitions."""
        return not self.follows_facts or self._reserved_state(facts) is self.state

    def tick(self, drive: Drive | None, parameters: Parameters, actor: Wearer) -> None:
        """Its player has had the tick already."""
        if self.state.sync_group is not None:
            self._note_phase(self.state.sync_group, parameters)
        self._choose(drive, parameters, actor)
        self.player.carry_on(parameters, actor)
        if self.state.sync_group is not None:
            self._note_phase(self.state.sync_group, parameters)

    def progress_key(self) -> Hashable:
        """How near its exit times are, with no time that grows for ever. It may miss what a resumed clip would do."""
        if not self._follows_transitions:
            return None
        horizon = self._routes[self.state.name].last_exit_time
        return self._entry is None, None if horizon is None else self.player.progress_key(horizon)

    def _choose(self, drive: Drive | None, parameters: Parameters, actor: Wearer) -> None:
        if drive and drive.sub_controller == self.name and (driven := self.sub.leaf(drive.state)):
            if drive.entry != self._entry or driven is not self.state:
                self._entry = drive.entry
                self._change(driven, None, drive.speed, parameters, actor)
        elif self._follows_transitions and self._entry is None:
            self._follow_transitions(parameters, actor)
        else:
            wanted = self._initial if self._follows_transitions else self._reserved_state(parameters.facts)
            if wanted is not self.state:
                self._change(wanted, None, 1.0, parameters, actor)
            elif self._entry is not None:
                self.player.release()
            self._entry = None

    def _note_phase(self, group: str, parameters: Parameters) -> None:
        if self.player.segment == PLAY:
            parameters.phases[group] = self.player.blend.newest.fraction()

    def _reserved_state(self, facts: Facts) -> ClientState:
        if facts is not self._judged:
            self._judged, self._wanted = facts, self._initial
            for holds, state in self._reserved:
                if holds(facts):
                    self._wanted = state
                    break
        return self._wanted

    def _follow_transitions(self, parameters: Parameters, actor: Wearer) -> None:
        for route in self._routes[self.state.name].firing:
            if self._holds(route, parameters, actor):
                parameters.use_triggers(route.reads)
                self._change(route.target, route.transition, 1.0, parameters, actor)
                return

    def _holds(self, route: Exit, parameters: Parameters, actor: Wearer) -> bool:
        exit_time, when = route.transition.exit_time, route.transition.when
        if exit_time is not None and self.player.played(actor) < exit_time:
            return False
        if when is None:
            return True
        return truthy(
            actor.scripts.run_client(
                when, {name: parameters.value(name) for name in route.reads if parameters.has(name)}
            )
        )

    def _change(
        self, new: ClientState, fired: Transition | None, pace: float, parameters: Parameters, actor: Wearer
    ) -> None:
        old, self.state = self.state, new
        self.changes += 1
        played = self.player.segment == PLAY
        if fired or new.sync_group is not None:
            phase = 0 if new.sync_group is None else parameters.phases.get(new.sync_group, 0)
            parts = self._plan(old, new, fired, phase, played)
        elif (key := (old.name, new.name, played)) in self._plans:
            parts = self._plans[key]
        else:
            parts = self._plans[key] = self._plan(old, new, None, 0, played)
        self.player.play(parts, pace, parameters, actor)
        actor.events.append(ClientStateChanged(self.name, new.name, old.name, subject=new))
        for script in (old.on_end, new.on_start):
            if script:
                actor.scripts.run_client(script)

    def _plan(
        self, old: ClientState, new: ClientState, fired: Transition | None, phase: float, played: bool
    ) -> list[Part]:
        transitions = [fired] if fired else []
        transitions += [route.transition for route in self._routes[old.name].dressing if route.target is new]
        fade = next((each.fade for each in transitions if each.fade), None)
        start = next((each.start for each in transitions if each.source.has("start")), phase)
        return plan_change(old, new, fade, start, played=played, current_client=self._current_client)
