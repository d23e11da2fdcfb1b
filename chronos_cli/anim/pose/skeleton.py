"""Bones in model space: blocks, along the axes of Blockbench's editor. Importing this imports numpy.

A *pose* is an array (bone, channel, axis) of rotation, position and scale, in a clip's own signs and units.
A *frame* is a 4×4 matrix that multiplies column vectors, with its origin on the bone's pivot: a local one leads to the
parent's frame, and a world one to model space. Any axes in front, such as time, are carried through.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, product

import numpy as np
from numpy.typing import NDArray

from chronos_cli.anim.clips.sample import Transform, clip_time, sample
from chronos_cli.anim.model import Bone, Clip
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK, BonePose, PoseLayer, WeightedClip, pose
from chronos_cli.anim.rotations import nearest_euler
from chronos_cli.anim.vectors import NUMBER_LIMIT, REST

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

ROTATION, POSITION, SCALE = range(3)
NO_PARENT = -1
# Between a pose's signs and the editor's, either way.
ROTATION_SIGNS = np.array([-1.0, -1.0, 1.0])
POSITION_SIGNS = np.array([-1.0, 1.0, 1.0])

_AT_REST = Transform()
_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))


def rotation_matrices(degrees: Array) -> Array:
    """(…, 3) Euler angles → (…, 3, 3), which turn about x, then y, then z."""
    radians = np.radians(degrees)
    (sx, sy, sz), (cx, cy, cz) = np.sin(radians).T, np.cos(radians).T
    sxsy, cxsy = sx * sy, cx * sy
    columns = (
        (cy * cz, cy * sz, -sy),
        (sxsy * cz - cx * sz, sxsy * sz + cx * cz, sx * cy),
        (cxsy * cz + sx * sz, cxsy * sz - sx * cz, cx * cy),
    )
    return np.array(columns).T


class Skeleton:
    """`bones` lists parents first, as a model does. `pivots` are in blocks, and `rest` in the editor's degrees."""

    def __init__(self, bones: Mapping[str, Bone]) -> None:
        self.bones = bones
        self.names = tuple(bones)
        self.index = {name: index for index, name in enumerate(bones)}
        self.parents = tuple(NO_PARENT if bone.parent is None else self.index[bone.parent] for bone in bones.values())
        self.pivots: Array = _points([bone.pivot for bone in bones.values()]) / UNITS_PER_BLOCK
        self.rest = _points([bone.rotation for bone in bones.values()])
        parents = np.array(self.parents, dtype=np.intp)
        self._offsets = self.pivots - np.where(parents[:, None] == NO_PARENT, 0.0, self.pivots[parents])
        self._generations: dict[int, list[tuple[Indices, Indices]]] = {}

    def pose(self, poses: Mapping[str, BonePose | Transform]) -> Array:
        """A bone that `poses` lacks is at rest."""
        channels = chain.from_iterable([poses.get(name, _AT_REST)[:3] for name in self.names])
        return np.fromiter(chain.from_iterable(channels), np.float64).reshape(-1, 3, 3)

    def sample(self, clip: Clip, times: Sequence[float], unknown: set[str] | None = None) -> Array:
        """The poses of a clip that plays alone: (time, bone, 3, 3). A malformed keyframe raises `ModelError`."""
        poses = np.tile(self.pose({}), (len(times), 1, 1, 1))
        moved = [name for name in clip.tracks if name in self.index]
        rows: list[list[tuple[object, ...]]]
        if any(clip.tracks[name].rotation_global for name in moved):
            alone = ([PoseLayer([WeightedClip(clip, time, time)])] for time in times)
            rows = [[each[:3] for each in pose(layers, self.bones, moved, unknown).values()] for layers in alone]
        else:
            local = (
                np.array([clip_time(clip, time) for time in times]) if clip.loops else np.clip(times, 0, clip.length)
            )
            moved = [name for name in moved if not _fill_straight(poses[:, self.index[name]], clip, name, local)]
            if not moved:
                return poses
            rows = [[sample(clip, name, time, unknown) for name in moved] for time in times]
        poses[:, [self.index[name] for name in moved]] = np.array(rows).reshape(len(times), len(moved), 3, 3)
        return poses

    def rotations(self, poses: Array) -> Array:
        """Each bone's rotation against its parent, with its rest rotation and without its scale: (…, bone, 3, 3)."""
        return rotation_matrices(self.rest + poses[..., ROTATION, :] * ROTATION_SIGNS)

    def local(self, poses: Array) -> Array:
        frames = np.zeros((*poses.shape[:-2], 4, 4))
        frames[..., :3, :3] = self.rotations(poses) * poses[..., SCALE, None, :]
        frames[..., :3, 3] = self._offsets + poses[..., POSITION, :] * (POSITION_SIGNS / UNITS_PER_BLOCK)
        frames[..., 3, 3] = 1.0
        return frames

    def world(self, poses: Array) -> Array:
        local = self.local(poses)
        world = local.copy()
        self._descend(world, local, NO_PARENT)
        return world

    def update(self, world: Array, local: Array, bone: int) -> None:
        """After `local` has changed at `bone` or below it, work out those world frames again, in place."""
        own, parent = local[..., bone, :, :], self.parents[bone]
        world[..., bone, :, :] = own if parent == NO_PARENT else world[..., parent, :, :] @ own
        self._descend(world, local, bone)

    def joints(self, world: Array) -> Array:
        """Where each bone's pivot is: (…, bone, 3)."""
        return _bounded(world[..., :3, 3])

    def paths(self, poses: Array, bones: Sequence[int]) -> Array:
        """The `joints` of a few bones over many poses: (time, bone, 3). It carries points up, and makes no frames."""
        # With time last, numpy works on long rows and not on threes.
        rotations, positions, scales = np.ascontiguousarray(poses.transpose(2, 1, 3, 0))
        radians = np.radians(self.rest[..., None] + rotations * ROTATION_SIGNS[:, None])
        sines, cosines = np.sin(radians), np.cos(radians)
        shifts = self._offsets[..., None] + positions * (POSITION_SIGNS / UNITS_PER_BLOCK)[:, None]
        paths = []
        with np.errstate(over="ignore", invalid="ignore"):
            for bone in bones:
                point, above = shifts[bone], self.parents[bone]
                while above != NO_PARENT:
                    point = _turned(point * scales[above], sines[above], cosines[above]) + shifts[above]
                    above = self.parents[above]
                paths.append(point)
        return _bounded(np.array(paths).transpose(2, 0, 1))

    def matrices(self, world: Array) -> Array:
        """For drawing: each takes a point of its bone from where it is at rest, in blocks, to where it is now."""
        matrices = world.copy()
        matrices[..., :3, 3] -= (world[..., :3, :3] @ self.pivots[:, :, None])[..., 0]
        return _bounded(matrices)

    def corners(self, world: Array) -> Array:
        """The eight corners of every cube that is not hidden: (…, corner, 3). `corner_bones` says whose they are."""
        places = [
            points @ np.swapaxes(world[..., bone, :3, :3], -1, -2) + world[..., bone, None, :3, 3]
            for bone, points in enumerate(self._corners)
        ]
        return _bounded(np.concatenate([np.empty((*world.shape[:-3], 0, 3)), *places], axis=-2))

    @cached_property
    def corner_bones(self) -> Indices:
        return np.repeat(np.arange(len(self.names)), [len(points) for points in self._corners])

    def angles(self, rotations: Array, near: Array, bones: Sequence[int] | None = None) -> Array:
        """Undoes `rotations`: the pose angles (…, bone, 3) nearest to `near`. Both may hold only those of `bones`."""
        rest = self.rest if bones is None else self.rest[list(bones)]
        wanted = np.broadcast_to(rest + near * ROTATION_SIGNS, rotations.shape[:-1])
        found = map(nearest_euler, rotations.reshape(-1, 3, 3).tolist(), wanted.reshape(-1, 3).tolist())
        angles: Array = (_points(found).reshape(wanted.shape) - rest) * ROTATION_SIGNS
        return angles

    def _descend(self, world: Array, local: Array, top: int) -> None:
        """One product for each generation, however many bones and times there are."""
        if top not in self._generations:
            self._generations[top] = self._generations_below(top)
        with np.errstate(over="ignore", invalid="ignore"):
            for children, parents in self._generations[top]:
                world[..., children, :, :] = world.take(parents, -3) @ local.take(children, -3)

    def _generations_below(self, top: int) -> list[tuple[Indices, Indices]]:
        depths = {top: 0}
        generations: dict[int, list[int]] = {}
        for bone, parent in enumerate(self.parents):
            if parent in depths:
                depths[bone] = depths[parent] + 1
                if parent != NO_PARENT:
                    generations.setdefault(depths[bone], []).append(bone)
        parents = np.array(self.parents, dtype=np.intp)
        return [(np.array(bones, dtype=np.intp), parents[bones]) for bones in generations.values()]

    @cached_property
    def _corners(self) -> list[Array]:
        """For each bone, measured from its pivot."""
        return [(_cube_corners(bone) - bone.pivot) / UNITS_PER_BLOCK for bone in self.bones.values()]


def _turned(point: Array, sines: Array, cosines: Array) -> Array:
    """About x, then y, then z, as by `rotation_matrices`. Here the axis comes first."""
    (x, y, z), (sx, sy, sz), (cx, cy, cz) = point, sines, cosines
    y, z = cx * y - sx * z, sx * y + cx * z
    z, x = cy * z - sy * x, sy * z + cy * x
    return np.array((cz * x - sz * y, sz * x + cz * y, z))


def _fill_straight(poses: Array, clip: Clip, bone: str, times: Array) -> bool:
    """Samples one bone at all the times at once, if its curves are straight lines."""
    if clip.controls.blend_weight:
        return False
    for channel, curve in clip.tracks[bone].curves().items():
        if (line := curve.polyline()) is None:
            return False
        keys, *axes = np.fromiter(chain.from_iterable(line), np.float64).reshape(-1, 4).T
        for axis, values in enumerate(axes):
            poses[:, list(REST).index(channel), axis] = np.interp(times, keys, values)
    return True


def _cube_corners(bone: Bone) -> Array:
    corners = [np.empty((0, 3))]
    for cube in bone.cubes:
        if cube.visible:
            low, high = np.minimum(cube.start, cube.end) - cube.inflate, np.maximum(cube.start, cube.end) + cube.inflate
            turn = rotation_matrices(np.array(cube.rotation, dtype=np.float64))
            corners.append((low + _CORNERS * (high - low) - cube.origin) @ turn.T + cube.origin)
    return np.concatenate(corners)


def _points(points: Iterable[Sequence[float]]) -> Array:
    return np.array(list(points), dtype=np.float64).reshape(-1, 3)


def _bounded(values: Array) -> Array:
    """Scales multiply down a chain, so absurd ones overflow. `fmin` and `fmax` also turn NaN into a number."""
    return np.fmax(np.fmin(values, NUMBER_LIMIT), -NUMBER_LIMIT)
