"""One player, tick by tick: input, then server, then client."""

from collections.abc import Iterable, Iterator, Mapping

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.message import msg
from chronos_cli.game.events import InputArrived, Refused, Reloaded
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps import (
    ButtonStep,
    ButtonUp,
    Expect,
    FormInput,
    Reload,
    SetFacts,
    SetParameters,
    Step,
)
from chronos_cli.sim import buttons
from chronos_cli.sim.client.frame import ClientFrame
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.server import Appearance, Server
from chronos_cli.sim.stage import Stage
from chronos_cli.sim.timeline import Timeline
from chronos_cli.sim.wire import Wire

_NO_CLIENT = ClientFrame({}, 1, frozenset(), {})


class Simulation:
    """`reloads` has the pack for each path that a `reload` step names."""

    def __init__(self, pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> None:
        latency = scenario.latency
        self.scenario = scenario
        self.reloads = reloads
        self.stage = Stage(scenario, pack.config.functions)
        self.server = _server(pack, scenario, self.stage)
        self.buttons = buttons.Buttons()
        self.uplink: Wire[Input | Step] = Wire(latency.up, latency.jitter, f"up {scenario.seed}")
        self.downlink: Wire[Drive | None] = Wire(latency.down, latency.jitter, f"down {scenario.seed}")
        self.sent_drive: Drive | None = None
        self.received_drive: Drive | None = None
        self.appearance: Appearance | None = None
        self.client: ClientMachine | None = None
        self.shown = _NO_CLIENT
        self._follow_appearance()

    def fork(self) -> "Simulation":
        """An independent twin, which goes on from here."""
        twin = Simulation.__new__(Simulation)
        twin.__dict__.update(self.__dict__)
        twin.stage = self.stage.fork()
        twin.server = self.server.fork(twin.stage)
        twin.client = self.client.fork(twin.stage) if self.client else None
        twin.buttons, twin.uplink, twin.downlink = self.buttons.fork(), self.uplink.fork(), self.downlink.fork()
        return twin

    def frames(self) -> Iterator[Frame]:
        """The scenario's whole run. No frame is kept."""
        timeline = Timeline(timed for timed in self.scenario.steps if not isinstance(timed.step, Expect))
        for at, step, _, _ in self.scenario.steps:
            if first_tick_at(at) > self.scenario.last_tick:
                self.stage.notice(
                    msg('{place}: this step never happens, since it comes after "until"', place=step.span)
                )
        for tick in range(self.scenario.last_tick + 1):
            yield self.step(timeline.due(tick))

    def step(self, due: Iterable[Step] = ()) -> Frame:
        """One tick, on which these steps are delivered."""
        stage, server = self.stage, self.server
        if self.uplink.on_the_way:
            self._receive()
        for step in due:
            self.deliver(step)
        if self.buttons.down:
            for held in self.buttons.ripen(stage.now):
                self._send(held)
        server.advance()
        self._show()
        runner = server.runner
        # Keywords would double the cost of this, on every tick.
        frame = Frame(
            stage.tick,
            server.controller_id,
            runner.action.name if runner.action else None,
            runner.state_time,
            runner.open_windows(),
            self.shown,
            stage.variables,
            stage.facts,
            tuple(stage.targets.values()),
            server.extras(),
            stage.events,
        )
        stage.locks = self.shown.locks
        stage.next_tick()
        return frame

    def skip(self, ticks: int) -> None:
        """Moves the clock on, over ticks on which the caller knows that nothing happens."""
        self.stage.tick += ticks
        self.stage.now = self.stage.tick * TICK_MS

    def drop_client(self) -> None:
        """Goes on with the server alone, which is quicker, and the same wherever no lock matters."""
        self.client = None

    def deliver(self, step: Step) -> None:
        """One step, ahead of the rest of the coming tick."""
        if isinstance(step, ButtonStep):
            if made := self.buttons.take(step, self.stage.now):
                self._send(made)
            elif isinstance(step, ButtonUp):
                self.stage.notice(
                    msg(
                        '{place}: "{button}" is not down, so letting go does nothing',
                        place=step.span,
                        button=step.button,
                    )
                )
        elif isinstance(step, FormInput):
            self._send(step)
        elif isinstance(step, SetParameters):
            if self.client:
                self.client.set_parameters({name.text: value for name, value in step.values.items()})
        elif isinstance(step, Reload):
            self.stage.events.append(Reloaded())
            self.server.reload(None if step.path is None else self.reloads.get(step.path))
        else:
            if isinstance(step, SetFacts):
                self.stage.set_facts(step.facts)
            self.server.perform(step)
        self._follow_appearance()

    def _send(self, message: Input | Step) -> None:
        if isinstance(message, Input) and message.type == "ACTION" and message.value in self.stage.locks:
            self.stage.events += [InputArrived(message.type, message.value), self._locked(message.value)]
        else:
            self.uplink.send(message, self.stage.tick)
            self._receive()

    def _receive(self) -> None:
        for message in self.uplink.arrivals(self.stage.tick):
            if isinstance(message, Input):
                self.stage.events.append(InputArrived(message.type, message.value))
                self.server.receive(message)
            else:
                self.server.perform(message)

    def _locked(self, lock: str) -> Refused:
        subs = self.appearance.client.subs.values() if self.appearance else ()
        states = [sub.states.get(self.shown.subs[sub.name].state) for sub in subs if sub.name in self.shown.subs]
        holder = next((state for state in states if state and lock in state.locks), None)
        if holder is None:
            return Refused("locked", msg("the client has locked {action}", action=lock))
        why = msg('client state "{state}" locks {action}', state=holder.name, action=lock)
        return Refused("locked", why, holder.source.key_span("clientLock"))

    def _show(self) -> None:
        drive, tick = self.server.runner.drive, self.stage.tick
        if drive != self.sent_drive:
            self.sent_drive = drive
            self.downlink.send(drive, tick)
        if self.downlink.on_the_way:
            for arrived in self.downlink.arrivals(tick):
                self.received_drive = arrived
        self._follow_appearance()
        if self.client:
            self.shown = self.client.tick(self.received_drive, self.stage.facts_under_locks)

    def _follow_appearance(self) -> None:
        """The client machine, with its blends, outlives a change of controller that keeps it and the model."""
        new, old = self.server.appearance, self.appearance
        if new and (old is None or new.client is not old.client or new.model is not old.model):
            machine = ClientMachine(new.client, new.model, self.scenario, new.config, self.stage)
            if self.client:
                machine.take_over(self.client)
            self.appearance, self.client = new, machine


def _server(pack: Pack, scenario: Scenario, stage: Stage) -> Server:
    if scenario.form is None:
        return ControllerServer(pack, scenario, stage)
    from chronos_cli.sim.forms.server import FormsServer

    return FormsServer(pack, scenario, scenario.form, stage)
