"""A pose that a rig is changing. Points are in model space, as in `anim.pose.skeleton`."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.anim.model import Bone
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK, BonePose
from chronos_cli.anim.rig.geometry import RIGHT, UP, arc, cross, dot, mirrored
from chronos_cli.anim.rotations import (
    NO_ROTATION,
    Quaternion,
    inverse,
    matrix,
    multiply,
    nearest_euler,
    quaternion,
    slerp,
    swap_signs,
)
from chronos_cli.anim.vectors import NUMBER_LIMIT, ONE, ZERO, Vector, minus, plus, scaled

AT_REST = BonePose(ZERO, ZERO, ONE, {})
_FLAT = 1e-18


class Space(NamedTuple):
    """A bone's own axes and its pivot, in model space."""

    x: Vector
    y: Vector
    z: Vector
    origin: Vector

    def vector_out(self, vector: Vector) -> Vector:
        (x, y, z, _), (a, b, c) = self, vector
        return x[0] * a + y[0] * b + z[0] * c, x[1] * a + y[1] * b + z[1] * c, x[2] * a + y[2] * b + z[2] * c

    def point_out(self, point: Vector) -> Vector:
        return plus(self.origin, self.vector_out(point))

    def vector_in(self, vector: Vector) -> Vector:
        """Nothing can be reached from a bone that is scaled flat, or absurdly large: all is zero there."""
        x, y, z, _ = self
        normal = cross(y, z)
        volume = dot(x, normal)
        if not _FLAT < abs(volume) < math.inf:
            return ZERO
        found = dot(normal, vector) / volume, dot(cross(z, x), vector) / volume, dot(cross(x, y), vector) / volume
        return found if math.hypot(*found) < NUMBER_LIMIT**2 else ZERO


_MODEL_SPACE = Space(RIGHT, UP, (0.0, 0.0, 1.0), ZERO)


class Figure:
    """A bone that `poses` lacks is at rest. `heading` is how many radians to the right its hips were turned."""

    def __init__(self, bones: Mapping[str, Bone], poses: Mapping[str, BonePose]) -> None:
        self.bones = bones
        self.heading = 0.0
        self._poses = dict(poses)
        self._rotations: dict[str, Quaternion] = {}
        self._turned: set[str] = set()
        self._spaces: dict[str | None, Space] = {None: _MODEL_SPACE}
        self._placed_children: dict[str | None, list[str]] = {}
        self._before: dict[str, tuple[Quaternion, Vector]] = {}

    def poses(self) -> dict[str, BonePose]:
        for bone in tuple(self._turned):
            self._write_angles(bone)
        return self._poses

    def pose(self, bone: str) -> BonePose:
        if bone in self._turned:
            self._write_angles(bone)
        return self._poses.get(bone, AT_REST)

    def set_pose(self, bone: str, pose: BonePose) -> None:
        self._poses[bone] = pose
        self._rotations.pop(bone, None)
        self._forget(bone)

    def scale(self, bone: str) -> Vector:
        return self._poses.get(bone, AT_REST).scale

    def rotation(self, bone: str) -> Quaternion:
        """Against its parent, with its rest rotation."""
        if bone not in self._rotations:
            angles = swap_signs(self._poses.get(bone, AT_REST).rotation)
            self._rotations[bone] = quaternion(self.bones[bone].rotation, angles)
        return self._rotations[bone]

    def facing(self, bone: str | None) -> Quaternion:
        """Its rotation in model space."""
        rotation = NO_ROTATION
        while bone is not None:
            rotation, bone = multiply(self.rotation(bone), rotation), self.bones[bone].parent
        return rotation

    def space(self, bone: str | None) -> Space:
        if bone in self._spaces:
            return self._spaces[bone]
        missing, name = [], bone
        while name is not None and name not in self._spaces:
            missing.append(self.bones[name])
            name = missing[-1].parent
        for each in reversed(missing):
            self._spaces[each.name] = self._place(each)
            self._placed_children.setdefault(each.parent, []).append(each.name)
        return self._spaces[bone]

    def parent_space(self, bone: str) -> Space:
        return self.space(self.bones[bone].parent)

    def joint(self, bone: str) -> Vector:
        return self.space(bone).origin

    def turn(self, bone: str, rotation: Quaternion) -> None:
        """About axes of its parent's space."""
        if rotation != NO_ROTATION:
            self._remember(bone)
            self._set_rotation(bone, multiply(rotation, self.rotation(bone)))

    def face(self, bone: str, facing: Quaternion) -> None:
        self._remember(bone)
        self._set_rotation(bone, multiply(inverse(self.facing(self.bones[bone].parent)), facing))

    def aim(self, bone: str, point: Vector, target: Vector) -> None:
        """Turns it by the shortest arc, so that a point which it carries lies towards the target."""
        parent, pivot = self.parent_space(bone), self.joint(bone)
        self.turn(bone, arc(parent.vector_in(minus(point, pivot)), parent.vector_in(minus(target, pivot))))

    def move(self, bone: str, step: Vector) -> None:
        self._remember(bone)
        local = mirrored(self.parent_space(bone).vector_in(step))
        self._set_position(bone, plus(self._before[bone][1], local, UNITS_PER_BLOCK))

    def keep(self, weight: float) -> None:
        """Keeps this much of each turn and move since the last call."""
        if weight < 1:
            for bone, (rotation, position) in self._before.items():
                if bone in self._turned:
                    self._set_rotation(bone, slerp(rotation, self.rotation(bone), weight))
                moved = minus(self._poses.get(bone, AT_REST).position, position)
                self._set_position(bone, plus(position, moved, weight))
        self._before = {}

    def _remember(self, bone: str) -> None:
        if bone not in self._before:
            self._before[bone] = self.rotation(bone), self._poses.get(bone, AT_REST).position

    def _set_rotation(self, bone: str, rotation: Quaternion) -> None:
        self._rotations[bone] = rotation
        self._turned.add(bone)
        self._forget(bone)

    def _set_position(self, bone: str, position: Vector) -> None:
        self._poses[bone] = self._poses.get(bone, AT_REST)._replace(position=position)
        self._forget(bone)

    def _write_angles(self, bone: str) -> None:
        self._turned.remove(bone)
        animated, rest = self._poses.get(bone, AT_REST), self.bones[bone].rotation
        angles = nearest_euler(matrix(self._rotations[bone]), plus(rest, swap_signs(animated.rotation)))
        self._poses[bone] = animated._replace(rotation=swap_signs(minus(angles, rest)))

    def _forget(self, bone: str) -> None:
        stale = [bone]
        for each in stale:
            if self._spaces.pop(each, None):
                stale += self._placed_children.pop(each, ())

    def _place(self, bone: Bone) -> Space:
        parent, (_, position, scale, _) = self._spaces[bone.parent], self._poses.get(bone.name, AT_REST)
        (px, py, pz), (ax, ay, az) = bone.pivot, ZERO if bone.parent is None else self.bones[bone.parent].pivot
        offset = (
            (px - ax - position[0]) / UNITS_PER_BLOCK,
            (py - ay + position[1]) / UNITS_PER_BLOCK,
            (pz - az + position[2]) / UNITS_PER_BLOCK,
        )
        (xx, yx, zx), (xy, yy, zy), (xz, yz, zz) = matrix(self.rotation(bone.name))
        x, y, z = parent.vector_out((xx, xy, xz)), parent.vector_out((yx, yy, yz)), parent.vector_out((zx, zy, zz))
        if scale != ONE:
            x, y, z = scaled(x, scale[0]), scaled(y, scale[1]), scaled(z, scale[2])
        return Space(x, y, z, parent.point_out(offset))
