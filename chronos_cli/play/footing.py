"""Where everyone stood when the pack changed, as the start of a script."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.space import Body
from chronos_cli.pack.records.script_values import plain_data
from chronos_cli.pack.records.steps.arena import BODY_FACTS, Face, Walk
from chronos_cli.pack.records.steps.step import NOWHERE, Step
from chronos_cli.pack.schema.section import Name
from chronos_cli.play.keys import WAYS
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.arena.motion import moved
from chronos_cli.sim.world import World

_SLIDING_TICKS = 40


class Footing(NamedTuple):
    """`steps` come first on the tick that was at `ms`. `logged` counts the round's steps before that tick."""

    ms: int
    logged: int
    settings: Mapping[str, Any]
    steps: list[Step]


def footing_in(world: World, settings: Mapping[str, Any], logged: int) -> Footing | None:
    """Only in the arena. The player starts in its middle, and what a mob was doing is lost."""
    player = world.player
    if player.presence is None:
        return None
    script, yaw = plain_data(settings), player.presence.body.yaw
    origin = _at_rest(player.presence.body).position
    steps: list[Step] = [Face(None, rounded(yaw))] if yaw else []
    _carry_over(player, script)
    for target in script.get("targets") or ():
        actor = world.actors[target["name"]]
        assert actor.presence
        body = _at_rest(actor.presence.body)
        spawn = [rounded(body.position.x - origin.x), 0, rounded(body.position.z - origin.z)]
        for key in ("distance", "angle"):
            target.pop(key, None)
        target |= {"spawn": spawn, "yaw": rounded(body.yaw), "health": rounded(actor.facts.health)}
        _carry_over(actor, target)
    for actor in world.played:
        if actor.presence and actor.presence.held:
            steps.append(Walk(_ways_to(actor.presence.held), by=None if actor.is_main else Name(actor.name, NOWHERE)))
    return Footing(world.now, logged, script, steps)


def _at_rest(body: Body) -> Body:
    """A script's bodies start still, so each starts where its momentum would have left it."""
    for _ in range(_SLIDING_TICKS):
        body = moved(body, None, False, False, math.inf)
    return body


def _ways_to(direction: tuple[int, int]) -> tuple[str, ...]:
    along_axes = ((direction[0], 0), (0, direction[1]))
    return tuple(way for way in WAYS.values() if Walk((way,)).direction in along_axes)


def _carry_over(actor: Actor, fighter: dict[str, Any]) -> None:
    """The facts that have changed, and the form."""
    if actor.server is None:
        return
    now, first = actor.facts._asdict(), actor.settings.facts._asdict()
    if changed := {fact: plain_data(now[fact]) for fact in now if now[fact] != first[fact] and fact not in BODY_FACTS}:
        fighter["player"] = {**(fighter.get("player") or {}), **changed}
    if form := actor.server.extras().get("form"):
        fighter["form"] = form
