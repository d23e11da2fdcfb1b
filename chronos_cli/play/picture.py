"""What there is to draw of one tick: bodies and their poses, the shapes of selectors, and blows."""

from collections.abc import Iterator, Mapping
from typing import Any

from chronos_cli.anim.model import Model
from chronos_cli.anim.pose.skeleton import Skeleton
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import tr
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import Hit
from chronos_cli.game.space import Body, along, wrapped
from chronos_cli.report.scene.figure import frame_matrices, model_drawing
from chronos_cli.report.scene.outlines import outline
from chronos_cli.report.scene.plain_figure import PLAIN_FIGURE
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.world import World


class Costume:
    """A model as the page takes it. `drawing` is None if it has nothing to draw, and `fault` may say why."""

    def __init__(self, number: int, model: Model) -> None:
        self.number, self.model = number, model
        self.drawing: dict[str, Any] | None = None
        self.fault: ChronosError | None = None
        if model.complete and (model.loose_cubes or any(bone.cubes for bone in model.bones.values())):
            try:
                self.drawing, self.skeleton = model_drawing(model), Skeleton(model.bones)
            except ChronosError as error:
                self.fault = error


class Wardrobe:
    """`worn` has the costumes of the last picture, by their model's identity. No other is kept."""

    def __init__(self) -> None:
        self.plain = Costume(0, PLAIN_FIGURE)
        self.worn: dict[int, Costume] = {}
        self._made = 0

    def picture(self, world: World, frame: Frame, names: Mapping[str, str]) -> dict[str, Any]:
        models = {name: actor.appearance and actor.appearance.model for name, actor in world.actors.items()}
        earlier, self.worn = self.worn, {}
        for model in filter(None, models.values()):
            self.worn[id(model)] = earlier[id(model)] = earlier.get(id(model)) or self._new(model)
        return {
            "bodies": [
                {"name": names[name], **self._body(actor, self.worn.get(id(models[name])))}
                for name, actor in world.actors.items()
            ],
            "areas": list(_areas(world, frame)),
        }

    def _new(self, model: Model) -> Costume:
        self._made += 1
        return Costume(self._made, model)

    def _body(self, actor: Actor, costume: Costume | None) -> dict[str, Any]:
        pose, server = actor.shown.extras.get("pose"), actor.server
        body = actor.presence.body if actor.presence else _standing(actor)
        drawn = costume if costume and costume.drawing and pose else self.plain
        return {
            "position": list(map(rounded, body.position)),
            "yaw": rounded(body.yaw),
            "health": rounded(actor.facts.health),
            "maxHealth": rounded(actor.facts.max_health),
            "state": server.runner.action.name if server and server.runner.action else None,
            "windows": server.runner.open_windows() if server else [],
            "model": drawn.number,
            "matrices": frame_matrices(drawn.skeleton, pose) if pose and drawn is not self.plain else None,
        }


def name_of(world: World, actor: Actor, scripted: bool) -> str:
    """Its weapon or its mob. Without one, a script's name for it stays as written, and ours is translated."""
    server, entrant = actor.server, world.player.settings.entrants.get(actor.name)
    if weapon := server and (server.controller_id or server.extras().get("form")):
        return str(weapon)
    if entrant and entrant.mob:
        return entrant.mob.text
    if actor.is_main:
        return tr("player")
    return actor.name if scripted else tr("Opponent") if server else tr("dummy")


def _standing(actor: Actor) -> Body:
    """Outside the arena, a target stays at its distance and angle."""
    return Body(along(actor.angle, actor.distance), yaw=0 if actor.is_main else wrapped(actor.angle + 180))


def _areas(world: World, frame: Frame) -> Iterator[dict[str, Any]]:
    for number, name in enumerate(world.actors):
        body = frame.dummies.get(name) or frame.rivals.get(name, frame).arena
        for selection in body.selections if body else ():
            origin = list(map(rounded, selection.origin.position))
            yield {"by": number, "origin": origin, "loops": outline(selection), "found": bool(selection.inside)}


def hits_of(world: World, frame: Frame) -> Iterator[dict[str, Any]]:
    names = list(world.actors)
    for event in (*frame.all_events, *(event for dummy in frame.dummies.values() for event in dummy.events)):
        if isinstance(event, Hit) and event.target in names:
            outcome = "critical" if event.critical and event.damage else event.outcome or "full"
            yield {"on": names.index(event.target), "damage": event.damage, "outcome": outcome}
