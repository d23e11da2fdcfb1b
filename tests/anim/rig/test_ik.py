import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronos_cli.anim.model import Bone
from chronos_cli.anim.pose.layers import BonePose
from chronos_cli.anim.pose.skeleton import Skeleton
from chronos_cli.anim.rig.figure import AT_REST, Figure
from chronos_cli.anim.rig.ik import look_at, reach, two_bone
from chronos_cli.anim.rotations import inverse, multiply
from chronos_cli.anim.vectors import ONE, ZERO, plus

METHODS = ("two_bone", "fabrik", "ccd")
# Few values, so that straight limbs, bones of no length and half turns are common.
OFFSETS = st.tuples(*[st.sampled_from([0.0, 0.0, 8.0, -8.0, 3.0])] * 3)
ANGLES = st.just(ZERO) | st.tuples(*[st.sampled_from([0.0, 90.0, 180.0]) | st.floats(-360, 360)] * 3)


def chain(offsets, rests=None):
    bones, pivot = {}, ZERO
    for at, offset in enumerate(offsets):
        pivot = plus(pivot, offset)
        bones[str(at)] = Bone(str(at), str(at - 1) if at else None, pivot, rests[at] if rests else ZERO)
    return bones


def joints(bones, poses):
    """By the skeleton's matrices, which the solvers do not use."""
    skeleton = Skeleton(bones)
    return skeleton.joints(skeleton.world(skeleton.pose(poses))).tolist()


def solve(method, bones, poses, target, limit=180):
    """Bone 0 is the parent of the chain."""
    figure, names = Figure(bones, poses), list(bones)[1:]
    if method == "two_bone":
        two_bone(figure, names, target)
    else:
        reach(figure, names, target, method, 0.001, 32, limit)
    return figure


def lengths(places):
    return [math.dist(*pair) for pair in pairwise(places)]


@st.composite
def limbs(draw):
    """A method, bones, their pose, and another pose of them."""
    method = draw(st.sampled_from(METHODS))
    count = 4 if method == "two_bone" else draw(st.integers(3, 8))
    offsets, rests, first, second = (draw(st.tuples(*[each] * count)) for each in (OFFSETS, ANGLES, ANGLES, ANGLES))
    bones = chain(offsets, rests)
    base = BonePose(first[0], (1.0, 2.0, 3.0), draw(st.sampled_from([ONE, (2.0, 2.0, 2.0), (-1.0, 1.0, 1.0)])), {})
    poses = [{name: AT_REST._replace(rotation=it[int(name)]) for name in bones} | {"0": base} for it in (first, second)]
    return method, bones, *poses


@settings(max_examples=300)
@given(limbs())
def test_every_reachable_target_is_met_and_no_bone_stretches(limb):
    method, bones, poses, other = limb
    target = tuple(joints(bones, other)[-1])
    after = joints(bones, solve(method, bones, poses, target).poses())
    assert math.dist(after[-1], target) <= 0.001
    assert lengths(after) == pytest.approx(lengths(joints(bones, poses)), abs=1e-6)


@settings(max_examples=150)
@given(limbs(), st.just(ZERO) | st.tuples(*[st.floats(-9, 9)] * 3), st.sampled_from([0, 25, 180]))
def test_any_target_gives_numbers_and_keeps_lengths_and_limits(limb, offset, limit):
    method, bones, poses, _ = limb
    before = joints(bones, poses)
    figure = solve(method, bones, poses, plus(before[1], offset), limit)
    assert all(math.isfinite(angle) for pose in figure.poses().values() for angle in pose.rotation)
    assert lengths(joints(bones, figure.poses())) == pytest.approx(lengths(before), abs=1e-6)
    for bone in bones if method != "two_bone" else ():
        turn = multiply(inverse(Figure(bones, poses).rotation(bone)), figure.rotation(bone))
        assert math.degrees(2 * math.acos(min(1, abs(turn[3])))) <= limit + 1e-4


HANGING = chain([ZERO, ZERO, (0, -16, 0), (0, -16, 0)])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("y", [-1.999, -1.5, -1, -0.01, 0, 0.5, 1.999])
def test_a_straight_limb_reaches_along_itself(method, y):
    assert solve(method, HANGING, {}, (0, y, 0)).joint("3") == pytest.approx((0, y, 0), abs=0.001)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("way", [(1, 0, 0), (0, 1, 0), (0, -1, 0)])
def test_out_of_reach_it_points_straight_at_the_target(method, way):
    figure = solve(method, HANGING, {}, plus(ZERO, way, 5))
    assert figure.joint("2") + figure.joint("3") == pytest.approx(way + plus(way, way), abs=1e-6)


@pytest.mark.parametrize("method", METHODS[1:])
def test_a_limited_chain_still_meets_what_it_can_reach(method):
    bones = chain([ZERO, ZERO, *[(0, -8, 0)] * 4])
    for bend in [(20, 0, 0), (0, 0, -25), (10, 0, 10)]:
        target = tuple(joints(bones, {name: AT_REST._replace(rotation=bend) for name in "1234"})[-1])
        assert math.dist(solve(method, bones, {}, target, limit=30).joint("5"), target) <= 0.001
    assert math.dist(solve(method, bones, {}, (0, -1.8, 0), limit=60).joint("5"), (0, -1.8, 0)) <= 0.001


def test_a_limb_bends_as_animated_or_else_backwards():
    assert solve("two_bone", HANGING, {}, (0, -1.2, 0)).joint("2") == pytest.approx((0, -0.6, 0.8))
    bent = chain([ZERO, ZERO, (9.6, -12.8, 0), (-9.6, -12.8, 0)])
    assert solve("two_bone", bent, {}, (0, -1.2, 0)).joint("2") == pytest.approx((0.8, -0.6, 0))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("bone", ["0", "1"])
def test_an_unevenly_scaled_limb_meets_its_target(method, bone):
    poses, target = {bone: AT_REST._replace(scale=(1, 1.5, 0.8))}, (0.4, -1.2, -0.7)
    assert joints(HANGING, solve(method, HANGING, poses, target).poses())[-1] == pytest.approx(target, abs=0.001)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [0.0, 1e12])
def test_absurd_scales_give_numbers(method, scale):
    poses = dict.fromkeys(HANGING, AT_REST._replace(scale=(scale,) * 3))
    assert all(map(math.isfinite, solve(method, HANGING, poses, (1, 1, 1)).pose("1").rotation))


def test_a_look_straight_behind_turns_about_y():
    figure = Figure(HANGING, {})
    look_at(figure, "0", (0, 0, 3), 60)
    assert tuple(map(abs, figure.pose("0").rotation)) == pytest.approx((0, 60, 0))
