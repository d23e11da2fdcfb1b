"""One sub-controller: which state it is in, and when that changes."""

from collections.abc import Hashable
from copy import copy

from chronos_cli.aria.values import truthy
from chronos_cli.game.events import ClientStateChanged
from chronos_cli.game.facts import Facts
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.records.client import ClientState, SubController, Transition
from chronos_cli.sim.client.clips import ClipLibrary
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import PLAY, own_parts, plan_change
from chronos_cli.sim.client.player import Player
from chronos_cli.sim.client.routes import Exit, Routes
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.stage import Stage


class SubMachine:
    """`sub` has one state at least. Where its initial state is missing, the first one stands in."""

    def __init__(
        self, sub: SubController, library: ClipLibrary, current_client: bool, parameters: Parameters, stage: Stage
    ) -> None:
        self.sub = sub
        self.name = sub.name
        self.state = self._initial = sub.leaf(sub.initial_state) or next(iter(sub.states.values()))
        self.player = Player(sub.name, library, own_parts(self.state), parameters, stage)
        self._current_client = current_client
        self._follows_transitions = sub.follows_transitions
        self._routes = Routes(sub)
        self._reserved = [(RESERVED[name].holds, state) for name, state in sub.states.items() if name in RESERVED]
        self._entry: int | None = None
        self._judged: Facts | None = None
        self._wanted = self._initial

    def tick(self, drive: Drive | None, parameters: Parameters, stage: Stage) -> None:
        self.player.advance(parameters, stage)
        if drive and drive.sub_controller == self.name and (driven := self.sub.leaf(drive.state)):
            if drive.entry != self._entry or driven is not self.state:
                self._entry = drive.entry
                self._change(driven, None, drive.speed, parameters, stage)
        elif self._follows_transitions and self._entry is None:
            self._follow_transitions(parameters, stage)
        else:
            wanted = self._initial if self._follows_transitions else self._reserved_state(parameters.facts)
            if wanted is not self.state:
                self._change(wanted, None, 1.0, parameters, stage)
            elif self._entry is not None:
                self.player.release()
            self._entry = None
        self.player.carry_on(parameters, stage)

    def fork(self) -> "SubMachine":
        twin = copy(self)
        twin.player = self.player.fork()
        return twin

    def key(self) -> Hashable:
        if not self._follows_transitions:
            return self.state.name
        horizon = self._routes[self.state.name].last_exit_time
        return self.state.name, self._entry is None, None if horizon is None else self.player.progress_key(horizon)

    def _reserved_state(self, facts: Facts) -> ClientState:
        if facts is not self._judged:
            self._judged = facts
            self._wanted = next((state for holds, state in self._reserved if holds(facts)), self._initial)
        return self._wanted

    def _follow_transitions(self, parameters: Parameters, stage: Stage) -> None:
        for route in self._routes[self.state.name].firing:
            if self._holds(route, parameters, stage):
                parameters.use_triggers(route.reads)
                self._change(route.target, route.transition, 1.0, parameters, stage)
                return

    def _holds(self, route: Exit, parameters: Parameters, stage: Stage) -> bool:
        exit_time, when = route.transition.exit_time, route.transition.when
        if exit_time is not None and self.player.played(stage) < exit_time:
            return False
        if when is None:
            return True
        return truthy(
            stage.run_client(when, {name: parameters.value(name) for name in route.reads if parameters.has(name)})
        )

    def _change(
        self, new: ClientState, fired: Transition | None, pace: float, parameters: Parameters, stage: Stage
    ) -> None:
        old, self.state = self.state, new
        transitions = [fired] if fired else []
        transitions += [route.transition for route in self._routes[old.name].dressing if route.target is new]
        fade = next((each.fade for each in transitions if each.fade), None)
        start = next((each.start for each in transitions if each.source.has("start")), 0)
        played = self.player.segment == PLAY
        parts = plan_change(old, new, fade, start, played=played, current_client=self._current_client)
        self.player.play(parts, pace, parameters, stage)
        stage.events.append(ClientStateChanged(self.name, new.name, old.name, subject=new))
        for script in (old.on_end, new.on_start):
            if script:
                stage.run_client(script)
