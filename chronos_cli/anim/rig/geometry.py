"""Points and turns, three numbers at a time. For so few, plain Python is quicker than numpy."""

import math

from chronos_cli.anim.rotations import NO_ROTATION, Quaternion
from chronos_cli.anim.vectors import ZERO, Vector, plus, scaled

RIGHT: Vector = (1.0, 0.0, 0.0)
UP: Vector = (0.0, 1.0, 0.0)
AHEAD: Vector = (0.0, 0.0, -1.0)
BACK: Vector = (0.0, 0.0, 1.0)
# Shorter than this, a vector has no direction.
TINY = 1e-9
# Below this sine, two directions lie on one line.
_PARALLEL = 1e-7


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def mirrored(vector: Vector) -> Vector:
    """From the signs of a pose's position to the editor's, or back."""
    return -vector[0], vector[1], vector[2]


def direction(vector: Vector) -> Vector | None:
    length = math.hypot(*vector)
    return (vector[0] / length, vector[1] / length, vector[2] / length) if TINY < length < math.inf else None


def across(vector: Vector, axis: Vector) -> Vector | None:
    """The direction in which `vector` leaves the line of the unit `axis`, if it does."""
    off = plus(vector, axis, -dot(vector, axis))
    return direction(off) if math.hypot(*off) > _PARALLEL * math.hypot(*vector) else None


def any_across(axis: Vector, preferred: Vector = BACK) -> Vector:
    return across(preferred, axis) or across(UP, axis) or RIGHT


def about(axis: Vector, radians: float) -> Quaternion:
    sine = math.sin(radians / 2)
    return axis[0] * sine, axis[1] * sine, axis[2] * sine, math.cos(radians / 2)


def arc(start: Vector, end: Vector, limit: float = math.pi, half_turn_axis: Vector = RIGHT) -> Quaternion:
    """The shortest turn from one direction towards another, of `limit` radians at most."""
    a, b = direction(start), direction(end)
    if a is None or b is None:
        return NO_ROTATION
    normal, cosine = cross(a, b), dot(a, b)
    axis = direction(normal)
    if axis is None and cosine > 0:
        return NO_ROTATION
    return about(axis or any_across(a, half_turn_axis), min(limit, math.atan2(math.hypot(*normal), cosine)))


def turned(rotation: Quaternion, vector: Vector) -> Vector:
    (x, y, z, w), (vx, vy, vz) = rotation, vector
    tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
    return vx + w * tx + y * tz - z * ty, vy + w * ty + z * tx - x * tz, vz + w * tz + x * ty - y * tx


def corner(length: float, rest: float, span: float, axis: Vector, side: Vector) -> Vector:
    """The first side of a triangle: `length` long, towards `side`, and ending `rest` from `span` along `axis`."""
    if length <= TINY:
        return ZERO
    along = (length * length - rest * rest + span * span) / (2 * span) if span > TINY else 0.0
    along = min(length, max(-length, along))
    return plus(scaled(axis, along), side, math.sqrt(length * length - along * along))
