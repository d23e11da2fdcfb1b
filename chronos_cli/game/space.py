"""Minecraft's axes, in blocks, over a floor at y = 0. Yaw 0 faces +z, whose right is -x, and yaw grows to the right."""

import math
from typing import NamedTuple

BODY_WIDTH = 0.6
BODY_HEIGHT = 1.8


class Vector(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0

    def plus(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)


# One tick of gravity, which the floor stops on the next.
AT_REST = Vector(0, -0.08 * 0.98, 0)


class Body(NamedTuple):
    """`position` is that of the feet. It is `falling` if it is off the ground and its last move was downward."""

    position: Vector = Vector()
    velocity: Vector = AT_REST
    yaw: float = 0
    on_ground: bool = True
    falling: bool = False
    fall_distance: float = 0

    def offset_of(self, point: Vector) -> tuple[float, float, float]:
        """How far the point is ahead of the feet, to their right, and above them."""
        feet, turn = self.position, math.radians(self.yaw)
        x, z, sin, cos = point.x - feet.x, point.z - feet.z, math.sin(turn), math.cos(turn)
        return z * cos - x * sin, -x * cos - z * sin, point.y - feet.y

    def yaw_towards(self, point: Vector) -> float:
        """Its own yaw, for a point straight above or below it."""
        x, z = point.x - self.position.x, point.z - self.position.z
        return wrapped(math.degrees(math.atan2(-x, z))) if math.hypot(x, z) > 1e-9 else self.yaw

    def turned_towards(self, point: Vector, fraction: float = 1) -> "Body":
        yaw = wrapped(self.yaw + fraction * wrapped(self.yaw_towards(point) - self.yaw))
        return Body(self.position, self.velocity, yaw, *self[3:])


def along(yaw: float, ahead: float, aside: float = 0, up: float = 0) -> Vector:
    """From the axes of someone with this yaw to those of the world. `aside` is to the right."""
    turn = math.radians(yaw)
    sin, cos = math.sin(turn), math.cos(turn)
    return Vector(-ahead * sin - aside * cos, up, ahead * cos - aside * sin)


def wrapped(yaw: float) -> float:
    """Above -180, and up to 180."""
    return 180 - (180 - yaw) % 360
