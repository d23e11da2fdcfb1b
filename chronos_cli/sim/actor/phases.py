"""What one played actor does in each phase of a tick."""

from collections.abc import Iterable, Mapping

from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import InputArrived, Lagged, Refused, Reloaded
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Input
from chronos_cli.pack.records.steps.buttons import ButtonStep, ButtonUp
from chronos_cli.pack.records.steps.forms import FormInput
from chronos_cli.pack.records.steps.general import Hurt, Lag, Reload, SetFacts, SetParameters
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.records.viewers import SetViewer
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.actor.server import Blow
from chronos_cli.sim.arena.frame import BodyFrame
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.frame import Frame

Reloads = Mapping[str, Pack]


def take_inputs(actor: Actor, due: Iterable[Step], reloads: Reloads) -> None:
    """What the network brings, then this tick's steps, then the holds that have ripened."""
    controls = actor.controls
    assert controls
    if actor.presence and not actor.presence.alive:
        return
    if controls.backlog and not _lags(actor):
        waiting, controls.backlog = controls.backlog, []
        for message in waiting:
            _serve(actor, controls, message, reloads)
    if controls.uplink.on_the_way:
        _receive(actor, controls)
    for step in due:
        deliver(actor, step, reloads)
    if controls.buttons.down:
        for held in controls.buttons.ripen(actor.world.now):
            _send(actor, controls, held)


def run_server(actor: Actor) -> None:
    assert actor.server
    if actor.world.now >= actor.world.lag_until:
        actor.server.advance()


def run_client(actor: Actor) -> None:
    server, controls = actor.server, actor.controls
    assert server
    assert controls
    drive = server.runner.drive
    if drive is not controls.sent or controls.downlink.on_the_way:
        controls.relay(drive, actor.world.now)
    if server.appearance is not actor.appearance:
        follow_appearance(actor)
    actor.advance_client(controls.received)


def finish_tick(actor: Actor, rivals: Mapping[str, Frame], dummies: Mapping[str, BodyFrame]) -> Frame:
    server = actor.server
    assert server
    runner = server.runner
    # Keywords would double the cost of this, on every tick.
    frame = Frame(
        actor.world.tick,
        server.controller_id,
        runner.action.name if runner.action else None,
        runner.state_time,
        runner.open_windows(),
        server.aiming,
        actor.shown,
        actor.scripts.variables,
        actor.facts,
        tuple(actor.world.targets.values()) if actor.is_main else (),
        server.extras(),
        actor.events,
        rivals,
        actor.presence.frame() if actor.presence else None,
        dummies,
    )
    actor.end_tick()
    return frame


def deliver(actor: Actor, step: Step, reloads: Reloads) -> None:
    # A blow is the server's work, and waits if it lags.
    if actor.presence and not isinstance(step, Hurt) and actor.presence.take(step):
        return
    controls = actor.controls
    assert controls
    if isinstance(step, ButtonStep):
        if made := controls.buttons.take(step, actor.world.now):
            _send(actor, controls, made)
        elif isinstance(step, ButtonUp):
            actor.notice(
                msg('{place}: "{button}" is not down, so letting go does nothing', place=step.span, button=step.button)
            )
    elif isinstance(step, FormInput):
        _send(actor, controls, step)
    elif isinstance(step, Lag):
        actor.world.lag_until = max(actor.world.lag_until, actor.world.now + step.duration)
        actor.events.append(Lagged(rounded(step.duration)))
    elif isinstance(step, SetViewer):
        if actor.audience:
            actor.audience.change(step)
    elif isinstance(step, SetParameters):
        if actor.client:
            actor.client.set_parameters({name.text: value for name, value in step.values.items()})
    else:
        if isinstance(step, SetFacts):
            actor.set_facts(step.facts)
        _serve(actor, controls, step, reloads)


def follow_appearance(actor: Actor) -> None:
    """The client machine, with its blends, outlives a change of controller that keeps it and the model."""
    new, old = actor.server.appearance if actor.server else None, actor.appearance
    if new and (old is None or new.client is not old.client or new.model is not old.model):
        actor.change_client(ClientMachine(new.client, new.model, actor.settings, new.config, actor))
        actor.appearance = new


def _send(actor: Actor, controls: Controls, message: Input | Step) -> None:
    if isinstance(message, Input) and message.type == "ACTION" and message.value in actor.locks:
        actor.events += [InputArrived(message.type, message.value), _locked(actor, message.value)]
    elif controls.uplink.is_instant:
        _serve(actor, controls, message, {})
    else:
        controls.uplink.send(message, actor.world.now)
        _receive(actor, controls)


def _receive(actor: Actor, controls: Controls) -> None:
    for message in controls.uplink.arrivals(actor.world.now):
        _serve(actor, controls, message, {})


def _serve(actor: Actor, controls: Controls, message: Input | Step, reloads: Reloads) -> None:
    server = actor.server
    assert server
    if actor.presence and not actor.presence.alive:
        return
    if _lags(actor):
        controls.backlog.append(message)
    elif isinstance(message, Input):
        actor.events.append(InputArrived(message.type, message.value))
        server.receive(message)
    elif isinstance(message, Hurt) and actor.presence:
        actor.presence.take(message)
    elif isinstance(message, Hurt):
        actor.take_blow(Blow(message.amount, message.attacker.text if message.attacker else None))
    elif isinstance(message, Reload):
        actor.events.append(Reloaded())
        pack = None if message.path is None else reloads.get(message.path)
        if pack and actor.presence:
            actor.presence.reload(pack.mythic)
        server.reload(pack)
    else:
        server.perform(message)
        if actor.presence:
            actor.presence.die_if_spent()
    if server.appearance is not actor.appearance:
        follow_appearance(actor)


def _lags(actor: Actor) -> bool:
    return actor.world.now < actor.world.lag_until


def _locked(actor: Actor, lock: str) -> Refused:
    subs, shown = actor.appearance.client.subs.values() if actor.appearance else (), actor.shown.subs
    states = [sub.states.get(shown[sub.name].state) for sub in subs if sub.name in shown]
    holder = next((state for state in states if state and lock in state.locks), None)
    if holder is None:
        return Refused("locked", msg("the client has locked {action}", action=lock))
    why = msg('client state "{state}" locks {action}', state=holder.name, action=lock)
    return Refused("locked", why, holder.source.key_span("clientLock"))
