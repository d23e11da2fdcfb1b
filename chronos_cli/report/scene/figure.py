"""A model as pages/shared/model.js takes it, and the matrices that pose it. Lengths are in blocks."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any

import numpy as np

from chronos_cli.anim.model import Model
from chronos_cli.anim.pose.skeleton import Array, Skeleton
from chronos_cli.report.scene.framing import body_of
from chronos_cli.report.scene.mesh import Part, mesh_of
from chronos_cli.report.scene.packing import packed
from chronos_cli.report.terminal import safe

MATRIX_STEPS = 2**12
_VERTEX_STEPS = 2**16
_FARTHEST = 1e5
_CHANNELS = ("rotation", "position", "scale")


def model_drawing(model: Model) -> dict[str, Any]:
    """All that a page needs of a model, once. A texture that is not a PNG raises `ModelError`."""
    skeleton, surfaces = Skeleton(model.bones), model.surfaces()
    parts = mesh_of(model, surfaces)
    rest = bone_matrices(skeleton, skeleton.pose({}))
    used = {part.texture for part in parts}
    return {
        "bones": list(map(safe, skeleton.names)),
        "parents": skeleton.parents,
        "rest": rest.round(5).ravel().tolist(),
        "body": body_of(parts, rest),
        "parts": [{"bone": part.bone, "texture": part.texture, "faces": len(part.faces)} for part in parts],
        "faces": packed(_all_faces(parts), _VERTEX_STEPS),
        "pictures": [
            b64encode(texture.picture.png).decode() if texture.picture and number in used else None
            for number, texture in enumerate(surfaces.textures)
        ],
    }


def frame_matrices(skeleton: Skeleton, pose: Mapping[str, Any]) -> list[float]:
    """A figure's `matrices`, from the `pose` of a frame that has every bone."""
    numbers = np.array([[pose[bone][channel] for channel in _CHANNELS] for bone in skeleton.names], dtype=np.float64)
    matrices: list[float] = bone_matrices(skeleton, numbers.reshape(-1, 3, 3)).round(4).ravel().tolist()
    return matrices


def bone_matrices(skeleton: Skeleton, poses: Array) -> Array:
    """(…, bone, 3, 3) → (…, bone + 1, 4, 3): each bone's x, y and z axes and its pivot, in the model's space.

    The last never moves. It carries the cubes that are in no bone.
    """
    world = skeleton.world(poses)
    still = np.broadcast_to(np.eye(4), (*world.shape[:-3], 1, 4, 4))
    columns = np.concatenate([world, still], axis=-3)[..., :3, :].swapaxes(-1, -2)
    bounded: Array = np.clip(np.nan_to_num(columns), -_FARTHEST, _FARTHEST)
    return bounded


def _all_faces(parts: list[Part]) -> Array:
    return np.concatenate([np.empty((0, 4, 5)), *(part.faces for part in parts)])
