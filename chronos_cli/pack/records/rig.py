"""What the extended dialect does to a pose beyond playing clips: the rig, warping and matching."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.pack.schema.section import Name, Section

# A name here is a parameter or a fact.
Number = float | Name
# A name here is a vector parameter, or else a bone.
Point = tuple[Number, ...] | Name


class RigEntry(NamedTuple):
    """`bones`, `numbers` and `points` hold those keys of its type that have a value. `states` None means any."""

    type: str
    states: tuple[Name, ...] | None
    bones: Mapping[str, tuple[Name, ...]]
    numbers: Mapping[str, Number]
    points: Mapping[str, Point]
    axis: str
    source: Section

    def bone_names(self) -> Iterator[Name]:
        return (name for names in self.bones.values() for name in names)


class Warp(NamedTuple):
    to: Point
    start: Number
    end: Number
    source: Section


class Match(NamedTuple):
    """`weights` are those of position, velocity and trajectory."""

    clips: tuple[Name, ...]
    root: Name
    bones: tuple[Name, ...]
    velocity: tuple[Number, ...]
    every: float
    in_tick: int
    weights: tuple[float, ...]
    source: Section


class ParameterCurve(NamedTuple):
    """`fractions` of a clip, rising, and the value at each."""

    parameter: Name
    fractions: tuple[float, ...]
    values: tuple[float, ...]
