"""Reads `client/<id>.yml`."""

from chronos_cli.pack.parse.playback import read_fade, read_mixer, read_sequence
from chronos_cli.pack.parse.rig import read_curves, read_match, read_rig, read_warp
from chronos_cli.pack.records.client import (
    Client,
    ClientState,
    Group,
    Layer,
    Parameter,
    SubController,
    Transition,
)
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section


def read_client(client_id: str, top: Section) -> Client:
    return Client(client_id, top.registry(_sub_controller), top)


def _sub_controller(name: str, section: Section) -> SubController:
    sub = SubController(
        name=name,
        initial_state=section.optional_text("initial_state"),
        states=Registry(),
        groups={},
        repeated=[],
        parameters=section.section("parameters").registry(_parameter),
        transitions=tuple(map(_transition, section.sections("transitions"))),
        layer=_layer(section.section("layer")),
        rig=read_rig(section),
        source=section,
    )
    _gather_states(sub, section, ())
    return sub


def _gather_states(sub: SubController, owner: Section, groups: tuple[str, ...]) -> None:
    written = owner.section("states").registry(lambda _, section: section)
    sub.states.complete &= written.complete
    sub.states.unreadable |= written.unreadable
    for name, section in written.items():
        if name in sub.states or name in sub.groups:
            sub.repeated.append(Name(name, section.span))
        elif section.has("states"):
            sub.groups[name] = Group(name, section.optional_text("initial_state"), groups, section)
            _gather_states(sub, section, (*groups, name))
        else:
            sub.states[name] = _state(name, section, groups)


def _state(name: str, state: Section, groups: tuple[str, ...]) -> ClientState:
    lock, events = state.section("clientLock"), state.section("events")
    return ClientState(
        name=name,
        animation=state.text("animation"),
        speed=state.number("speed"),
        weight=state.number("weight"),
        in_tick=state.integer("inTick"),
        out_tick=state.integer("outTick"),
        in_clips=_clips(state.section("in")),
        to_clips=_clips(state.section("to")),
        exclusive=state.flag("exclusive"),
        move_limit=state.number("moveLimit"),
        locks=frozenset(lock.texts("input") + lock.texts("action")),
        on_start=state.script("onStart"),
        on_end=state.script("onEnd"),
        groups=groups,
        mixer=read_mixer(state),
        sequence=read_sequence(state),
        fade=read_fade(state),
        events={event: events.number(event) for event in events.written()},
        curves=read_curves(state),
        sync_group=state.optional_text("sync_group"),
        warp=read_warp(state),
        match=read_match(state),
        source=state,
    )


def _clips(clips: Section) -> dict[str, str]:
    return {other: clips.text(other) for other in clips.written()}


def _parameter(name: str, parameter: Section) -> Parameter:
    kind = parameter.text("type")
    if kind == "vector":
        return Parameter(name, kind, parameter.numbers("default") or (0, 0, 0), parameter.number("smooth"), parameter)
    default = parameter.number("default") if kind == "float" else parameter.flag("default")
    return Parameter(name, kind, default, parameter.number("smooth"), parameter)


def _transition(transition: Section) -> Transition:
    return Transition(
        origin=transition.optional_text("from"),
        target=transition.optional_text("to"),
        when=transition.script("when"),
        exit_time=transition.optional_number("exit_time"),
        fade=read_fade(transition),
        start=transition.number("start"),
        source=transition,
    )


def _layer(layer: Section) -> Layer:
    mask: dict[Name, float] | None = None
    if isinstance(layer.value("mask"), dict):
        weights = layer.section("mask")
        mask = {Name(bone, weights.key_span(bone)): weights.number(bone) for bone in weights.written()}
    elif layer.has("mask"):
        mask = dict.fromkeys(layer.names("mask"), 1)
    return Layer(layer.text("blend"), layer.number("weight"), mask, layer.number("root_motion"))
