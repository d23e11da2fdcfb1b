"""Bones that lag and settle. Each points at a mass, which a damped spring pulls to where the bone's end would be."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chronos_cli.anim.model import Bone
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK
from chronos_cli.anim.rig.figure import Figure
from chronos_cli.anim.rig.geometry import direction, dot
from chronos_cli.anim.vectors import ZERO, Vector, minus, plus, scaled

# In lengths of the bone a second. With no damping, a shake at the spring's own frequency would add speed for ever.
_FASTEST = 40
_CRITICAL = 1e-6


class Mass(NamedTuple):
    place: Vector
    velocity: Vector


class Strand(NamedTuple):
    """A bone, and its far end in its own space."""

    bone: str
    end: Vector


def strands(bones: Mapping[str, Bone], names: Sequence[str]) -> list[Strand]:
    """Parents first. A bone ends at a child, else across its cubes, else as far on as it is from its parent."""
    found = []
    for bone in (bone for bone in bones.values() if bone.name in names):
        children = sorted((it for it in bones.values() if it.parent == bone.name), key=lambda it: it.name not in names)
        ends = [minus(child.pivot, bone.pivot) for child in children]
        ends += [plus(plus(cube.start, cube.end), bone.pivot, -2) for cube in bone.cubes]
        ends.append(minus(bone.pivot, ZERO if bone.parent is None else bones[bone.parent].pivot))
        found.append(Strand(bone.name, scaled(next(filter(direction, ends), ZERO), 1 / UNITS_PER_BLOCK)))
    return found


def swing(
    figure: Figure, strand: Strand, mass: Mass | None, frequency: float, damping: float, seconds: float, shift: Vector
) -> Mass:
    """Moves the mass on by `seconds`; a new one starts at rest. `shift` leads from model space to the mass's."""
    space = figure.space(strand.bone)
    end = space.point_out(strand.end)
    pivot, goal = plus(space.origin, shift), plus(end, shift)
    if mass is None:
        return Mass(goal, ZERO)
    offset, (a, b, c, d) = minus(mass.place, goal), _response(math.tau * frequency, damping, seconds)
    place = plus(plus(goal, offset, a), mass.velocity, b)
    velocity = plus(scaled(offset, c), mass.velocity, d)
    along, length = direction(minus(place, pivot)), math.dist(pivot, goal)
    if along is None:
        return Mass(goal, ZERO)
    figure.aim(strand.bone, end, plus(space.origin, along))
    velocity = plus(velocity, along, -dot(velocity, along))
    speed, fastest = math.hypot(*velocity), length * _FASTEST
    return Mass(plus(pivot, along, length), scaled(velocity, fastest / speed) if speed > fastest else velocity)


def _response(omega: float, damping: float, seconds: float) -> tuple[float, float, float, float]:
    """The matrix that moves (offset, velocity) on. It is the exact solution, so no step is too long for it."""
    decay, root = damping * omega, omega * math.sqrt(abs(1 - damping * damping))
    if root < _CRITICAL:
        even = math.exp(-decay * seconds)
        odd = even * seconds
    elif damping < 1:
        fade = math.exp(-decay * seconds)
        even, odd = fade * math.cos(root * seconds), fade * math.sin(root * seconds) / root
    else:
        slow, fast = math.exp(-omega * omega / (decay + root) * seconds), math.exp(-(decay + root) * seconds)
        even, odd = (slow + fast) / 2, (slow - fast) / (2 * root)
    return even + decay * odd, odd, -omega * omega * odd, even - decay * odd
