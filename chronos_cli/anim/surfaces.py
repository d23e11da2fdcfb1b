"""What a model's cubes are painted with."""

from collections.abc import Mapping
from typing import NamedTuple

# North is -z, where the model faces, and east is +x.
SIDES = ("north", "east", "south", "west", "up", "down")


class Picture(NamedTuple):
    """A whole PNG file, and its size in pixels."""

    png: bytes
    width: int
    height: int


class Texture(NamedTuple):
    """UVs run from 0 to `uv_size` across the picture. `picture` is None if the model's file does not hold it."""

    name: str
    uv_size: tuple[float, float]
    picture: Picture | None


class Face(NamedTuple):
    """One side of a cube. `texture` is a position in `Surfaces.textures`, or None for a plain face.

    `uv` is u and v at the face's top left, then at its bottom right, seen from outside. The top of `up` is north, and
    that of `down` is south. `rotation` then turns the picture clockwise, in degrees.
    """

    side: str
    uv: tuple[float, float, float, float]
    rotation: int = 0
    texture: int | None = None


class Surfaces(NamedTuple):
    """`faces[bone][n]` are the faces that are drawn of that bone's nth cube. The loose cubes' are under None."""

    textures: tuple[Texture, ...]
    faces: Mapping[str | None, tuple[tuple[Face, ...], ...]]


def no_surfaces() -> Surfaces:
    return Surfaces((), {})
