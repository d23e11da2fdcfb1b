import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.easing import EASINGS
from chronos_cli.sim.client.blend import MOST_PLAYINGS
from support.client_rig import Rig, load_client, model_of, rig

MODES = ["from_start", "fixed_duration", "fixed_speed", "normalized_from_start", "normalized_duration"]
MIXER = "{type: linear, parameter: speed, children: [{animation: c, at: 0}, {animation: a, at: 1}]}"
DRIVES = st.lists(st.tuples(st.sampled_from(["a", "b", "c", None]), st.integers(1, 6)), min_size=1, max_size=25)


def three_states(fade, b="animation: b"):
    return rig(f"""
main:
  initial_state: a
  states:
    a: {{animation: a, fade: {fade}}}
    b: {{{b}, fade: {fade}}}
    c: {{mixer: {MIXER}, fade: {fade}}}
""")


@given(st.sampled_from([*MODES, "normalized_speed"]), st.sampled_from(list(EASINGS)), st.integers(0, 8), DRIVES)
def test_weights_sum_to_one(mode, easing, length, drives):
    sequence = "sequence: [{animation: b, speed: 4}, {animation: a, inTick: 3}], in: {c: c}, to: {a: b}"
    hero = three_states(f"{{mode: {mode}, length: {length}, easing: {easing}}}", sequence)
    for state, ticks in drives:
        hero.drive(state)
        for _ in range(ticks):
            weights = hero.tick(speed=ticks / 6).clips.values()
            assert min(weights) > 0
            assert sum(weights) == pytest.approx(1, abs=2e-4)


@given(st.sampled_from(MODES[:3]), st.integers(2, 40), DRIVES)
def test_an_interrupted_blend_never_jumps(mode, length, drives):
    hero = three_states(f"{{mode: {mode}, length: {length}}}")
    before = hero.tick(speed=0.5).clips
    for state, ticks in drives:
        hero.drive(state)
        for _ in range(ticks):
            after = hero.tick().clips
            assert max(abs(after.get(clip, 0) - before.get(clip, 0)) for clip in "abc") <= 1 / length + 2e-4
            before = after


LOOPER = load_client("main: {initial_state: idle, states: {go: {animation: go, events: {n: 0.5}}, idle: {}}}")


@given(st.integers(1, 4000), st.integers(1, 150), st.integers(0, 100), st.booleans())
def test_every_event_comes_once_on_the_first_tick_at_or_past_it(speed, length, percent, loops):
    speed, length = Fraction(speed, 100), Fraction(length, 100)
    at = length * percent / 100
    clip = {"animation_length": float(length), "loop": loops, "sound_effects": {str(float(at)): {"effect": "s"}}}
    hero = Rig(LOOPER, model_of(go=clip))
    hero.drive("go", float(speed)).tick(12)

    def ticks_of(time):
        laps = range(int(speed / length) + 1 if loops else 1)
        return [tick for lap in laps if (tick := math.ceil((time + lap * length) / speed * 20)) < 12]

    seen = hero.seen("clip_event", "name")
    assert [tick for tick, name in seen if name == "s"] == ticks_of(at)
    assert [tick for tick, name in seen if name == "n"] == ticks_of(length / 2)
    assert [tick for tick, _ in hero.seen("clip_end", "clip")] == ([] if loops else ticks_of(length))


def test_an_hour_of_looping_never_makes_an_event_late():
    hero = Rig(LOOPER, model_of(go={"animation_length": 10, "loop": True}))
    hero.drive("go").tick(72_000)
    assert [tick for tick, _ in hero.seen("clip_event", "name")] == list(range(100, 72_000, 200))


def test_endless_interruptions_need_no_more_memory_and_keep_the_weights():
    hero = three_states("{length: 1000}")
    b = 0.0
    for tick in range(600):
        shown = hero.drive("ba"[tick % 2]).tick().clips
        assert shown.get("b", 0) == pytest.approx(b, abs=1e-4)
        b += ((tick % 2 == 0) - b) / 1000
    assert len(hero.machine.subs[0].player.blend.playings) <= MOST_PLAYINGS
