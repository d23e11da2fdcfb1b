"""Turning and walking, as steps that are sent only when something has to change."""

import math

from chronos_cli.game.space import Vector, wrapped
from chronos_cli.pack.records.steps.arena import Face, Walk
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.arena.presence import ArenaPresence

_WALKS = {
    way: (walk, walk.direction) for way in ("forward", "back", "left", "right", "stop") for walk in [Walk((way,))]
}
# In degrees.
_CLOSE_ENOUGH = 3


def distance_to(presence: ArenaPresence, point: Vector) -> float:
    here = presence.body.position
    return math.hypot(point.x - here.x, point.z - here.z)


def footwork(presence: ArenaPresence, enemy: Vector, way: str) -> list[Step]:
    """It faces a yaw and not a name, since a name would give it the enemy's true place."""
    yaw = presence.body.yaw_towards(enemy)
    steps: list[Step] = [Face(None, round(yaw, 1))] if abs(wrapped(yaw - presence.body.yaw)) > _CLOSE_ENOUGH else []
    walk, direction = _WALKS[way]
    if presence.held != direction:
        steps.append(walk)
    return steps
