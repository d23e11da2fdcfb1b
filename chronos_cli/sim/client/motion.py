"""The clocks of what a state plays: one clip, or a tree of mixers with clips for leaves."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from chronos_cli.anim.clips.sample import clock_step
from chronos_cli.anim.pose import mixers
from chronos_cli.pack.records.playback import Mixer, MixerChild
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.client.clips import ClipLibrary, StateClip
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.wearer import Wearer, tell_unknown_molang
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed, Shared

_FLAT_MIXERS = {"cartesian": mixers.cartesian, "directional": mixers.directional, "nearest": mixers.nearest}
_TIE = 1e-9
_SLOWEST = 1e-9

Motion: TypeAlias = "Leaf | Mix"


@stateful
class Leaf:
    """One clip. Its times are unwrapped seconds: now, a tick ago, and when its state was entered."""

    state_clip: StateClip
    length: Fixed[float]
    time: float
    previous: float
    entered: float
    _lived: float
    _anchor: float
    _step: float
    _steps: int

    def __init__(self, state_clip: StateClip) -> None:
        self.state_clip = state_clip
        self.length = state_clip.clip.length
        self._step = 0.0
        self.seek(0.0)

    def seek(self, time: float) -> None:
        self.time = self.previous = self.entered = self._anchor = self._lived = time
        self._steps = 0

    def steer(self, parameters: Parameters) -> None:
        """A clip follows no parameter."""

    def advance(self, seconds: float, actor: Wearer) -> None:
        if self.state_clip.clip.controls.time_update:
            unknown: set[str] = set()
            self._lived += seconds
            seconds = clock_step(self.state_clip.clip, self.time, self._lived, seconds, unknown)
            tell_unknown_molang(actor, unknown)
        self.run_on(seconds, 1)

    def run_on(self, seconds: float, ticks: int) -> None:
        # Equal steps are multiplied, not added up, so that an hour of rounding never makes an event late.
        if seconds != self._step:
            self._anchor, self._step, self._steps = self.time, seconds, 0
        self._steps += ticks
        self.previous = self._anchor + (self._steps - 1) * seconds
        self.time = self._anchor + self._steps * seconds

    def leaves(self) -> Sequence[tuple["Leaf", float]]:
        return ((self, 1.0),)

    def lead(self) -> "Leaf":
        return self


@stateful
class Mix:
    """`length` is the seconds that one cycle takes at the present weights."""

    length: float
    _mixer: Shared[Mixer]
    _children: list[Motion]
    _inputs: Sequence[float] | None
    _weights: Sequence[float]
    _speeds: Sequence[float]

    def __init__(self, mixer: Mixer, children: list[Motion]) -> None:
        self._mixer = mixer
        self._children = children
        self._inputs = None
        self._weights = []
        self._speeds = []
        self.length = 0.0

    def steer(self, parameters: Parameters) -> None:
        inputs = _inputs(self._mixer, parameters)
        if inputs != self._inputs:
            self._inputs = inputs
            self._weights, boost = _weigh(self._mixer, inputs)
            self._speeds = [
                max(_SLOWEST, child.speed * (boost if weight else 1))
                for child, weight in zip(self._mixer.children, self._weights, strict=True)
            ]
        self.length = 0.0
        for child, weight, speed in zip(self._children, self._weights, self._speeds, strict=True):
            child.steer(parameters)
            self.length += weight * child.length / speed

    def advance(self, seconds: float, actor: Wearer) -> None:
        in_step = self._mixer.sync and self.length > _TIE
        for child, speed in zip(self._children, self._speeds, strict=True):
            child.advance(seconds / self.length * child.length if in_step and child.length else seconds * speed, actor)

    def leaves(self) -> Sequence[tuple[Leaf, float]]:
        return [
            (leaf, weight * inner)
            for child, weight in zip(self._children, self._weights, strict=True)
            for leaf, inner in child.leaves()
        ]

    def lead(self) -> Leaf:
        """The heaviest leaf; the first on a tie."""
        leaves = self.leaves()
        most = max(weight for _, weight in leaves)
        return next(leaf for leaf, weight in leaves if weight >= most - _TIE)


def build_mix(
    mixer: Mixer, library: ClipLibrary, named: Mapping[str, float], parameters: Parameters, actor: Wearer
) -> Motion:
    def build(mixer: Mixer) -> Motion:
        children = [
            build(child.mixer) if child.mixer else Leaf(library.state_clip(child.animation, named))
            for child in mixer.children
        ]
        return Mix(mixer, children) if children else Leaf(library.state_clip("", named))

    motion = build(mixer)
    motion.steer(parameters)
    state_clip = [leaf.state_clip for leaf, _ in motion.leaves()]
    # Where every length is unknown they are all alike, and keeping step changes nothing.
    if any(each.sync for each in mixer.with_nested()) and any(each.known for each in state_clip):
        for each in state_clip:
            each.needed_length(actor)
    return motion


def _inputs(mixer: Mixer, parameters: Parameters) -> list[float]:
    if mixer.type == "manual":
        weights = [child.weight for child in mixer.children]
        return [parameters.number(weight.text) if isinstance(weight, Name) else weight or 0.0 for weight in weights]
    return [parameters.number(name.text) for name in mixer.parameters]


def _weigh(mixer: Mixer, inputs: Sequence[float]) -> tuple[list[float], float]:
    """The children's weights, and how much faster those that have any play."""
    if mixer.type == "linear":
        places, value = [_place(child)[0] for child in mixer.children], _point(inputs)[0]
        return mixers.linear(places, value), mixers.extrapolated_speed(places, value) if mixer.extrapolate_speed else 1
    if mixer.type in _FLAT_MIXERS:
        return _FLAT_MIXERS[mixer.type]([_place(child) for child in mixer.children], _point(inputs)), 1
    return mixers.manual(inputs if mixer.type == "manual" else [0.0] * len(mixer.children)), 1


def _place(child: MixerChild) -> mixers.Point:
    return _point(child.at)


def _point(numbers: Sequence[float]) -> mixers.Point:
    """What a faulty mixer leaves out reads as 0."""
    x, y, *_ = (*numbers, 0.0, 0.0)
    return x, y
