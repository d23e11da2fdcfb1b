import numpy as np
import pytest

from chronos_cli.anim.model import Bone, Cube, Model
from chronos_cli.anim.pose.skeleton import Skeleton
from chronos_cli.anim.surfaces import SIDES, Face, Picture, Surfaces, Texture
from chronos_cli.report.scene.figure import frame_matrices, model_drawing
from chronos_cli.report.scene.packing import packed
from chronos_cli.report.scene.plain_figure import PLAIN_FIGURE
from support.packing import table_of

BLOCK = Cube((0, 0, 0), (16, 16, 16))
PICTURE = Picture(b"png", 128, 64)


def drawn(*faces, cube=BLOCK, picture=PICTURE):
    """The corners of the faces, in a UV space of 32 by 16."""
    surfaces = Surfaces((Texture("skin", (32, 16), picture),), {None: (faces,)})
    drawing = model_drawing(Model("m", {}, {}, True, (cube,), lambda: surfaces))
    return drawing, table_of(drawing["faces"]).reshape(-1, 4, 5)


@pytest.mark.parametrize(
    ("side", "top_left", "top_right"),
    [
        ("north", [1, 1, 0], [0, 1, 0]),
        ("east", [1, 1, 1], [1, 1, 0]),
        ("south", [0, 1, 1], [1, 1, 1]),
        ("west", [0, 1, 0], [0, 1, 1]),
        ("up", [0, 1, 0], [1, 1, 0]),
        ("down", [0, 0, 1], [1, 0, 1]),
    ],
)
def test_a_picture_lies_on_each_side_as_in_blockbench(side, top_left, top_right):
    _, [face] = drawn(Face(side, (8, 4, 16, 16), 0, 0))
    assert face[:2, :3].tolist() == [top_left, top_right]
    assert face[:, 3:] == pytest.approx(np.array([[0.25, 0.25], [0.5, 0.25], [0.5, 1], [0.25, 1]]), abs=0.002)
    outward = face[:, :3].mean(axis=0) - 0.5
    assert np.cross(face[2, :3] - face[0, :3], face[1, :3] - face[0, :3]) == pytest.approx(2 * outward)


def test_a_quarter_turn_brings_the_bottom_left_to_the_top_left():
    _, [face] = drawn(Face("north", (0, 0, 32, 16), 90, 0))
    assert face[0, 3:] == pytest.approx([0, 1], abs=0.002)


def test_an_animated_texture_shows_its_first_frame():
    _, [face] = drawn(Face("north", (0, 0, 32, 16), 0, 0), picture=Picture(b"png", 32, 64))
    assert face[2, 3:] == pytest.approx([1, 0.25], abs=0.002)


def test_a_face_is_plain_without_a_texture_or_its_picture():
    drawing, _ = drawn(Face("up", (0, 0, 1, 1)), Face("down", (0, 0, 1, 1), 0, 0), picture=None)
    assert (drawing["parts"], drawing["pictures"]) == ([{"bone": 0, "texture": None, "faces": 2}], [None])


def test_a_hidden_cube_is_not_drawn():
    drawing, _ = drawn(*(Face(side, (0, 0, 1, 1), 0, 0) for side in SIDES), cube=BLOCK._replace(visible=False))
    assert (drawing["parts"], drawing["body"], drawing["pictures"]) == ([], None, [None])


def test_posed_faces_end_at_the_skeleton_s_corners():
    cube = Cube((4, 12, -1), (6, 24, 1), (5, 20, 0), (10, 20, 30), 0.5)
    bones = {"body": Bone("body", None, (0, 3, 0), (0, 40, 0)), "arm": Bone("arm", "body", (5, 24, 0), cubes=(cube,))}
    skeleton, channels = Skeleton(bones), {"rotation": [-90, 15, 5], "position": [1, 2, 3], "scale": [1, 2, 1]}
    arm = np.reshape(frame_matrices(skeleton, dict.fromkeys(bones, channels)), (3, 4, 3))[1]
    faces = table_of(model_drawing(Model("m", {}, bones, True, ()))["faces"]).reshape(-1, 5)
    corners = skeleton.corners(skeleton.world(np.array([list(channels.values())] * 2, dtype=float)))
    gaps = np.linalg.norm((faces[:, :3] @ arm[:3] + arm[3])[:, None] - corners, axis=-1)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.001


def test_the_plain_figure_is_as_tall_as_a_player():
    assert model_drawing(PLAIN_FIGURE)["body"]["size"][1] == 1.8


def test_packing_keeps_numbers_to_a_step_and_bounds_the_absurd():
    table = [[0.123, -5], [np.inf, np.nan], [-1e30, 7.777]]
    assert table_of(packed(table, 100)).tolist() == [[0.12, -5], [2**29 / 100, 0], [-(2**29) / 100, 7.78]]
