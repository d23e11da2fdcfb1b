import json
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.sample import LOOP_LIMIT, clock_step, crossed_events, displacement, sample
from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import Clip, ClipEvent


def moving(position, **clip):
    document = {"animations": {"c": {"bones": {"b": {"position": position}}, **clip}}}
    return read_model(json.dumps(document).encode(), "m.animation.json").clips["c"]


def smooth(value):
    return {"post": value, "lerp_mode": "catmullrom"}


@pytest.mark.parametrize(
    ("position", "values"),
    [
        (3, {0: 3, 9: 3}),
        ({"vector": ["1 + 1", 0, 0]}, {0: 2}),
        ({"2": 8, "1": 4}, {0: 4, 1.25: 5, 9: 8}),
        ({"0": {"post": 1, "lerp_mode": "step"}, "1": 5}, {0.99: 1, 1: 5}),
        ({"0": 0, "1": {"pre": 2, "post": 10}, "2": 0}, {0.5: 1, 1: 10, 1.5: 5}),
        ({"0": smooth(0), "1": smooth(16), "2": smooth(0)}, {0.5: 9, 1: 16, 1.5: 9}),
        ({"0": smooth(0), "1": {**smooth(99), "pre": 16}, "2": smooth(0)}, {0.5: 8}),
        ({"0": 0, "1": {"vector": 8, "easing": "easeInQuad"}, "2": 0}, {0.5: 2, 1.5: 4}),
        ({"0": 0, "1": {"vector": 1, "easing": "easeInBack"}}, {0.5: -0.0876975}),
        ({"0": 0, "1": {"vector": 1, "easing": "easeInBack", "easingArgs": ["0"]}}, {0.5: 0.125}),
        ({"0": 0, "1": {"vector": 8, "easing": "wobble"}}, {0.5: 4}),
        ({"0": 0, "1": {"vector": 8, "easing": "step", "easingArgs": [4]}}, {0.6: 4}),
    ],
)
def test_interpolation(position, values):
    assert {time: sample(moving(position), "b", time).position[0] for time in values} == pytest.approx(values)


@pytest.mark.parametrize(("version", "sign"), [("4.10", 1), ("5.0", -1)])
def test_bezier_follows_its_handles(version, sign):
    start = {"time": 0, "bezier_right_time": [1, 1, 1], "bezier_right_value": [4 * sign, 0, 0]}
    end = {"time": 3, "bezier_left_time": [-1, -1, -1], "data_points": [{"x": 8 * sign}]}
    keyframes = [{"channel": "position", "interpolation": "bezier", **key} for key in (start, end)]
    animations = [{"name": "c", "animators": {"u": {"name": "b", "keyframes": keyframes}}}]
    data = json.dumps({"meta": {"format_version": version}, "animations": animations}).encode()
    assert sample(read_model(data, "m.bbmodel").clips["c"], "b", 1.5).position == pytest.approx((5.5, 0, 0))


def test_a_loop_wraps_and_others_hold():
    keys = {"0": 0, "2": 8}
    assert sample(moving(keys, loop=True), "b", 2.5).position[0] == 2
    assert sample(moving(keys, animation_length=1), "b", 2.5).position[0] == 4
    assert sample(moving("q.anim_time", loop=True), "b", 2.5).position[0] == 2.5


@given(st.floats(0, 50), st.floats(0, 50), st.sampled_from([8, {"pre": 8, "post": 0}]))
def test_root_motion_has_no_jump_at_the_seam(previous, time, end):
    clip = moving({"0": 2, "0.75": end}, loop=True)
    assert displacement(clip, "b", previous, time)[0] == pytest.approx(8 * (time - previous), abs=1e-6)


def marked(length, loops, *times):
    return Clip("c", length, loops, tuple(ClipEvent(time, "sound", str(time)) for time in times))


@given(st.lists(st.integers(0, 60), max_size=30), st.booleans())
def test_no_event_is_lost_or_doubled_at_any_speed(steps, loops):
    clip = marked(0.35, loops, 0, 0.15, 0.35)
    heard = crossed_events(clip, 0, 0, first=True)
    for previous, time in pairwise(accumulate((step * 0.05 for step in steps), initial=0)):
        heard += crossed_events(clip, previous, time)
    laps = range(sum(steps) // 7 + 1 if loops else 1)
    due = [at for lap in laps for at, tick in ((0, 0), (0.15, 3), (0.35, 7)) if lap * 7 + tick <= sum(steps)]
    assert [event.time for event in heard] == due


def test_events_of_odd_clips():
    assert len(crossed_events(marked(0, True, 0), 0, 5, first=True)) == 1
    assert crossed_events(marked(0, True, 0), 0, 5) == []
    assert crossed_events(marked(1, True, 2), 0, 5) == []
    assert len(crossed_events(marked(0.66667, False, 0.6667), 0, 1)) == 1
    assert len(crossed_events(marked(1e-6, True, 0), 0, 1e6)) <= LOOP_LIMIT + 1


def test_a_smooth_loop_takes_its_neighbours_from_across_the_seam():
    wave = {str(time): smooth(value) for time, value in enumerate([0, 16, 0, -16, 0])}
    assert [sample(moving(wave, loop=True), "b", time).position[0] for time in (0.5, 3.5)] == [10, -10]
    assert [sample(moving(wave), "b", time).position[0] for time in (0.5, 3.5)] == [9, -9]
    assert sample(moving({"0": smooth(0), "1": smooth(16)}, loop=True), "b", 0.25).position[0] == 3.25


@pytest.mark.parametrize(("written", "weight"), [("", 1), (0, 0), (-1, 0), ("2", 2), ("q.anim_time", 0.5)])
def test_blend_weight_scales_each_channel_from_rest(written, weight):
    clip = moving(0, blend_weight=written, loop=True, bones={"b": {"rotation": 10, "position": 4, "scale": 3}})
    assert [part[0] for part in sample(clip, "b", 0.5)] == [10 * weight, 4 * weight, 1 + 2 * weight]


def test_blend_weight_scales_root_motion_across_the_seam():
    assert displacement(moving({"0": 0, "1": 8}, loop=True, blend_weight=0.5), "b", 0.75, 1.25)[0] == 2


@pytest.mark.parametrize(
    ("update", "step"),
    [("", 0.05), ("q.anim_time + q.delta_time * 3", 0.15), ("q.life_time * 2", 0.1), ("q.anim_time - 1", 0.05)],
)
@pytest.mark.parametrize("time", [0.5, 2.95])
def test_anim_time_update_sets_the_pace_in_every_lap(update, step, time):
    clip = moving({"0": 0, "1": 8}, loop=True, anim_time_update=update)
    assert clock_step(clip, time, time / 2 + 0.05, 0.05, set()) == pytest.approx(step)
