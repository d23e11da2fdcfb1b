"""Reads a client state's mixer, sequence and fade."""

from chronos_cli.pack.records.playback import Fade, Mixer, MixerChild, SequenceClip
from chronos_cli.pack.schema.section import Section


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
