"""The bodies of a world that has an arena, and the parts of a tick that are theirs."""

from collections.abc import Iterable, Mapping

from chronos_cli.base.message import msg
from chronos_cli.game.space import Body, Vector, along, wrapped
from chronos_cli.pack.records.config import ServerRules
from chronos_cli.pack.records.mythic import Mythic
from chronos_cli.pack.records.scenario import PLAYER, Entrant
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.phases import run_server
from chronos_cli.sim.arena.blows import Blows
from chronos_cli.sim.arena.motion import inside_wall
from chronos_cli.sim.arena.presence import ArenaPresence
from chronos_cli.sim.mythic.plugin import MythicPlugin
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Fixed


@stateful
class Arena:
    """`presences` are in the order of the actors, which own them."""

    blows: Fixed[Blows]
    presences: Borrowed[dict[str, ArenaPresence]]
    has_forms: Fixed[bool]
    mythic: MythicPlugin

    def __init__(self, rules: ServerRules, mythic: Mythic | None) -> None:
        self.blows, self.presences, self.has_forms = Blows(rules), {}, False
        self.mythic = MythicPlugin(mythic, self)

    def admit(self, actor: Actor, entrant: Entrant) -> None:
        """A target starts where `entrant` says, or else at its distance and angle, and faces the player."""
        position = entrant.spawn or along(actor.angle, actor.distance)
        if not entrant.fixed and position != (inside := inside_wall(position, self.blows.rules.radius)):
            actor.notice(msg('"{name}" would start outside the wall, so it starts at the wall', name=actor.name))
            position = inside
        body = Body(position, yaw=0 if actor.is_main else wrapped(actor.angle + 180), on_ground=not position.y)
        body = body._replace(yaw=body.yaw_towards(Vector()) if entrant.yaw is None else wrapped(entrant.yaw))
        actor.presence = self.presences[actor.name] = ArenaPresence(self, actor, body, entrant.fixed)
        self.has_forms |= actor.settings.form is not None
        self.mythic.spawn(actor.name, entrant)

    def begin_tick(self, due: Iterable[Step]) -> Mapping[str, list[Step]]:
        for presence in self.presences.values():
            if presence.potions.doses:
                presence.potions.expire()
        steps: dict[str, list[Step]] = {}
        for step in due:
            steps.setdefault(step.by.text if step.by else PLAYER, []).append(step)
        return steps

    def run_servers(self) -> None:
        casters = self.mythic.casters
        for name, presence in self.presences.items():
            if presence.actor.server:
                run_server(presence.actor)
            if name in casters and _server_runs(presence.actor):
                self.mythic.take_turn(name)

    def cast(self, caster: str, skill: str, power: float) -> None:
        self.mythic.cast(caster, skill, power)

    def reload(self, mythic: Mythic | None) -> None:
        self.mythic.reload(mythic)

    def move_bodies(self) -> None:
        mobs = self.mythic.mobs
        for name, presence in self.presences.items():
            if name in mobs and _server_runs(presence.actor):
                mobs[name].walk()
            presence.move()


def _server_runs(actor: Actor) -> bool:
    return actor.world.now >= actor.world.lag_until
