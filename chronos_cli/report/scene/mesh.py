"""A model's cubes as textured faces, laid out as Blockbench lays them."""

import math
from typing import NamedTuple

import numpy as np

from chronos_cli.anim.model import Cube, Model
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK
from chronos_cli.anim.pose.skeleton import Array, rotation_matrices
from chronos_cli.anim.surfaces import SIDES, Face, Surfaces, Texture
from chronos_cli.anim.vectors import ZERO, Vector

# Clockwise from the top left, seen from outside. The bits are x, y and z: 0 for the cube's start and 1 for its end.
_CORNERS = {
    "north": [0b110, 0b010, 0b000, 0b100],
    "east": [0b111, 0b110, 0b100, 0b101],
    "south": [0b011, 0b111, 0b101, 0b001],
    "west": [0b010, 0b011, 0b001, 0b000],
    "up": [0b010, 0b110, 0b111, 0b011],
    "down": [0b001, 0b101, 0b100, 0b000],
}
_AT_END = np.array([[corner >> bit & 1 for bit in (2, 1, 0)] for corner in range(8)], dtype=bool)
_PLAIN_FACES = tuple(Face(side, (0, 0, 0, 0)) for side in SIDES)
# A plain face has these UVs, by which the page draws its edges.
_WHOLE_FACE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
# In UV units. It keeps the pixels next to a face from showing along its edges.
_MARGIN = 1 / 64


class Part(NamedTuple):
    """The faces of one bone that have one texture, or none. The bone after the last has the loose cubes.

    `faces` is (face, corner, 5): x, y and z from the bone's pivot, in blocks, and u and v from 0 to 1.
    """

    bone: int
    texture: int | None
    faces: Array


def mesh_of(model: Model, surfaces: Surfaces) -> list[Part]:
    owners: list[tuple[str | None, Vector, tuple[Cube, ...]]]
    owners = [*((name, bone.pivot, bone.cubes) for name, bone in model.bones.items()), (None, ZERO, model.loose_cubes)]
    pictured = {number: texture for number, texture in enumerate(surfaces.textures) if texture.picture}
    parts: dict[tuple[int, int | None], list[Array]] = {}
    for bone, (name, pivot, cubes) in enumerate(owners):
        for cube, faces in zip(cubes, surfaces.faces.get(name) or [_PLAIN_FACES] * len(cubes), strict=True):
            corners = (_corners(cube) - pivot) / UNITS_PER_BLOCK
            for face in faces if cube.visible else ():
                texture = face.texture if face.texture in pictured else None
                uvs = _WHOLE_FACE if texture is None else _uvs(face, pictured[texture])
                parts.setdefault((bone, texture), []).append(np.hstack([corners[_CORNERS[face.side]], uvs]))
    return [Part(bone, texture, np.array(faces)) for (bone, texture), faces in parts.items()]


def _corners(cube: Cube) -> Array:
    box = np.where(_AT_END, np.add(cube.end, cube.inflate), np.subtract(cube.start, cube.inflate))
    turned: Array = (box - cube.origin) @ rotation_matrices(np.array(cube.rotation, dtype=np.float64)).T + cube.origin
    return turned


def _uvs(face: Face, texture: Texture) -> Array:
    (left, right), (top, bottom) = _narrowed(*face.uv[::2]), _narrowed(*face.uv[1::2])
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    width, height = texture.uv_size
    uvs: Array = np.roll(corners, face.rotation // 90, axis=0) / (width, height * _frames(texture))
    return uvs


def _narrowed(start: float, end: float) -> tuple[float, float]:
    margin = math.copysign(min(_MARGIN, abs(end - start) / 2), end - start)
    return start + margin, end - margin


def _frames(texture: Texture) -> float:
    """A picture that is taller than its UV space is an animation, of which the first frame is drawn."""
    (width, height), picture = texture.uv_size, texture.picture
    tallness = width / height * picture.height / picture.width if picture and picture.width else 1
    return max(1.0, float(np.ceil(tallness - 0.05)))
