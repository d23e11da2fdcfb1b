import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from chronos_cli.anim.clips.sample import Transform
from chronos_cli.anim.model import Bone, Cube
from chronos_cli.anim.pose.skeleton import ROTATION, SCALE, Skeleton, rotation_matrices
from chronos_cli.anim.rotations import matrix, quaternion
from support.client_rig import model_of

FIST = Cube((6, 6, 0), (10, 8, 0), origin=(8, 8, 0), rotation=(0, 0, 90), inflate=1)
BONES = [
    Bone("body", None, (0, 16, 0)),
    Bone("arm", "body", (8, 24, 0)),
    Bone("hand", "arm", (8, 8, 0), cubes=(FIST, FIST._replace(visible=False))),
    Bone("tail", "body", (0, 16, 4), (10, 20, 30)),
    Bone("tip", "tail", (3, 16, 12), (0, -45, 5)),
    Bone("pet", None, (32, 0, 0)),
]
SKELETON = Skeleton({bone.name: bone for bone in BONES})
ANGLES = st.tuples(*[st.sampled_from([0, 90, -90, 180, 270]) | st.floats(-720, 720)] * 3)


@pytest.mark.parametrize(
    ("poses", "hand"),
    [
        ({}, [0.5, 0.5, 0]),
        ({"arm": Transform(rotation=(-90, 0, 0))}, [0.5, 1.5, -1]),
        ({"arm": Transform(rotation=(-90, 90, 0))}, [1.5, 1.5, 0]),
        ({"arm": Transform(rotation=(0, 0, 90), scale=(1, 2, 1))}, [2.5, 1.5, 0]),
        ({"body": Transform(position=(16, 8, 4)), "hand": Transform(scale=(0, 0, 0))}, [-0.5, 1, 0.25]),
    ],
)
def test_a_joint_follows_its_parents(poses, hand):
    assert SKELETON.joints(SKELETON.world(SKELETON.pose(poses)))[2] == pytest.approx(hand)


def moved(vector):
    result = np.eye(4)
    result[:3, 3] = np.array(vector) / 16
    return result


def by_definition(poses):
    matrices = {None: np.eye(4)}
    for bone, (rotation, position, scale) in zip(BONES, poses, strict=True):
        turn = np.eye(4)
        turn[:3, :3] = matrix(quaternion(bone.rotation, rotation * [-1, -1, 1]))
        own = moved(bone.pivot + position * [-1, 1, 1]) @ turn @ np.diag([*scale, 1]) @ moved(-np.array(bone.pivot))
        matrices[bone.name] = matrices[bone.parent] @ own
    return [matrices[bone.name] for bone in BONES]


def random_poses(*shape):
    return np.random.default_rng(7).uniform(-1, 1, (*shape, len(BONES), 3, 3)) * [[400], [16], [2]]


def test_one_pose_and_many_give_the_defined_matrices():
    poses = random_poses(5)
    wanted = [by_definition(pose) for pose in poses]
    assert_allclose(SKELETON.matrices(SKELETON.world(poses)), wanted, atol=1e-9)
    assert_allclose(SKELETON.matrices(SKELETON.world(poses[3])), wanted[3], atol=1e-9)


@pytest.mark.parametrize("bone", range(len(BONES)))
def test_an_update_moves_what_hangs_from_the_bone(bone):
    poses = random_poses()
    world = SKELETON.world(poses)
    poses[bone, ROTATION] += 33
    SKELETON.update(world, SKELETON.local(poses), bone)
    assert_allclose(world, SKELETON.world(poses), atol=1e-9)


@pytest.mark.parametrize(
    ("relative_to", "low", "high"), [({}, (21, 23), (27, 27)), ({"rotation": "entity"}, (23, 21), (27, 27))]
)
def test_corners_over_a_whole_clip(relative_to, low, high):
    bones = {"arm": {"rotation": {"0": 0, "1": [0, 0, 90]}}, "hand": {"scale": 1, "relative_to": relative_to}}
    clip = model_of(swing={"bones": {**bones, "other": {"scale": 2}}}).clips["swing"]
    corners = SKELETON.corners(SKELETON.world(SKELETON.sample(clip, [0, 1]))) * 16
    assert list(SKELETON.corner_bones) == [2] * 8
    assert_allclose([corners[0].min(0), corners[0].max(0)], [(7, 5, -1), (11, 11, 1)])
    assert_allclose([corners[1].min(0), corners[1].max(0)], [(*low, -1), (*high, 1)])


@given(ANGLES, ANGLES, st.sampled_from([0, 3]))
def test_angles_give_the_rotation_back_and_are_the_nearest(angles, near, bone):
    def rotation(pose_angles):
        return rotation_matrices(SKELETON.rest[[bone]] + np.array(pose_angles) * [-1, -1, 1])

    found = SKELETON.angles(rotation([angles]), np.array([near]), [bone])
    assert_allclose(rotation(found), rotation([angles]), atol=1e-6)
    assert np.linalg.norm(found - near) <= np.linalg.norm(np.subtract(angles, near)) + 1e-4


def test_angles_over_many_times_keep_their_whole_turns():
    poses = random_poses(4)
    angles = poses[..., ROTATION, :]
    assert_allclose(SKELETON.angles(SKELETON.rotations(poses), angles + 1), angles, atol=1e-6)


@pytest.mark.filterwarnings("error")
def test_absurd_scales_down_a_long_chain_stay_finite():
    chain = Skeleton({str(n): Bone(str(n), str(n - 1) if n else None, (0, n, 0)) for n in range(2000)})
    poses = chain.pose({})
    poses[:, SCALE] = 1e12
    assert np.isfinite(chain.joints(chain.world(poses))).all()


def test_the_paths_of_some_bones_are_their_joints():
    poses, bones = random_poses(5), [4, 0, 2]
    assert_allclose(SKELETON.paths(poses, bones), SKELETON.joints(SKELETON.world(poses))[:, bones], atol=1e-12)
