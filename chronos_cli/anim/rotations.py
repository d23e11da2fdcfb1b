"""Single rotations, without numpy. Euler angles are degrees about x, then y, then z.

Blockbench's editor and a pose differ by half a turn about z, so all of this holds in the signs of either.
"""

import math
from collections.abc import Sequence

from chronos_cli.anim.vectors import Vector

# x, y, z, w
Quaternion = tuple[float, float, float, float]
NO_ROTATION: Quaternion = (0.0, 0.0, 0.0, 1.0)

# Below this cosine of y, the x and z axes coincide (gimbal lock).
_LOCKED = 1e-7


def swap_signs(angles: Vector) -> Vector:
    """From the editor's signs to a pose's, or back."""
    return 0.0 - angles[0], 0.0 - angles[1], angles[2]


def quaternion(rest: Vector, angles: Vector) -> Quaternion:
    """The rotation of a bone whose pose adds `angles` to its `rest` angles."""
    x, y, z = (math.radians(a + b) / 2 for a, b in zip(rest, angles, strict=True))
    sx, sy, sz, cx, cy, cz = math.sin(x), math.sin(y), math.sin(z), math.cos(x), math.cos(y), math.cos(z)
    return (
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )


def pose_angles(rotation: Quaternion, rest: Vector, near: Vector) -> Vector:
    """Undoes `quaternion`: of the angles that give `rotation`, those most like `near`, brought within ±180°."""
    x, y, z = nearest_euler(matrix(rotation), (rest[0] + near[0], rest[1] + near[1], rest[2] + near[2]))
    return math.remainder(x - rest[0], 360), math.remainder(y - rest[1], 360), math.remainder(z - rest[2], 360)


def multiply(outer: Quaternion, inner: Quaternion) -> Quaternion:
    """`inner`, then `outer`."""
    (ax, ay, az, aw), (bx, by, bz, bw) = outer, inner
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by + ay * bw + az * bx - ax * bz,
        aw * bz + az * bw + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def inverse(rotation: Quaternion) -> Quaternion:
    x, y, z, w = rotation
    return -x, -y, -z, w


def slerp(start: Quaternion, end: Quaternion, progress: float) -> Quaternion:
    """Along the shortest arc, and beyond its ends for a `progress` outside 0…1."""
    x, y, z, w = multiply(inverse(start), end)
    sine = math.hypot(x, y, z)
    if not sine:
        return start
    angle = math.atan2(sine, abs(w)) * progress
    scale = math.sin(angle) / (sine if w >= 0 else -sine)
    return multiply(start, (x * scale, y * scale, z * scale, math.cos(angle)))


def matrix(rotation: Quaternion) -> tuple[Vector, Vector, Vector]:
    """By rows; it multiplies column vectors."""
    x, y, z, w = rotation
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )


def nearest_euler(rows: Sequence[Sequence[float]], near: Sequence[float]) -> Vector:
    """Of all the Euler angles of a rotation matrix, whole turns included, those nearest to `near`."""
    cosine = math.hypot(rows[0][0], rows[1][0])
    y = math.degrees(math.atan2(-rows[2][0], cosine))
    if cosine < _LOCKED:
        # Only x - z (looking up) or x + z is fixed, so the two share the change.
        sign = math.copysign(1.0, y)
        fixed = math.degrees(math.atan2(-rows[1][2], rows[1][1]))
        change = math.remainder(fixed - (near[0] - sign * near[2]), 360) / 2
        return near[0] + change, near[1] + math.remainder(y - near[1], 360), near[2] - sign * change
    x = math.degrees(math.atan2(rows[2][1], rows[2][2]))
    z = math.degrees(math.atan2(rows[1][0], rows[0][0]))
    direct, flipped = _changes(near, x, y, z), _changes(near, x + 180, 180 - y, z + 180)
    dx, dy, dz = direct if math.hypot(*direct) <= math.hypot(*flipped) else flipped
    return near[0] + dx, near[1] + dy, near[2] + dz


def _changes(near: Sequence[float], x: float, y: float, z: float) -> Vector:
    return math.remainder(x - near[0], 360), math.remainder(y - near[1], 360), math.remainder(z - near[2], 360)
