"""`client/<id>.yml`. In the plugin's dialect, every extended field is empty or at its default."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.pack.records.playback import Fade, Mixer, SequenceClip
from chronos_cli.pack.records.rig import Match, ParameterCurve, RigEntry, Warp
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
    curves: tuple[ParameterCurve, ...]
    sync_group: str | None
    warp: Warp | None
    match: Match | None
    source: Section

    def clip_names(self) -> Iterator[Name]:
        """Each clip that is written in this state, empty names too."""
        owners = [self.source, *(clip.source for clip in self.sequence)]
        if self.mixer:
            owners += [child.source for mixer in self.mixer.with_nested() for child in mixer.children]
        for owner in owners:
            if owner.has("animation"):
                yield Name(owner.text("animation"), owner.value_span("animation"))
        yield from self.match.clips if self.match else ()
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
    default: float | bool | tuple[float, ...]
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
    rig: tuple[RigEntry, ...]
    source: Section

    @property
    def follows_transitions(self) -> bool:
        """Whether transitions pick its state, so that reserved names mean nothing in it."""
        return any(transition.fires for transition in self.transitions)

    @property
    def first_state(self) -> ClientState:
        """Where its initial state is missing, the first one stands in. It must have a state."""
        return self.leaf(self.initial_state) or next(iter(self.states.values()))

    @property
    def has_curves(self) -> bool:
        return any(state.curves for state in self.states.values())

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

    def has_vector(self, name: str) -> bool:
        parameter = self.parameters.get(name)
        return parameter is not None and parameter.type == "vector"
