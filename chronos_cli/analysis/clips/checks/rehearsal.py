"""Plays one change of state on the simulator's client machine."""

from copy import copy
from typing import NamedTuple

from chronos_cli.analysis.clips.checks.changes import StateChange
from chronos_cli.anim.model import Model
from chronos_cli.base.span import Span
from chronos_cli.game.facts import Facts
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client, SubController
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.client.frame import ClientFrame
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.client.plan import PLAY
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.world import World

_LONGEST_CHANGE_TICKS = 60


class Stage(NamedTuple):
    pack: Pack
    client: Client
    sub: SubController
    model: Model


def rehearse(stage: Stage, change: StateChange, fade_ticks: int | None = None) -> list[ClientFrame]:
    """The frame before the change, and those up to the end of its blend. `fade_ticks` replaces the blend's length."""
    client = _client_for(stage, change, fade_ticks)
    scenario = Scenario("", bones=(Name("all", Span.of_file("")),))
    world, name = World(scenario), stage.sub.name
    machine = ClientMachine(client, stage.model, scenario, stage.pack.config, world.player)
    old = (
        None
        if change.old is stage.sub.leaf(stage.sub.initial_state)
        else Drive(name, change.old.name, change.old_pace, 0)
    )
    frames = [machine.tick(old, Facts()) for _ in range(change.ticks)][-1:]
    player = next(sub.player for sub in machine.subs if sub.name == name)
    for _ in range(_LONGEST_CHANGE_TICKS):
        frames.append(machine.tick(Drive(name, change.new.name, change.new_pace, 1), Facts()))
        if player.segment == PLAY and not player.blend.fading:
            break
    return frames


def _client_for(stage: Stage, change: StateChange, fade_ticks: int | None) -> Client:
    """Both states are forced, so a transition that would fire only lends its fade. The rig has no targets here."""
    sub, fired = stage.sub, change.fired
    lent = [fired._replace(when=None, exit_time=None)] if fired else []
    transitions = [*lent, *(each for each in sub.transitions if not each.fires)]
    states = copy(sub.states)
    if fade_ticks is not None:
        transitions = [each._replace(fade=None) for each in transitions]
        states[change.old.name] = change.old._replace(out_tick=-1)
        states[change.new.name] = states[change.new.name]._replace(in_tick=fade_ticks, fade=None)
    subs = copy(stage.client.subs)
    subs[sub.name] = sub._replace(states=states, transitions=tuple(transitions))
    subs.update({name: each._replace(rig=()) for name, each in subs.items()})
    return stage.client._replace(subs=subs)
