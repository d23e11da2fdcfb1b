"""What a clip does at a time, or between two. Times are unwrapped: seconds of the clip played since it began.

Molang names that read 0 are added to the caller's set `unknown`. A malformed keyframe raises `ModelError`.
"""

import math
from typing import NamedTuple

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.model import Clip, ClipEvent
from chronos_cli.anim.molang.runtime import MolangContext
from chronos_cli.anim.vectors import ONE, ZERO, Vector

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


def sample(clip: Clip, bone: str, time: float, unknown: set[str] | None = None) -> Transform:
    if bone not in clip.tracks:
        return Transform()
    local = clip_time(clip, time)
    played = time if clip.loops else local
    unknown = set() if unknown is None else unknown
    curves = clip.tracks[bone].curves()
    return Transform(
        **{
            channel: curve.at(MolangContext(local, played, unknown, f"{bone} {channel}"))
            for channel, curve in curves.items()
        }
    )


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


def _laps(clip: Clip, time: float) -> int:
    return math.floor((time + SLACK) / clip.length) if clip.loops and clip.length > SLACK else 0
