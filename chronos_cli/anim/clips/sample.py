"""What a clip does at a time, or between two. Times are unwrapped: seconds of the clip played since it began.

Molang names that read 0 are added to the caller's set `unknown`. A malformed keyframe raises `ModelError`.
"""

import math
from typing import NamedTuple

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.model import Clip, ClipEvent
from chronos_cli.anim.molang.runtime import MolangContext, number
from chronos_cli.anim.vectors import NUMBER_LIMIT, ONE, REST, ZERO, Vector, scaled

# Only a loop of some microseconds, or an absurd speed, goes round more often than this in one step.
LOOP_LIMIT = 10_000
# In seconds. Blockbench rounds a keyframe's time to four decimals and a clip's length to five.
_ROUNDING = 1e-4


class Transform(NamedTuple):
    """Local to the bone, in Blockbench 4's signs."""

    rotation: Vector = ZERO
    position: Vector = ZERO
    scale: Vector = ONE


def clip_time(clip: Clip, time: float) -> float:
    """Seconds into the clip: a loop wraps, and any other clip holds its last frame."""
    if not clip.loops:
        return min(max(time, 0.0), clip.length)
    # A loop of no length is pure Molang, whose time runs on.
    return max(0.0, time - _laps(clip, time) * clip.length)


def clock_step(clip: Clip, time: float, lived: float, seconds: float, unknown: set[str]) -> float:
    """How far the clip moves on from `time` when `seconds` pass, after which it has played for `lived` in all.

    As in Blockbench, an `anim_time_update` that would not move it forward is passed over.
    """
    if clip.controls.time_update is None or seconds <= 0:
        return seconds
    local = clip_time(clip, time)
    wanted = number(clip.controls.time_update(MolangContext(local, lived, unknown, "anim_time_update", seconds)))
    # A time worked out from `life_time` already counts the laps, and one from `anim_time` does not.
    step = wanted - (time if wanted > time - SLACK else local)
    return min(step, NUMBER_LIMIT) if step > SLACK else seconds


def sample(clip: Clip, bone: str, time: float, unknown: set[str] | None = None) -> Transform:
    """A `rotation_global` comes as it is written: only a whole pose knows how the bone's parents are turned."""
    if bone not in clip.tracks:
        return Transform()
    local = clip_time(clip, time)
    played = time if clip.loops else local
    unknown = set() if unknown is None else unknown
    values = dict(REST)
    for channel, curve in clip.tracks[bone].curves().items():
        values[channel] = curve.straight_at(local) or curve.at(
            MolangContext(local, played, unknown, f"{bone} {channel}")
        )
    transform = Transform(*values.values())
    weight = _blend_weight(clip, local, played, unknown)
    if weight == 1:
        return transform
    x, y, z = (1 + (part - 1) * weight for part in transform.scale)
    return Transform(scaled(transform.rotation, weight), scaled(transform.position, weight), (x, y, z))


def displacement(clip: Clip, bone: str, previous: float, time: float, unknown: set[str] | None = None) -> Vector:
    """How far the bone's position moves, in model units. Each lap of a loop goes on from where the last ended."""
    curve = clip.tracks[bone].curves().get("position") if bone in clip.tracks else None
    if curve is None:
        return ZERO
    unknown = set() if unknown is None else unknown
    start, end = (sample(clip, bone, context, unknown).position for context in (previous, time))
    laps = _laps(clip, time) - _laps(clip, previous)
    first = last = ZERO
    if laps:
        # `life_time` does not wrap, so it is the same on both sides of the seam.
        first = curve.at(MolangContext(0.0, time, unknown, f"{bone} position"))
        last = curve.at(MolangContext(clip.length, time, unknown, f"{bone} position"), arriving=True)
        first = scaled(first, _blend_weight(clip, 0.0, time, unknown))
        last = scaled(last, _blend_weight(clip, clip.length, time, unknown))
    x, y, z = (end[axis] - start[axis] + laps * (last[axis] - first[axis]) for axis in range(3))
    return x, y, z


def crossed_events(clip: Clip, previous: float, time: float, *, first: bool = False) -> list[ClipEvent]:
    """The events after `previous` and up to `time`, in order, once a loop.

    On a playing's `first` step, those exactly at `previous` count too.
    """
    after, until = previous - SLACK if first else previous + SLACK, time + SLACK
    reached = [(min(event.time, clip.length), event) for event in clip.events if event.time <= clip.length + _ROUNDING]
    if not reached:
        return []
    last_lap = _laps(clip, time)
    first_lap = max(0, _laps(clip, previous) - (0 if first else 1), last_lap - LOOP_LIMIT)
    return [
        event
        for lap in range(first_lap, last_lap + 1)
        for at, event in reached
        if after < lap * clip.length + at <= until
    ]


def _blend_weight(clip: Clip, local: float, played: float, unknown: set[str]) -> float:
    code = clip.controls.blend_weight
    if code is None:
        return 1.0
    return min(max(0.0, number(code(MolangContext(local, played, unknown, "blend_weight")))), NUMBER_LIMIT)


def _laps(clip: Clip, time: float) -> int:
    return math.floor((time + SLACK) / clip.length) if clip.loops and clip.length > SLACK else 0
