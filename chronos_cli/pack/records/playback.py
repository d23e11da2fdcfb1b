"""What the extended dialect lets a client state play, and how it fades in."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.pack.schema.section import Name, Section


class Fade(NamedTuple):
    mode: str
    length: float | None
    easing: str


class MixerChild(NamedTuple):
    """`at` has one number in a linear mixer and two in a flat one. `weight` is a number or a parameter."""

    animation: str
    mixer: "Mixer | None"
    at: tuple[float, ...]
    weight: float | Name | None
    speed: float
    source: Section


class Mixer(NamedTuple):
    type: str
    parameters: tuple[Name, ...]
    children: tuple[MixerChild, ...]
    sync: bool
    extrapolate_speed: bool
    source: Section

    def with_nested(self) -> Iterator["Mixer"]:
        yield self
        for child in self.children:
            if child.mixer:
                yield from child.mixer.with_nested()


class SequenceClip(NamedTuple):
    animation: str
    speed: float
    in_tick: int
    source: Section
