"""Inverse kinematics: bones turn, and never stretch, so that a joint meets a point or faces it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from chronos_cli.anim.rig.chains import SWEEPS, Chain
from chronos_cli.anim.rig.figure import Figure
from chronos_cli.anim.rig.geometry import AHEAD, BACK, TINY, UP, across, any_across, arc, corner, direction, turned
from chronos_cli.anim.vectors import ZERO, Vector, minus

# Below a bone that is scaled unevenly, lengths change as bones turn. Solving again closes in on the target.
_UNEVEN_PASSES = 16


def two_bone(
    figure: Figure, limb: Sequence[str], target: Vector, pole: Vector | None = None, straight_bends: Vector = BACK
) -> None:
    """`limb` is three bones, from the top. With no `pole` it bends as animated, or else to `straight_bends`."""
    space, top = figure.parent_space(limb[0]), figure.joint(limb[0])
    goal = space.vector_in(minus(target, top))
    for _ in range(_passes(figure, limb)):
        middle, tip = (space.vector_in(minus(figure.joint(bone), top)) for bone in limb[1:])
        animated = direction(tip) or any_across(direction(middle) or UP)
        axis = direction(goal) or animated
        side = None if pole is None else across(space.vector_in(minus(pole, top)), axis)
        if side is None:
            default, bend = space.vector_in(straight_bends), across(middle, animated)
            side = None if bend else across(default, axis)
            side = side or turned(arc(animated, axis), bend or any_across(animated, default))
        elbow = corner(math.hypot(*middle), math.dist(middle, tip), math.hypot(*goal), axis, side)
        figure.turn(limb[0], arc(middle, elbow))
        figure.aim(limb[1], figure.joint(limb[2]), target)


def reach(
    figure: Figure, bones: Sequence[str], target: Vector, method: str, tolerance: float, iterations: int, limit: float
) -> None:
    """`bones` go from the root to the tip. `method` is `fabrik` or `ccd`, and `limit` is in degrees."""
    space, top = figure.parent_space(bones[0]), figure.joint(bones[0])
    goal, back = space.vector_in(minus(target, top)), space.vector_in(BACK)
    tolerance /= max(TINY, *(math.hypot(*axis) for axis in space[:3]))
    for _ in range(_passes(figure, bones) if limit >= 180 else 1):
        points = [ZERO, *(space.vector_in(minus(figure.joint(bone), top)) for bone in bones[1:])]
        solved = Chain(points, goal, math.radians(limit), back).solve(SWEEPS[method], tolerance, iterations)
        if solved == points:
            return
        for (bone, child), (start, end) in zip(pairwise(bones), pairwise(solved), strict=True):
            parent = figure.parent_space(bone)
            now = parent.vector_in(minus(figure.joint(child), figure.joint(bone)))
            figure.turn(bone, arc(now, parent.vector_in(space.vector_out(minus(end, start))), math.radians(limit)))


def look_at(figure: Figure, bone: str, target: Vector, limit: float) -> None:
    rotation, wanted = figure.rotation(bone), figure.parent_space(bone).vector_in(minus(target, figure.joint(bone)))
    figure.turn(bone, arc(turned(rotation, AHEAD), wanted, math.radians(limit), turned(rotation, UP)))


def _passes(figure: Figure, bones: Sequence[str]) -> int:
    uneven = any(not abs(x) == abs(y) == abs(z) for x, y, z in map(figure.scale, bones[:-2]))
    return _UNEVEN_PASSES if uneven else 1
