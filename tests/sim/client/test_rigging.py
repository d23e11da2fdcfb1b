import math

import pytest

from support.client_rig import model_of, rig
from support.puppet import play


def rigged(entries, script="until: 1t", clip="stand"):
    client = f"""
main:
  initial_state: idle
  parameters: {{aim: {{type: vector, smooth: 100}}, amount: {{type: float, default: 0.5}}}}
  states: {{sneak: {{animation: stand, inTick: 4}}, idle: {{animation: {clip}}}}}
  rig: [{entries}]
"""
    return play(client, f"joints: all\nbones: all\n{script}")[0]


def near(*numbers):
    return pytest.approx(list(numbers), abs=2e-4)


def test_weight_and_states_scale_the_turn():
    look = "{type: look_at, bone: head, target: [2, 1.75, 0], weight: amount, states: [sneak]}"
    frames = rigged(look, "until: 6t\ntimeline: [{at: 1t, set: {sneaking: true}}, {at: 6t, param: {amount: 7}}]")
    assert [frame["pose"]["head"]["rotation"][1] for frame in frames] == [0, 0, 11.25, 22.5, 33.75, 45, 90]
    assert frames[5]["rig_targets"] == [
        {"controller": "main", "type": "look_at", "bone": "head", "weight": 0.5, "target": [2, 1.75, 0]}
    ]


def test_a_point_is_a_bone_a_vector_or_three_numbers_and_facts():
    assert rigged("{type: two_bone, tip: hand, target: head}")[0]["joints"]["hand"] == [0, 1.75, 0]
    frames = rigged("{type: ccd, root: arm, tip: hand, target: [amount, 1, speed]}", "player: {speed: 0.25}\nuntil: 0")
    assert frames[0]["joints"]["hand"] == pytest.approx([0.5, 1, 0.25], abs=0.001)
    frame = rigged(
        "{type: look_at, bone: head, target: aim}", "until: 0\ntimeline: [{at: 0, param: {aim: [1, 2, 3]}}]"
    )[0]
    step = 1 - math.exp(-0.5)
    assert frame["params"]["aim"] == frame["rig_targets"][0]["target"] == near(step, 2 * step, 3 * step)


@pytest.mark.parametrize(("slope", "hips"), [(45, 1), (-45, 0.875)])
def test_a_foot_rises_and_tilts_with_the_slope(slope, hips):
    joints = rigged("{type: feet, feet: [foot], hips: hips}", f"ground: {{slope: {slope}}}\nuntil: 0")[0]["joints"]
    height, toe = 0.125 * slope / 45, 0.5 * math.sqrt(0.5)
    assert (joints["hips"], joints["foot"]) == (near(0, hips, 0), near(0.25, height, -0.125))
    assert joints["toe"] == near(0.25, height + toe * slope / 45, -0.125 - toe)


def test_a_stride_is_scaled_the_way_that_the_hips_were_turned():
    stride = "{type: stride, feet: [foot], hips: hips, scale: 3}"
    assert rigged(stride)[0]["joints"]["foot"] == near(0.25, 0, -0.375)
    joints = rigged("{type: orientation, hips: hips, spine: [chest, head], angle: 90}, " + stride)[0]["joints"]
    assert (joints["foot"], joints["nose"]) == (near(0.375, 0, 0.25), near(0, 1.75, -0.5))


def test_a_wave_adds_to_the_clip_and_a_breath_scales():
    entries = "{type: wave, bones: [leg, arm], axis: x, weight: 0.5}, {type: breathe, bone: head}"
    pose = rigged(entries, "until: 10t", "raise")[10]["pose"]
    assert pose["arm"]["rotation"] == near(-50 + 7.5 * math.sin(3), 0, 0)
    assert pose["head"]["scale"] == near(*[1 + 0.05 * math.sin(1)] * 3)


def test_a_tail_lags_and_settles():
    frames = rigged("{type: spring, bones: [tail]}", "until: 3s", "shove")
    assert frames[2]["joints"]["tuft"][1] < frames[2]["joints"]["tail"][1] - 0.1
    assert frames[-1]["joints"]["tuft"] == near(0, 1.25, 0.75)


def test_a_spring_feels_no_seam_in_the_root_motion():
    frames = rigged("{type: spring, bones: [tail]}", "until: 4s\nroot_bone: root", "side")
    assert len({round(frame["pose"]["tail"]["rotation"][1], 1) for frame in frames[50:]}) == 1


def test_curves_mix_by_blend_weight_with_the_parameters_own_value():
    client = """
main:
  initial_state: idle
  parameters: {grip: {type: float, default: 10}}
  states: {sneak: {animation: stand, inTick: 4}, idle: {animation: raise, curves: {grip: {0.1: 0, 0.3: 2}}}}
"""
    frames, _ = play(client, "until: 10t\ntimeline: [{at: 6t, set: {sneaking: true}}]")
    assert [frame["params"]["grip"] for frame in frames] == [0, 0, 0, 0.5, 1, 1.5, 2, 4, 6, 8, 10]


def test_a_sync_group_keeps_its_phase_across_another_state():
    client = """
main:
  initial_state: idle
  states:
    run: {animation: run, sync_group: gait}
    sneak: {animation: stand}
    idle: {animation: walk, sync_group: gait}
"""
    steps = "[{at: 8t, set: {sneaking: true}}, {at: 11t, set: {sneaking: false, sprinting: true, speed: 1}}]"
    frames, _ = play(client, f"until: 11t\ntimeline: {steps}")
    assert [(it["client"]["main"]["state"], it["client"]["main"]["time"]) for it in frames[10:]] == [
        ("sneak", 0.1),
        ("run", 0.2),
    ]


def test_without_pivots_only_the_entries_that_need_none_run():
    entries = "[{type: look_at, bone: arm, target: [1, 0, 0]}, {type: wave, bones: [leg, arm]}]"
    client = f"main: {{initial_state: a, states: {{a: {{animation: a}}}}, rig: {entries}}}"
    hero = rig(client, "bones: [arm]", model=model_of(a={"bones": {"arm": {"rotation": [5, 0, 0]}}}))
    hero.tick()
    assert hero.frame.extras["pose"]["arm"]["rotation"] == near(5, 0, 15 * math.sin(0.5))
    assert ["left out" in notice for notice in hero.notices] == [True]


def test_a_curve_on_a_clip_of_unknown_length_says_so():
    hero = rig(
        "main: {initial_state: a, parameters: {p: {type: float}}, states: {a: {animation: x, curves: {p: {1: 1}}}}}"
    )
    hero.tick(2)
    assert ['the length of clip "x" is unknown' in notice for notice in hero.notices] == [True]
