"""Feet on uneven ground, hips that turn away from the chest, and longer or shorter strides."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chronos_cli.anim.rig.figure import Figure
from chronos_cli.anim.rig.geometry import AHEAD, UP, about, arc, dot, turned
from chronos_cli.anim.rig.ik import two_bone
from chronos_cli.anim.rotations import NO_ROTATION, Quaternion, multiply
from chronos_cli.anim.vectors import Vector, minus, plus, scaled

# Each is three bones, down to the foot.
Legs = Sequence[Sequence[str]]


class Ground(NamedTuple):
    """A floor through the origin that rises `slope` degrees, `towards` that many right of ahead, and steps on it."""

    slope: float = 0
    towards: float = 0
    heights: Mapping[str, float] = {}

    def height(self, foot: str, place: Vector) -> float:
        return dot(place, self._gradient()) + self.heights.get(foot, 0.0)

    def tilt(self) -> Quaternion:
        return arc(UP, minus(UP, self._gradient()))

    def _gradient(self) -> Vector:
        return scaled(_bearing(math.radians(self.towards)), math.tan(math.radians(self.slope)))


def plant_feet(figure: Figure, legs: Legs, hips: str | None, ground: Ground) -> list[Vector]:
    """Gives the target of each foot."""
    places = [figure.joint(leg[-1]) for leg in legs]
    heights = [ground.height(leg[-1], place) for leg, place in zip(legs, places, strict=True)]
    if hips is not None and min(heights, default=0) < 0:
        figure.move(hips, scaled(UP, min(heights)))
    targets = [plus(place, UP, height) for place, height in zip(places, heights, strict=True)]
    _step_to(figure, legs, targets, ground.tilt())
    return targets


def scale_stride(figure: Figure, legs: Legs, hips: str, scale: float) -> list[Vector]:
    """Gives the target of each foot."""
    ahead, centre = _bearing(figure.heading), figure.joint(hips)
    places = [figure.joint(leg[-1]) for leg in legs]
    targets = [plus(place, ahead, dot(minus(place, centre), ahead) * (scale - 1)) for place in places]
    _step_to(figure, legs, targets, NO_ROTATION)
    return targets


def orient(figure: Figure, hips: str, spine: Sequence[str], degrees: float, weight: float) -> None:
    angle = math.radians(math.remainder(degrees, 360))
    figure.heading += angle * weight
    for bone, turn in ((hips, -angle), *((bone, angle / len(spine)) for bone in spine)):
        figure.face(bone, multiply(about(UP, turn), figure.facing(bone)))


def _step_to(figure: Figure, legs: Legs, targets: Sequence[Vector], tilt: Quaternion) -> None:
    """A foot does not turn with its leg, and a straight knee bends forwards."""
    for leg, target in zip(legs, targets, strict=True):
        facing = figure.facing(leg[-1])
        two_bone(figure, leg, target, straight_bends=_bearing(figure.heading))
        figure.face(leg[-1], multiply(tilt, facing))


def _bearing(radians: float) -> Vector:
    """The level direction this far right of ahead."""
    return turned(about(UP, -radians), AHEAD)
