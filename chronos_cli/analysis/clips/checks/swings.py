"""`hit-off-swing`."""

from collections.abc import Iterator

import numpy as np

from chronos_cli.analysis.clips.checks.figure import Mannequin
from chronos_cli.anim.model import Clip
from chronos_cli.anim.pose.skeleton import Array
from chronos_cli.base.clock import EPSILON
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import Execute, State
from chronos_cli.semantics.hits import constant_speed, is_hit
from chronos_cli.sim.client.plan import plan_change

HIT_MS = 150
# In blocks a second. A clip whose limbs are all slower has no swing.
_SLOWEST_SWING = 1.0
# The share of the top speed that makes another peak a swing too, for a move with one hit and with several.
_SECOND_SWING = (0.75, 0.4)
_PLATEAU = 0.97
_STEP_SECONDS = 0.01
_STEPS_A_TICK = 5
_LONGEST_SECONDS = 10


def hits_off_swing(
    controller: Controller, client: Client, figure: Mannequin, current_client: bool
) -> Iterator[Finding]:
    for state in controller.states.values():
        hits = list(filter(is_hit, state.executes))
        sub, pace = client.subs.get(state.sub_controller or ""), constant_speed(state)
        shown, idle = (sub.leaf(state.client_state), sub.leaf(sub.initial_state)) if sub else (None, None)
        if not (hits and pace and shown and idle) or shown.mixer or shown.match or shown.sequence or shown.speed <= 0:
            continue
        parts = plan_change(idle, shown, None, 0, played=True, current_client=current_client)
        clips = [figure.model.clips[part.animation] for part in parts if part.animation in figure.model.clips]
        if len(clips) == len(parts):
            delay = sum(clip.length / (part.speed or 1) for clip, part in zip(clips[:-1], parts, strict=False))
            yield from _judge(state, hits, clips[-1], figure, delay * 1000, shown.speed)


def _judge(
    state: State, hits: list[Execute], clip: Clip, figure: Mannequin, delay: float, speed: float
) -> Iterator[Finding]:
    """Times are the state's ms: the server's speed quickens the state and its clip alike."""
    pace, duration = constant_speed(state), state.constant_duration
    seconds = clip.length if duration is None else (duration - delay) * speed / 1000
    times, speeds, bones = _limb_speeds(clip, figure, min(seconds, _LONGEST_SECONDS))
    if not len(times) or speeds.max() < _SLOWEST_SWING:
        return
    reach = round(HIT_MS / 1000 / _STEP_SECONDS)
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(speeds, reach), 2 * reach + 1).max(axis=-1)
    several = sum(step.runs for step in hits) > 1
    swinging = (speeds >= nearby * _PLATEAU) & (speeds >= speeds.max() * _SECOND_SWING[several])
    swings = np.split(np.flatnonzero(swinging), np.flatnonzero(np.diff(np.flatnonzero(swinging)) > 1) + 1)
    at = delay + times * 1000 / speed
    for step in hits:
        runs = (step.at + np.arange(min(step.runs, 200)) * step.interval) * (pace if step.real_time else 1)
        distances = [np.abs(at[swing, None] - runs).min() / pace for swing in swings]
        if min(distances) <= HIT_MS + EPSILON:
            continue
        swing = swings[int(np.argmin(distances))] if several else max(swings, key=lambda each: speeds[each].max())
        middle = swing[len(swing) // 2]
        better = round(at[middle] / (pace if step.real_time else 1) / 10) * 10
        message = msg(
            'the hit of "{state}" is at {at} ms, but "{bone}" swings fastest at {peak} ms in the clip "{clip}"',
            state=state.id,
            at=step.at,
            bone=bones[middle],
            peak=better,
            clip=clip.name,
        )
        yield Finding(step.source.value_span("at"), message, msg('write "at: {time}"', time=better), str(better))


def _limb_speeds(clip: Clip, figure: Mannequin, seconds: float) -> tuple[Array, Array, list[str]]:
    """Times in the clip, the speed of the fastest point over the tick around each, and whose point that is."""
    skeleton, times = figure.skeleton, np.arange(max(0, int(seconds / _STEP_SECONDS + EPSILON) + 1)) * _STEP_SECONDS
    if len(times) <= _STEPS_A_TICK:
        return np.empty(0), np.empty(0), []
    world = figure.in_place(clip, np.minimum(times, seconds - 1e-6).tolist())
    points = np.concatenate([skeleton.joints(world), skeleton.corners(world)], axis=1)
    owners = np.concatenate([np.arange(len(skeleton.names)), skeleton.corner_bones])
    showing = figure.showing(world)[:, owners]
    early, late = slice(None, -_STEPS_A_TICK), slice(_STEPS_A_TICK, None)
    moves = np.linalg.norm(points[late] - points[early], axis=-1) * showing[early] * showing[late]
    names = [skeleton.names[owners[point]] for point in moves.argmax(axis=1)]
    return (times[early] + times[late]) / 2, moves.max(axis=1) / (_STEPS_A_TICK * _STEP_SECONDS), names
