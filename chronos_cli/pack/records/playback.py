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


def read_fade(owner: Section) -> Fade | None:
    if not owner.has("fade"):
        return None
    fade = owner.section("fade")
    return Fade(fade.text("mode"), fade.optional_number("length"), fade.text("easing"))


def read_mixer(owner: Section) -> Mixer | None:
    if not owner.has("mixer"):
        return None
    mixer = owner.section("mixer")
    kind = mixer.text("type")
    return Mixer(
        type=kind,
        parameters=() if kind == "manual" else mixer.names("parameter" if kind == "linear" else "parameters"),
        children=tuple(map(_child, mixer.sections("children"))),
        sync=mixer.flag("sync"),
        extrapolate_speed=mixer.flag("extrapolate_speed"),
        source=mixer,
    )


def read_sequence(state: Section) -> tuple[SequenceClip, ...]:
    return tuple(
        SequenceClip(clip.text("animation"), clip.number("speed"), clip.integer("inTick"), clip)
        for clip in state.sections("sequence")
    )


def _child(child: Section) -> MixerChild:
    weight = child.name("weight") if isinstance(child.value("weight"), str) else child.optional_number("weight")
    return MixerChild(
        child.text("animation"), read_mixer(child), child.numbers("at"), weight, child.number("speed"), child
    )
