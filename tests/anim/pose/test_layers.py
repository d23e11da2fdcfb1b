import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import Bone
from chronos_cli.anim.pose.layers import PoseLayer, WeightedClip, pose, root_displacement

ANIMATIONS = {
    "walk": {"loop": True, "bones": {"arm": {"rotation": 10, "scale": 2, "position": {"0": 0, "1": [0, 0, 32]}}}},
    "wave": {"bones": {"arm": {"rotation": 50}}},
    "grow": {"bones": {"arm": {"rotation": 4, "scale": 3}}},
    "empty": {},
}
CLIPS = read_model(json.dumps({"animations": ANIMATIONS}).encode(), "m.animation.json").clips
SKELETON = {"body": Bone("body"), "chest": Bone("chest", "body"), "arm": Bone("arm", "chest")}


def play(name, blend=1.0, weight=1.0):
    return WeightedClip(CLIPS[name], 1.25, 0.75, blend, weight)


WALK = PoseLayer([play("walk")])


@pytest.mark.parametrize(
    ("above", "rotation", "scale", "shares"),
    [
        (PoseLayer([play("empty", weight=-1)]), 10, 2, {"walk": 1}),
        (PoseLayer([play("wave", weight=3)]), 40, 1.25, {"walk": 0.25, "wave": 0.75}),
        (PoseLayer([play("wave", 0.1, -1)]), 50, 1, {"wave": 1}),
        (PoseLayer([play("wave", 0, -1)]), 10, 2, {"walk": 1}),
        (PoseLayer([play("wave")], "override", mask={"body": 1, "chest": 0.5}), 30, 1.5, {"walk": 0.5, "wave": 0.5}),
        (PoseLayer([play("wave")], "override", mask={"leg": 1}), 10, 2, {"walk": 1}),
        (PoseLayer([play("empty", 0.75), play("wave", 0.25)], "override"), 20, 1.75, {"walk": 0.75, "wave": 0.25}),
        (PoseLayer([play("grow")], "additive", 0.5), 12, 4, {"walk": 1, "grow": 0.5}),
    ],
)
def test_a_layer_over_a_walk(above, rotation, scale, shares):
    arm = pose([WALK, above], SKELETON, ["arm"])["arm"]
    assert (arm.rotation[0], arm.scale[0]) == pytest.approx((rotation, scale))
    assert arm.shares == pytest.approx(shares)


def test_a_bone_that_nothing_moves_is_at_rest():
    assert pose([WALK], SKELETON, ["body"]) == {"body": ((0, 0, 0), (0, 0, 0), (1, 1, 1), {})}


def test_root_motion_is_in_blocks_and_follows_the_shares():
    assert root_displacement([WALK], SKELETON, "arm") == (0, 0, 1)
    assert root_displacement([WALK._replace(root_motion=0.5), PoseLayer([play("wave")])], SKELETON, "arm") == (
        0,
        0,
        0.25,
    )


playings = st.builds(play, st.sampled_from(list(CLIPS)), st.floats(0, 1), st.sampled_from([-1, 0, 0.5, 1, 7]))


@given(st.lists(st.lists(playings, max_size=3).map(PoseLayer), max_size=4))
def test_mixed_shares_sum_to_one_in_any_order(layers):
    forward, backward = (pose(order, SKELETON, ["arm"])["arm"] for order in ([WALK, *layers], [*layers[::-1], WALK]))
    assert sum(forward.shares.values()) == pytest.approx(1)
    assert forward.rotation == pytest.approx(backward.rotation)
