import json
import subprocess
import sys

import pytest

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.api import load, validate
from support.client_rig import model_of, rig
from support.marked_packs import assert_marks
from support.packs import EXAMPLES

MODEL = model_of(
    walk={
        "animation_length": 0.5,
        "loop": True,
        "bones": {"root": {"position": {"0": [0, 0, 0], "0.5": [0, 0, 16]}}, "arm": {"rotation": [30, 0, 0]}},
    },
    aim={"loop": True, "bones": {"arm": {"rotation": [90, "query.mystery", 0]}}},
    slam={"animation_length": 1, "bones": {"arm": {"rotation": {"0": [0, 0, 0], "1": [0, 0, 100]}}}},
    broken={"loop": True, "bones": {"arm": {"rotation": [True, 0, 0]}, "root": {"scale": 2}}},
)


def hero(script, aim="", layer="{}", model=MODEL):
    client = f"""
main:
  initial_state: idle
  states:
    slam: {{animation: slam, inTick: 0, outTick: 4, exclusive: true}}
    broken: {{animation: broken, inTick: 0}}
    idle: {{animation: walk}}
arms:
  initial_state: aim
  layer: {layer}
  states: {{aim: {{animation: aim, {aim}}}}}
"""
    return rig(client, script, model=model)


def arm(rigged, ticks=1):
    rigged.tick(ticks)
    bone = rigged.frame.extras["pose"]["arm"]
    return bone["rotation"], bone["shares"]


def test_bones_are_shared_by_weight_and_layer():
    assert arm(hero("bones: all", "weight: 2")) == ([70, 0, 0], {"walk": 0.3333, "aim": 0.6667})
    assert arm(hero("bones: all", "weight: -1")) == ([90, 0, 0], {"aim": 1})
    assert arm(hero("bones: all", layer="{blend: override, mask: {arm: 0.25}}"))[0] == [45, 0, 0]
    assert arm(hero("bones: all", layer="{blend: additive, weight: 0.5}"))[0] == [75, 0, 0]


def test_a_suppressed_sub_controller_moves_nothing():
    assert arm(hero("bones: [arm]").drive("slam"), 11) == ([0, 0, 50], {"slam": 1})


def test_a_clip_that_fades_out_keeps_playing():
    rigged = hero("bones: [arm]", layer="{weight: 0}").drive("slam")
    rigged.tick(10)
    assert arm(rigged.drive(None), 3) == ([15, 0, 30], {"slam": 0.5, "walk": 0.5})


def test_root_motion_crosses_the_seam_and_outlives_the_machine():
    first, second = hero("root_bone: root"), hero("root_bone: root")
    first.tick(26)
    assert first.frame.extras == {"root_motion": [0, 0, 2.5]}
    second.machine.take_over(first.machine)
    second.tick(2)
    assert second.frame.extras == {"root_motion": [0, 0, 2.6]}


def test_a_malformed_keyframe_is_one_error_and_spares_the_other_bones():
    rigged = hero("bones: all").drive("broken")
    rigged.tick(5)
    (error,) = [str(event.why) for _, event in rigged.events if event.type == "error"]
    assert 'bone "arm" in clip "broken" of hero.animation.json' in error
    assert rigged.frame.extras["pose"]["root"]["scale"] == [2, 2, 2]
    assert ["query.mystery" in notice for notice in rigged.notices] == [True]


def test_nothing_is_sampled_unless_asked_for():
    rigged = hero("").drive("broken")
    rigged.tick(5)
    assert (rigged.frame.extras, rigged.notices, rigged.seen("error", "")) == ({}, [], [])


def test_a_pose_without_a_model_gets_a_notice():
    rigged = hero("bones: all", model=None)
    rigged.tick()
    assert (rigged.frame.extras, len(rigged.notices)) == ({}, 1)


def test_the_locomotion_example_is_sound():
    pack = load(EXAMPLES / "locomotion")
    assert validate(pack) == []
    assert not any(track.faults() for clip in pack.models["walker"].clips.values() for track in clip.tracks.values())


def test_each_lap_of_a_loop_poses_alike_unless_molang_tells_them_apart():
    def laps(turn):
        model = model_of(walk={"animation_length": 0.5, "loop": True, "bones": {"arm": {"rotation": turn}}})
        rigged = hero("bones: [arm]", model=model)
        return [arm(rigged, ticks)[0][0] for ticks in (3, 10, 11)]

    assert laps({"0": [0, 0, 0], "0.5": [50, 0, 0]}) == [10, 10, 15]
    assert laps(["query.life_time * 100", 0, 0]) == [10, 60, 115]


def playing(script, animators, elements=(), **clip):
    """`hand` hangs from `arm`, which rests turned by 20° about z."""
    hand = {"uuid": "h", "name": "hand", "origin": [16, 0, 0]}
    outliner = [{"uuid": "a", "name": "arm", "rotation": [0, 0, 20], "children": [hand]}]
    animations = [{"name": "c", "length": 1, "animators": animators, **clip}]
    data = json.dumps({"outliner": outliner, "elements": elements, "animations": animations}).encode()
    client = "main: {initial_state: idle, states: {idle: {animation: c}}}"
    return rig(client, script, model=read_model(data, "m.bbmodel"))


def turned(**angles):
    return {"keyframes": [{"channel": "rotation", "data_points": [angles]}]}


@pytest.mark.parametrize(
    ("arm", "hand", "local"),
    [
        (turned(z=30), turned(z=10), [0, 0, -40]),
        (turned(z=200), {}, [0, 0, 140]),
        (turned(x=90, z=-20), turned(z=30), [-90, 30, 0]),
    ],
)
def test_a_global_rotation_undoes_the_parents(arm, hand, local):
    rigged = playing("bones: [hand]", {"a": arm, "h": {**hand, "rotation_global": True}})
    rigged.tick()
    assert rigged.frame.extras["pose"]["hand"]["rotation"] == local


def test_anim_time_update_moves_the_time_and_the_end():
    rigged = playing("", {}, anim_time_update="q.anim_time + q.delta_time * (2 + q.ground_speed)")
    assert rigged.tick(4).time == 0.3
    rigged.tick(10)
    assert rigged.seen("clip_end", "clip") == [(10, "c")]
    assert ["query.ground_speed" in notice for notice in rigged.notices] == [True]


@pytest.mark.parametrize(
    ("script", "settings", "words"),
    [
        ("", {"start_delay": "0.5"}, '"start_delay"'),
        ("", {"loop_delay": 1, "loop": "loop"}, '"loop_delay"'),
        ("", {"loop_delay": 1, "start_delay": "0"}, None),
        ("", {"blend_weight": "1 +"}, "a value is missing"),
        ("bones: all", {"animators": {"a": turned(x="(1")}}, "all of it reads as 0"),
        ("bones: all", {"animators": {"b": {"type": "armature_bone", **turned()}}}, "armatures"),
        ("bones: all", {"elements": [{"type": "null_object", "name": "grip", "ik_target": "h"}]}, 'IK of "grip"'),
        ("bones: all", {"elements": [{"type": "null_object", "ik_target": ""}]}, None),
        ("", {"elements": [{"type": "null_object", "ik_target": "h"}]}, None),
    ],
)
def test_what_is_not_played_gets_one_notice(script, settings, words):
    rigged = playing(script, **{"animators": {}, **settings})
    rigged.tick(3)
    assert [words in notice for notice in rigged.notices] == ([True] if words else [])


def test_joints_follow_bones_that_were_not_asked_for():
    rigged = playing("joints: [hand]", {"a": turned(z=70)})
    rigged.tick()
    assert rigged.frame.extras == {"joints": {"hand": [0, 1, 0]}}


def test_a_model_without_pivots_has_no_joints():
    rigged = hero("joints: all")
    rigged.tick()
    assert rigged.frame.extras == {}
    assert ["no joints" in notice for notice in rigged.notices] == [True]


@pytest.mark.parametrize(("script", "imported"), [("layers.yml", False), ("viewers.yml", False), ("joints.yml", True)])
def test_only_joints_import_numpy(script, imported):
    program = "import sys; from chronos_cli.cli.main import run; print(run(sys.argv[1:]), 'numpy' in sys.modules)"
    command = [sys.executable, "-Xutf8", "-c", program, "simulate", str(EXAMPLES / "locomotion/scripts" / script)]
    assert subprocess.run(command, capture_output=True, check=True).stdout.split()[-2:] == [b"0", b"%r" % imported]


def test_an_unknown_joint_is_an_unknown_bone(tmp_path):
    pack = """
--- models/m.bbmodel
{"outliner": [{"name": "hand"}], "animations": [{"name": "stand", "loop": "loop"}]}
--- client/hero.yml
main: {initial_state: idle, states: {idle: {animation: stand}}}
--- scripts/one.yml
{client: hero, model: m, bones: all, joints: [hand, hnad]} #! unknown-bone
--- scripts/every.yml
{client: hero, model: m, bones: [hand], joints: all}
"""
    assert_marks(tmp_path, pack)
