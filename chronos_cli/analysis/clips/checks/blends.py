"""`pose-pop` and `long-way-round`."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from chronos_cli.analysis.clips.checks.changes import StateChange
from chronos_cli.analysis.clips.checks.figure import Mannequin
from chronos_cli.analysis.clips.checks.rehearsal import Stage, rehearse
from chronos_cli.anim.clips.sample import sample
from chronos_cli.anim.pose.skeleton import Array, rotation_matrices
from chronos_cli.anim.vectors import REST, Vector
from chronos_cli.base.clock import TICK_SECONDS
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.pack.records.client import ClientState
from chronos_cli.rules.client.posed import long_way_round, pose_pop
from chronos_cli.sim.client.frame import ClientFrame

POP_BLOCKS = 0.5
POP_TIMES = 3
# Near half a turn, one way round is as good as the other: real clips have 182°, where 178° would look no better.
LONG_WAY_DEGREES = 185
_FADES_TO_TRY = (2, 3, 4, 5, 6, 8, 10, 14, 20)
_PHASES = 8
_SETTLING_TICKS = 4


class _Pop(NamedTuple):
    distance: float
    bone: str
    change: StateChange


def blend_faults(stage: Stage, changes: Sequence[StateChange], figure: Mannequin) -> Iterator[Fault]:
    """One `pose-pop` for each place that sets a fade: its worst change, with a length that suits them all."""
    pops: dict[Span, list[_Pop]] = {}
    spinning = set()
    for change in changes:
        frames = rehearse(stage, change)
        if spin := _spin(stage, change, frames, figure):
            if (change.old.name, change.new.name) not in spinning:
                spinning.add((change.old.name, change.new.name))
                yield Fault(long_way_round.name, spin)
        elif figure.model.complete and (pop := _pop(change, frames, figure)):
            pops.setdefault(_fade_place(change)[1], []).append(pop)
    for span, found in pops.items():
        yield Fault(pose_pop.name, _pop_finding(stage, span, sorted(found, key=lambda pop: -pop.distance), figure))
    for state in stage.sub.states.values():
        yield from (Fault(long_way_round.name, finding) for finding in _mixer_spins(state, figure))


def _fade_place(change: StateChange) -> tuple[str, Span]:
    """The key that sets the length of the change's blend, and where it is, or would be, written."""
    if change.fired and change.fired.fade:
        return "fade", change.fired.source.key_span("fade")
    if change.new.fade and change.new.fade.length is not None:
        return "fade", change.new.source.key_span("fade")
    if change.old.out_tick >= 0:
        return "outTick", change.old.source.value_span("outTick")
    return "inTick", change.new.source.value_span("inTick")


def _poses(frames: Sequence[ClientFrame], figure: Mannequin) -> Array:
    """A bone that only one side of a fade moves goes to rest with the fade.

    The simulator hands it over at once, but that is an assumption about the plugin, too weak to warn on.
    """
    names, clips, rest = figure.skeleton.names, figure.model.clips, figure.skeleton.pose({})
    values = [[[frame.extras["pose"][bone][channel] for channel in REST] for bone in names] for frame in frames]
    weights = np.zeros((len(frames), len(names), 1, 1))
    for tick, frame in enumerate(frames):
        for name, weight in (each for sub in frame.subs.values() if not sub.suppressed for each in sub.clips.items()):
            weights[tick, [name in clips and bone in clips[name].tracks for bone in names]] += weight
    poses: Array = rest + (np.array(values) - rest) * np.minimum(weights, 1)
    return poses


def _pop(change: StateChange, frames: Sequence[ClientFrame], figure: Mannequin) -> _Pop | None:
    world = figure.skeleton.world(_poses(frames, figure))
    showing = figure.showing(world)
    steps = np.linalg.norm(np.diff(figure.skeleton.joints(world), axis=0), axis=-1)
    jumps = (steps * showing[1:] * showing[:-1]).max(axis=0)
    if jumps.max() <= POP_BLOCKS:
        return None
    playing = {name: 1.0 for frame in frames for sub in frame.subs.values() for name in sub.clips}
    for state, pace in ((change.old, change.old_pace), (change.new, change.new_pace)):
        playing |= {name.text: state.speed * pace for name in state.clip_names() if name.text in playing}
    for name, speed in playing.items():
        if name in figure.model.clips and speed > 0:
            jumps *= jumps > POP_TIMES * figure.longest_steps(figure.model.clips[name], speed)
    worst = int(jumps.argmax())
    return _Pop(float(jumps[worst]), figure.skeleton.names[worst], change) if jumps[worst] > POP_BLOCKS else None


def _pop_finding(stage: Stage, span: Span, pops: list[_Pop], figure: Mannequin) -> Finding:
    distance, bone, change = pops[0]
    message = msg(
        'from "{old}" to "{new}", "{bone}" jumps {distance} blocks in one tick',
        old=change.old.name,
        new=change.new.name,
        bone=bone,
        distance=round(distance, 2),
    )
    key = _fade_place(change)[0]
    for ticks in _FADES_TO_TRY:
        if not any(_pop(pop.change, rehearse(stage, pop.change, ticks), figure) for pop in pops):
            if key == "fade":
                return Finding(span, message, msg("make the fade {ticks} ticks long", ticks=ticks))
            return Finding(span, message, msg('write "{key}: {ticks}"', key=key, ticks=ticks), str(ticks))
    mend = msg("no fade can hide this: make each clip start in the pose in which the one before it ends")
    return Finding(span, message, mend)


def _spin(stage: Stage, change: StateChange, frames: Sequence[ClientFrame], figure: Mannequin) -> Finding | None:
    """Only for a bone that is really shown part of the way. A clip that swings back at once closes the gap itself."""
    name, clips = stage.sub.name, figure.model.clips
    if len(frames) < 3 or change.new.mixer:
        return None
    old, new = frames[1].subs[name].clips, frames[-1].subs[name].clips
    entering = next((clip for clip in frames[2].subs[name].clips if clip not in old), next(iter(new), ""))
    if entering not in clips or len(old) != 1 or next(iter(old)) not in clips:
        return None
    leaving, begun = next(iter(old)), frames[1].subs[name].time
    old_step = TICK_SECONDS * change.old.speed * change.old_pace
    new_step = TICK_SECONDS * change.new.speed * change.new_pace
    moments = [
        (frames[0].subs[name].time + (ticks + 1) * old_step, begun + ticks * new_step)
        for ticks in (0, min(len(frames) - 2, _SETTLING_TICKS))
    ]
    for bone, seen in zip(figure.skeleton.names, figure.seen.tolist(), strict=True):
        shown = [frame.extras["pose"][bone] for frame in frames[1:]]
        share = shown[0]["shares"].get(leaving, 0)
        partly = leaving == entering or any(0 < pose["shares"].get(leaving, 0) < share for pose in shown)
        if seen and share >= 1 / 2 and partly and all(shown[0]["scale"]):
            turn, later = (
                _long_turn(sample(clips[leaving], bone, left).rotation, sample(clips[entering], bone, now).rotation)
                for left, now in moments
            )
            if turn and later:
                return _spin_finding(_fade_place(change)[1], leaving, entering, bone, turn)
    return None


def _mixer_spins(state: ClientState, figure: Mannequin) -> Iterator[Finding]:
    """Children that lie side by side are blended at the same share of their lengths."""
    clips = figure.model.clips
    for mixer in state.mixer.with_nested() if state.mixer else ():
        children = sorted((child for child in mixer.children if child.animation in clips), key=lambda child: child.at)
        pairs = pairwise(children) if mixer.type == "linear" else combinations(children, 2)
        for first, second in pairs if mixer.type != "nearest" else ():
            a, b = clips[first.animation], clips[second.animation]
            turns = (
                (bone, _long_turn(*(sample(clip, bone, clip.length * phase / _PHASES).rotation for clip in (a, b))))
                for bone in a.tracks
                if bone in b.tracks
                for phase in range(_PHASES)
            )
            if found := next((each for each in turns if each[1]), None):
                yield _spin_finding(second.source.value_span("animation"), a.name, b.name, *found)


def _long_turn(start: Vector, end: Vector) -> float:
    """The largest turn about an axis, or 0 if none is long. Near gimbal lock, two such turns may cancel out."""
    turn = max(abs(b - a) for a, b in zip(start, end, strict=True))
    if turn <= LONG_WAY_DEGREES:
        return 0
    steps = 4 + int(min(turn, 3600) / 10)
    way = rotation_matrices(np.linspace(start, end, steps))
    cosines = (np.einsum("tij,tij->t", way[1:], way[:-1]) - 1) / 2
    return turn if np.degrees(np.arccos(np.clip(cosines, -1, 1))).sum() > LONG_WAY_DEGREES else 0


def _spin_finding(span: Span, old: str, new: str, bone: str, turn: float) -> Finding:
    message = msg(
        'the blend from the clip "{old}" to "{new}" turns "{bone}" by {turn}°, where {short}° would do',
        old=old,
        new=new,
        bone=bone,
        turn=round(turn),
        short=abs(round(math.remainder(turn, 360))),
    )
    mend = msg("in one of the clips, add or take away 360° so that the two angles are close; or use no fade")
    return Finding(span, message, mend)
