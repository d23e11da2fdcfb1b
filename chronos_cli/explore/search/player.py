"""The parts of the player that a search looks at."""

from chronos_cli.sim.actor.buttons import Buttons
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.controller.skills import Aim
from chronos_cli.sim.world import World


def aim_of(world: World) -> Aim | None:
    server = world.player.server
    assert isinstance(server, ControllerServer)
    return server.caster.aim


def combat_of(world: World) -> Combat:
    server = world.player.server
    assert isinstance(server, ControllerServer)
    assert server.combat
    return server.combat


def buttons_of(world: World) -> Buttons:
    assert world.player.controls
    return world.player.controls.buttons


def controller_of(world: World) -> str | None:
    assert world.player.server
    return world.player.server.controller_id
