from pathlib import Path

import pytest

from support.cli import chronos
from support.clip_models import clip, key, write_project
from support.packs import EXAMPLES

ATTACK = "self.attack(self.getNearestLivingEntity(3))"
STAND = clip("stand", 1, "loop", right_arm=[key("rotation", 0, (0, 0, 0))])


def arm(name, loop, angles, **more):
    return clip(name, 1, loop, right_arm=[key("rotation", time, (x, 0, 0), **more) for time, x in angles.items()])


def write_pack(chop, stand=STAND, fade="4", hit=None, speed=1):
    write_project("models/hero.bbmodel", [stand, chop])
    step = f'    execute: {{hit: {{at: {hit}, expression: "{ATTACK}"}}}}\n' if hit else ""
    files = {
        "client/hero.yml": "main:\n  initial_state: idle\n  states:\n    act: {animation: chop, inTick: 4}\n"
        f"    idle:\n      animation: stand\n      inTick: {fade}\n",
        "controllers/sword.yml": "setting: {client_controller_id: hero, model: hero}\nstate:\n  slash:\n"
        f"    controller: main\n    state_name: act\n    duration: 1000\n    speed: {speed}\n{step}"
        "combo: {slash: {input: {type: MOUSE_CLICK, value: LEFT}}}\n",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def found():
    return [
        (each["rule"], each["suggestion"]) for each in chronos("clip", "check", "--format", "json").json["diagnostics"]
    ]


@pytest.mark.parametrize(
    ("hit", "speed", "expected"),
    [(200, 1, [("hit-off-swing", "600")]), (400, 1, []), (300, 2, []), (950, 1, [("hit-off-swing", "600")])],
)
def test_a_hit_is_held_against_the_swing_in_real_time(hit, speed, expected):
    write_pack(arm("chop", "hold", {0: 0, 0.5: 40, 0.7: -60, 1: 0}), hit=hit, speed=speed)
    assert found() == expected


@pytest.mark.parametrize("stand", [STAND, clip("stand", 1, "loop", hips=[key("rotation", 0, (0, 0, 0))])])
def test_the_suggested_fade_ends_a_pop(stand):
    chop = arm("chop", "hold", {0: 0, 1: -120})
    write_pack(chop, stand, fade="0")
    [(rule, ticks)] = found()
    assert (rule, ticks) == ("pose-pop", "5")
    write_pack(chop, stand, fade=ticks)
    assert found() == []


@pytest.mark.parametrize(
    ("end", "fade", "expected"),
    [(360, "4", ["long-way-round"]), (360, "0", []), (182, "20", []), (190, "20", ["long-way-round"])],
)
def test_only_a_fade_goes_the_long_way_round(end, fade, expected):
    write_pack(arm("chop", "hold", {0: 0, 1: end}), fade=fade)
    assert [rule for rule, _ in found()] == expected


@pytest.mark.parametrize(
    ("stand", "expected"),
    [
        (arm("stand", "loop", {0: 0, 1: 10}), ["loop-seam"]),
        (arm("stand", "loop", {0: 0, 1: 2}), []),
        (arm("stand", "loop", {0: -180, 1: 180}), []),
        (arm("stand", "loop", {0: 0, 0.5: 10}, interpolation="step"), []),
        (clip("stand", 1, "loop", hips=[key("position", 0, (0, 0, 0)), key("position", 1, (0, 0, -32))]), []),
    ],
)
def test_a_seam_leaves_out_travel_whole_turns_and_steps(stand, expected):
    write_pack(arm("chop", "hold", {0: 0}), stand)
    assert [rule for rule, _ in found() if rule == "loop-seam"] == expected


def test_a_clip_that_swings_back_from_far_round_is_not_the_long_way():
    write_pack(arm("chop", "hold", {0: 226, 0.15: 110, 1: 0}))
    assert found() == []


def test_turns_that_cancel_out_are_not_the_long_way():
    stand = clip("stand", 1, "loop", right_arm=[key("rotation", 0, (0, 90, 0))])
    write_pack(clip("chop", 1, "hold", right_arm=[key("rotation", 0, (200, 90, 200))]), stand)
    assert found() == []
    write_pack(clip("chop", 1, "hold", right_arm=[key("rotation", 0, (200, 90, 0))]), stand)
    assert {rule for rule, _ in found()} == {"long-way-round"}


def test_exit_codes_and_ignores_are_those_of_validate():
    chop = arm("chop", "hold", {0: 0, 1: -120})
    write_pack(chop, fade="0")
    assert [chronos("clip", "check", *more).code for more in ([], ["--strict"], ["--controller", "axe"])] == [0, 1, 2]
    assert chronos("clip", "check", "--format", "short").out.startswith("client/hero.yml:7:15: warning[pose-pop]")
    write_pack(chop, fade="0 # chronos: ignore[pose-pop]")
    assert (found(), chronos("validate", "--strict").code) == ([], 0)
    write_pack(chop, fade="soon")
    assert (found(), chronos("clip", "check").code) == ([("wrong-type", None)], 1)


def test_the_example_pack_is_clean():
    result = chronos("clip", "check", EXAMPLES / "locomotion", "--strict")
    assert (result.code, result.err) == (0, ""), result.out
