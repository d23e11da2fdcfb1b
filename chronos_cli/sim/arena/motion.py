"""One tick of a body's movement, with Minecraft's own numbers."""

import math
from functools import lru_cache

from chronos_cli.game.space import AT_REST, Body, Vector, along

_LEAST_SPEED = 0.003
_LEAST_BACK = -_LEAST_SPEED
_JUMP, _SPRINT_JUMP = 0.42, 0.2
_HELD, _SNEAKING, _SPRINTING = 0.98, 0.3, 1.3
_GROUND_PUSH, _AIR_PUSH = 0.1, 0.02
_GROUND_DRAG, _AIR_DRAG = 0.546, 0.91
_GRAVITY, _FALL_DRAG = 0.08, 0.98
_MOST_LIFT = 0.4
_RESTING = AT_REST.y
# Half the cost of calling a named tuple's class, for every body on every tick.
_new = tuple.__new__


@lru_cache(maxsize=256)
def walking_push(
    yaw: float, on_ground: bool, held: tuple[int, int], sneaking: bool, sprinting: bool, limit: float, pace: float
) -> Vector:
    """What a held direction adds to the velocity. `pace`, from potions, counts on the ground only."""
    length = math.hypot(*held)
    push = min(length * _HELD * (_SNEAKING if sneaking else 1), 1) / length * limit
    push *= (_GROUND_PUSH * pace if on_ground else _AIR_PUSH) * (_SPRINTING if sprinting else 1)
    return along(yaw, held[0] * push, held[1] * push)


def moved(body: Body, push: Vector | None, jumps: bool, sprinting: bool, wall: float) -> Body:
    (x, y, z), (vx, vy, vz), yaw, was_on_ground, _, fallen = body
    if _LEAST_BACK < vx < _LEAST_SPEED:
        vx = 0
    if _LEAST_BACK < vy < _LEAST_SPEED:
        vy = 0
    if _LEAST_BACK < vz < _LEAST_SPEED:
        vz = 0
    if jumps:
        leap = along(yaw, _SPRINT_JUMP if sprinting else 0)
        vx, vy, vz = vx + leap.x, _JUMP, vz + leap.z
    if push:
        vx, vz = vx + push[0], vz + push[2]
    x, y, z = x + vx, y + vy, z + vz
    if not -wall <= x <= wall:
        x, vx = math.copysign(wall, x), 0
    if not -wall <= z <= wall:
        z, vz = math.copysign(wall, z), 0
    drag = _GROUND_DRAG if was_on_ground else _AIR_DRAG
    if y < 0.0:
        velocity = _new(Vector, (vx * drag, _RESTING, vz * drag))
        return _new(Body, (_new(Vector, (x, 0, z)), velocity, yaw, True, False, 0))
    if vy < 0:
        fallen -= vy
    velocity = _new(Vector, (vx * drag, (vy - _GRAVITY) * _FALL_DRAG, vz * drag))
    return _new(Body, (_new(Vector, (x, y, z)), velocity, yaw, False, vy < 0, fallen))


def knocked_back(body: Body, yaw: float, force: float) -> Vector:
    """Its velocity after a blow that sends it along `yaw`."""
    (vx, vy, vz), away = body.velocity, along(yaw, force)
    return Vector(vx / 2 + away.x, min(_MOST_LIFT, vy / 2 + force) if body.on_ground else vy, vz / 2 + away.z)


def inside_wall(position: Vector, wall: float) -> Vector:
    return Vector(min(max(-wall, position.x), wall), max(0, position.y), min(max(-wall, position.z), wall))
