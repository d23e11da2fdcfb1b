import math
import random

from support.client_rig import rig
from support.puppet import GAITS, play


def matching(script, keys=""):
    client = f"""
main:
  initial_state: move
  parameters: {{x: {{type: float}}, z: {{type: float}}}}
  states:
    move: {{match: {{clips: [stand, walk, side, back, run], root: root, bones: [foot], velocity: [x, z], {keys}}}}}
"""
    return play(client, script)[0]


def matches(frames):
    return [(it["tick"], event["clip"]) for it in frames for event in it["events"] if event["type"] == "matched"]


def test_a_steady_wish_settles_on_the_nearest_velocity_within_a_second_and_stays():
    dice = random.Random(1)
    wishes = [(0, 1.02), (0, 0.98), (0, 4.05), (0, 3.95)]
    wishes += [(round(dice.uniform(-3, 3), 3), round(dice.uniform(-3, 7), 3)) for _ in range(40)]
    steps = [f"{{at: {50 * at + 1}t, param: {{x: {x}, z: {z}}}}}" for at, (x, z) in enumerate(wishes)]
    frames = matching(f"until: {50 * len(wishes)}t\ntimeline: [{', '.join(steps)}]")
    for at, wish in enumerate(wishes):
        nearest = min(GAITS, key=lambda clip, wish=wish: math.dist(GAITS[clip], wish))
        settled = frames[50 * at + 21 : 50 * at + 51]
        assert all(frame["client"]["main"]["clips"] == {nearest: 1} for frame in settled), wish
        assert matches(settled) == []


def test_it_searches_on_entry_and_then_every_so_often():
    frames = matching("until: 2s\ntimeline: [{at: 1t, param: {z: 2}}]", "every: 500, inTick: 2")
    assert matches(frames) == [(0, "stand"), (10, "walk")]
    assert frames[0]["events"] == [{"type": "matched", "controller": "main", "clip": "stand", "time": 0, "cost": 0}]
    assert frames[11]["client"]["main"]["clips"] == {"stand": 0.5, "walk": 0.5}


def test_with_no_weight_on_the_trajectory_the_wish_does_not_count():
    assert matches(matching("timeline: [{at: 1t, param: {z: 6}}]", "weights: {trajectory: 0}")) == [(0, "stand")]


def test_it_needs_no_bones_and_takes_a_clip_that_does_not_loop():
    client = "main: {initial_state: a, states: {a: {match: {clips: [stand, lunge], root: root, velocity: [0, 3]}}}}"
    assert {clip for _, clip in matches(play(client)[0])} == {"lunge"}


def test_without_a_model_the_first_clip_plays_with_a_notice():
    hero = rig("main: {initial_state: a, states: {a: {match: {clips: [x, y], root: root, velocity: [0, 3]}}}}")
    assert hero.tick(5).clips == {"x": 1}
    assert ["nothing is matched" in notice for notice in hero.notices] == [True]


def test_the_first_search_sees_the_steps_of_the_first_tick():
    frames = matching("until: 1s\ntimeline: [{at: 0, param: {z: 6}}]")
    assert matches(frames) == [(0, "run")]
    assert frames[0]["client"]["main"]["clips"] == {"run": 1}
