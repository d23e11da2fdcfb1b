import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from chronos_cli import api
from chronos_cli.anim.pose.skeleton import Skeleton
from support.cli import chronos
from support.clip_models import clip, farthest, key, random_clip, read, write_project
from support.packs import EXAMPLES

SPIN = clip("spin", 0.5, "loop", hips=[key("rotation", 0, (0, 0, 0)), key("rotation", 0.5, (0, 360, 0))])


RIG = (
    "[{type: two_bone, tip: hand, target: [0.5, 1, -0.5], weight: 0.7}, {type: breathe, bone: spine},"
    " {type: spring, bones: [right_arm]}, {type: look_at, bone: hand, target: [0, 3, 2]}]"
)


def write_pack(clips, version="4.10", rig="[]"):
    write_project("models/hero.bbmodel", [SPIN, *clips], version, rests={"spine": [10, 20, 0]})
    Path("client").mkdir()
    walk = clips[0]["name"] if clips else "spin"
    states = f"{{walk: {{animation: {walk}, inTick: 4}}, idle: {{animation: spin}}}}"
    Path("client/hero.yml").write_text(f"main: {{initial_state: idle, states: {states}, rig: {rig}}}")
    Path("chronos.toml").write_text('dialect = "extended"')
    Path("run.yml").write_text("pack: .\nclient: hero\nmodel: hero\nuntil: 2s\ntimeline: [{at: 1200, set: {speed: 1}}]")


def bake(output, *options, script="run.yml"):
    return chronos("clip", "bake", script, "--name", "baked", "-o", output, *options)


def joints_of_run(script):
    playback = api.simulate(script)
    return np.array([list(frame.client.extras["joints"].values()) for frame, _ in playback])


def joints_of_clip(path, model, ticks):
    skeleton = Skeleton(read(model).bones)
    return skeleton.joints(skeleton.world(skeleton.sample(read(path).clips["baked"], [n / 20 for n in range(ticks)])))


@pytest.mark.parametrize("seed", range(6))
def test_a_baked_clip_gives_the_joints_of_its_run(seed):
    write_pack([random_clip(seed)], ("4.10", "5.0")[seed % 2], RIG if seed % 3 else "[]")
    output = "out.animation.json" if seed > 3 else "out.bbmodel"
    assert bake(output, "--from", "2t").code == 0
    Path("run.yml").write_text(Path("run.yml").read_text() + "\njoints: all")
    assert farthest(joints_of_run("run.yml")[2:], joints_of_clip(output, "models/hero.bbmodel", 39)) < 2e-4
    assert [event.name for event in read(output).clips["baked"].events] == ["whoosh"]


def test_no_bone_spins_between_keys():
    write_pack([])
    assert bake("out.animation.json", "--to", "1s", "--loop").err == ""
    baked = {
        "loop": True,
        "animation_length": 1,
        "bones": {"hips": {"rotation": {"0.0": [0, 0, 0], "1.0": [0, 720, 0]}}},
    }
    assert json.loads(Path("out.animation.json").read_text()) == {
        "format_version": "1.8.0",
        "animations": {"baked": baked},
    }


def test_a_loop_whose_ends_differ_gets_a_notice():
    write_pack([])
    assert "ends are 1.03 blocks apart" in bake("out.bbmodel", "--to", "250", "--loop").err


@pytest.mark.parametrize(
    ("output", "options", "words"),
    [
        ("models/hero.bbmodel", ["--overwrite"], "is an input"),
        ("out.bbmodel", ["--from", "soon"], "1.5s"),
        ("out.bbmodel", ["--from", "1s", "--to", "500"], "--from is after --to"),
        ("out.bbmodel", ["--to", "3s"], "ends at 2000 ms"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(output, options, words):
    write_pack([])
    result = bake(output, *options)
    assert (result.code, words in result.err) == (2, True), result.err
    assert not Path("out.bbmodel").exists()
    assert "baked" not in read("models/hero.bbmodel").clips


def test_a_script_without_a_model_has_nothing_to_bake():
    shutil.copytree(EXAMPLES / "starter", "pack")
    result = bake("out.bbmodel", script=next(Path("pack/scripts").glob("*.yml")))
    assert (result.code, "no pose to bake" in result.err) == (2, True)


def test_a_bot_plays_while_its_run_is_baked():
    script = {"pack": str(EXAMPLES / "duel"), "controller": "katana", "arena": True, "bot": "mash", "until": "1s"}
    Path("run.yml").write_text(json.dumps({**script, "targets": [{"name": "dummy"}], "joints": "all", "timeline": []}))
    assert bake("out.bbmodel").code == 0
    assert farthest(joints_of_run("run.yml"), joints_of_clip("out.bbmodel", "out.bbmodel", 21)) < 1e-3
