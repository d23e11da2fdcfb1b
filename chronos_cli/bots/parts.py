"""The parts of an actor in the arena that a player deals with, and steps that are its own."""

from copy import copy
from typing import cast

from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.pack.records.steps.buttons import ButtonUp, KeyUp, MouseUp
from chronos_cli.pack.records.steps.step import NOWHERE, Step
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.arena.presence import ArenaPresence
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.forms.fighter import Fighter
from chronos_cli.sim.forms.server import FormsServer
from chronos_cli.sim.runner import Runner


def presence_of(actor: Actor) -> ArenaPresence:
    return cast("ArenaPresence", actor.presence)


def controls_of(actor: Actor) -> Controls:
    assert actor.controls
    return actor.controls


def runner_of(actor: Actor) -> Runner[object]:
    assert actor.server
    return actor.server.runner


def combat_of(actor: Actor) -> Combat | None:
    return actor.server.combat if isinstance(actor.server, ControllerServer) else None


def fighter_of(actor: Actor) -> Fighter | None:
    return actor.server.fighter if isinstance(actor.server, FormsServer) else None


def releases_of(actor: Actor) -> list[ButtonUp]:
    """The steps that let go of each button that it holds."""
    return [(MouseUp if device == "MOUSE" else KeyUp)(name) for device, name in controls_of(actor).buttons.down]


def taken_by(name: str, steps: list[Step]) -> list[Step]:
    if name == PLAYER:
        return steps
    twins = list(map(copy, steps))
    for twin in twins:
        twin.by = Name(name, NOWHERE)
    return twins
