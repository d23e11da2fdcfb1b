"""`client/<id>.yml`. In the plugin's dialect, every extended field is empty or at its default."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.pack.records.playback import Fade, Mixer, SequenceClip, read_fade, read_mixer, read_sequence
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section

ANY_STATE = "*"


class ClientState(NamedTuple):
    """`groups` are the groups around it, outermost first."""

    name: str
    animation: str
    speed: float
    weight: float
    in_tick: int
    out_tick: int
    in_clips: Mapping[str, str]
    to_clips: Mapping[str, str]
    exclusive: bool
    move_limit: float
    locks: frozenset[str]
    on_start: Script | None
    on_end: Script | None
    groups: tuple[str, ...]
    mixer: Mixer | None
    sequence: tuple[SequenceClip, ...]
    fade: Fade | None
    events: Mapping[str, float]
    source: Section

    def clip_names(self) -> Iterator[Name]:
        """Each clip that is written in this state, empty names too."""
        owners = [self.source, *(clip.source for clip in self.sequence)]
        if self.mixer:
            owners += [child.source for mixer in self.mixer.with_nested() for child in mixer.children]
        for owner in owners:
            if owner.has("animation"):
                yield Name(owner.text("animation"), owner.value_span("animation"))
        for key, clips in (("in", self.in_clips), ("to", self.to_clips)):
            for other, clip in clips.items():
                yield Name(clip, self.source.section(key).value_span(other))


class Group(NamedTuple):
    name: str
    initial_state: str | None
    groups: tuple[str, ...]
    source: Section


class Transition(NamedTuple):
    origin: str | None
    target: str | None
    when: Script | None
    exit_time: float | None
    fade: Fade | None
    start: float
    source: Section

    @property
    def fires(self) -> bool:
        return self.when is not None or self.exit_time is not None


class Layer(NamedTuple):
    """Without a `mask`, the layer reaches every bone."""

    blend: str
    weight: float
    mask: Mapping[Name, float] | None
    root_motion: float


class Parameter(NamedTuple):
    name: str
    type: str
    default: float | bool
    smooth: float
    source: Section


class SubController(NamedTuple):
    """`states` holds the leaves, in the order written. `repeated` are later uses of a name inside groups."""

    name: str
    initial_state: str | None
    states: Registry[ClientState]
    groups: dict[str, Group]
    repeated: list[Name]
    parameters: Registry[Parameter]
    transitions: tuple[Transition, ...]
    layer: Layer
    source: Section

    @property
    def follows_transitions(self) -> bool:
        """Whether transitions pick its state, so that reserved names mean nothing in it."""
        return any(transition.fires for transition in self.transitions)

    def lacks(self, name: str) -> bool:
        return name not in self.groups and self.states.lacks(name)

    def leaf(self, name: str | None) -> ClientState | None:
        """The state of this name; for a group, the one that it starts in."""
        for _ in self.groups:
            if name is not None and name in self.groups:
                name = self.groups[name].initial_state
        return None if name is None else self.states.get(name)


class Client(NamedTuple):
    """The first of `subs` is the main one."""

    id: str
    subs: Registry[SubController]
    source: Section

    @property
    def secondary(self) -> list[SubController]:
        main = next(iter(self.source.node), None)
        return [sub for sub in self.subs.values() if sub.name != main]

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: parameter for sub in self.subs.values() for name, parameter in sub.parameters.items()}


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
        source=state,
    )


def _clips(clips: Section) -> dict[str, str]:
    return {other: clips.text(other) for other in clips.written()}


def _parameter(name: str, parameter: Section) -> Parameter:
    kind = parameter.text("type")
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
