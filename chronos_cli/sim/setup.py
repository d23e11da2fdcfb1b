"""From a script's settings to a world that is ready for its first tick."""

from collections.abc import Mapping

from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Entrant, Scenario
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.actor.phases import follow_appearance
from chronos_cli.sim.controller.server import ControllerServer
from chronos_cli.sim.world import World


def start_world(pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> World:
    world = World(scenario, reloads)
    if scenario.arena is not None:
        from chronos_cli.sim.arena.arena import Arena

        world.arena = arena = Arena(scenario.server_rules(pack.config), pack.mythic)
        for name, actor in world.actors.items():
            arena.admit(actor, scenario.entrants.get(name, Entrant()))
    for actor in (world.player, *(world.actors[name] for name in scenario.fighters)):
        start_playing(world, actor, pack)
        if actor.presence:
            actor.presence.die_if_spent()
    return world


def start_playing(world: World, actor: Actor, pack: Pack) -> None:
    """Gives an actor the server, the controls and the client that its settings ask for."""
    settings = actor.settings
    actor.controls = Controls(settings.latency, str(world.seed) if actor.is_main else f"{world.seed} {actor.name}")
    actor.scripts.declare(pack.config.functions)
    if settings.form is None:
        ControllerServer(pack, actor).start()
    else:
        from chronos_cli.sim.forms.server import FormsServer

        FormsServer(pack, settings.form, actor).start()
    follow_appearance(actor)
    if settings.viewers:
        from chronos_cli.sim.viewers.audience import Audience

        actor.audience = Audience(settings)
    world.played = [each for each in world.actors.values() if each.server]
