import json
import math
from pathlib import Path

import pytest

from support.cli import chronos
from support.clip_models import BONES, TEXTURE, clip, farthest, key, points, random_clip, read, uuid_of, write_project


def compress(source, output, *options):
    result = chronos("clip", "compress", source, "-o", output, "--format", "json", *options)
    assert result.code == 0, result.err
    return result.json


def swaying(seconds, loop, size=30, **more):
    def keys(phase):
        angles = (size * math.sin(frame / 60 * math.tau + phase) for frame in range(seconds * 60 + 1))
        return [key("rotation", frame / 60, (angle, 0, angle / 3), **more) for frame, angle in enumerate(angles)]

    return clip("sway", seconds, loop, **{bone: keys(phase) for phase, bone in enumerate(BONES)})


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ending", [".bbmodel", ".animation.json"])
def test_any_clip_stays_within_the_tolerance_and_keeps_its_molang_and_effects(seed, ending):
    source = write_project("a.bbmodel", [random_clip(seed)], version=("4.10", "5.0")[seed % 2])
    report = compress(source, f"b{ending}")
    error = farthest(points(source, "mixed"), points(f"b{ending}", "mixed", like=source))
    assert error <= report["error"] + 2e-4
    assert max(error, report["error"]) <= 0.01
    assert read(f"b{ending}").clips["mixed"].events == ((0.25, "sound", "whoosh"),)
    assert Path(f"b{ending}").read_text().count("math.sin") >= source.read_text().count("math.sin")


@pytest.mark.parametrize("mode", ["linear", "catmullrom"])
@pytest.mark.parametrize("loop", ["loop", "once"])
def test_a_sampled_clip_keeps_a_quarter_of_its_keyframes_at_most(loop, mode):
    source = write_project("a.bbmodel", [swaying(1, loop, interpolation=mode)])
    report = compress(source, "b.bbmodel")
    assert report["keyframes"]["after"] <= report["keyframes"]["before"] / 4
    assert report["bytes"] == {"before": source.stat().st_size, "after": Path("b.bbmodel").stat().st_size}
    assert farthest(points(source, "sway"), points("b.bbmodel", "sway")) <= 0.01


def test_repeated_laps_become_one():
    source = write_project("a.bbmodel", [swaying(3, "loop")])
    assert compress(source, "b.bbmodel")["clips"][0]["laps"] == 3
    assert read("b.bbmodel").clips["sway"].length == 1
    assert farthest(points(source, "sway", seconds=4), points("b.bbmodel", "sway", seconds=4)) <= 0.01


def test_rate_puts_keyframes_on_its_grid_unless_that_strays_too_far():
    source = write_project("a.bbmodel", [swaying(1, "loop", size=10)])
    compress(source, "b.bbmodel", "--rate", "10")
    animators = json.loads(Path("b.bbmodel").read_text())["animations"][0]["animators"].values()
    assert {each["time"] for one in animators for each in one["keyframes"]} <= {n / 10 for n in range(11)}
    assert "--rate would drop" in chronos("clip", "compress", source, "-o", "c.bbmodel", "--rate", "2").err
    assert farthest(points(source, "sway"), points("c.bbmodel", "sway")) <= 0.01


def test_all_else_is_kept_and_the_bytes_are_always_the_same():
    line = [key("rotation", n / 4, (str(n * 10), "0", "0"), color=3, plugin=n) for n in range(5)]
    first = clip("line", 1, hand=[*line, {"channel": "glow", "time": 0}]) | {"markers": [{"time": 0.5}]}
    source = write_project("a.bbmodel", [first, swaying(1, "once")], version="5.0")
    source.write_text("// by hand\n" + source.read_text())
    for name in "bc":
        compress(source, f"{name}.bbmodel", "--clip", "line")
    expected = json.loads(source.read_text().partition("\n")[2])
    expected["animations"][0]["animators"][uuid_of("hand")]["keyframes"] = [{"channel": "glow", "time": 0}, *line[::4]]
    assert json.loads(Path("b.bbmodel").read_text()) == expected
    assert TEXTURE in Path("b.bbmodel").read_text()
    assert Path("b.bbmodel").read_bytes() == Path("c.bbmodel").read_bytes()


def test_a_bare_placeholder_is_written_out_and_a_query_is_left_to_the_game():
    keys = [key("rotation", 0, ("90 * math.sin(q.anim_time * Degrees)", "q.lean * 0", 0))]
    source = write_project("a.bbmodel", [clip("sway", 1, hips=keys)], version="5.0")
    placeholders = {"animation_variable_placeholders": "degrees = half * 2\nhalf = 80 + 10\nquery.lean = 3"}
    source.write_text(json.dumps(json.loads(source.read_text()) | placeholders))
    assert "reads query.lean," in chronos("clip", "compress", source, "-o", "b.animation.json").err
    assert farthest(points(source, "sway"), points("b.animation.json", "sway", like=source)) < 1e-9
    assert "q.lean" in Path("b.animation.json").read_text()


def test_a_file_that_cannot_shrink_is_copied():
    Path("a.animation.json").write_text('{"animations":{"a":{"bones":{"b":{"rotation":{"0":[0,0,0],"1":[90,0,0]}}}}}}')
    compress("a.animation.json", "b.animation.json")
    assert Path("b.animation.json").read_bytes() == Path("a.animation.json").read_bytes()


def test_an_animation_file_and_its_geometry_become_a_project():
    keys = {"0.0": {"vector": [0, 0, 0]}, "1.0": {"vector": [90, "q.anim_time * 20", 0], "easing": "easeInQuad"}}
    wave = {"loop": "hold_on_last_frame", "bones": {"ARM": {"rotation": keys}}, "timeline": {"0.5": ["a;", "b;"]}}
    Path("a.animation.json").write_text(json.dumps({"animations": {"wave": wave}}))
    arm = {
        "name": "arm",
        "pivot": [4, 8, 0],
        "rotation": [0, 0, 9],
        "cubes": [{"origin": [3, 0, 0], "size": [2, 8, 2]}],
    }
    Path("a.geo.json").write_text(json.dumps({"minecraft:geometry": [{"bones": [arm]}]}))
    compress("a.animation.json", "b.bbmodel")
    Path("a.animation.json").write_text(json.dumps({"animations": {"wave": wave}}).replace("ARM", "arm"))
    assert read("b.bbmodel").bones["arm"].pivot == (-4, 8, 0)
    assert [event.name for event in read("b.bbmodel").clips["wave"].events] == ["a;", "b;"]
    assert farthest(points("b.bbmodel", "wave"), points("a.animation.json", "wave", like="b.bbmodel")) < 1e-9


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "old.bbmodel"], "--overwrite"),
        (["-o", "./a.bbmodel", "--overwrite"], "is an input"),
        (["-o", "b.json"], "does not end in"),
        (["-o", "b.bbmodel", "--clip", "swya"], '"sway"'),
        (["-o", "b.bbmodel", "--clip", "broken"], 'bone "hand" in clip "broken"'),
        (["-o", "b.bbmodel", "--tolerance", "-1"], "at least 0"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, words):
    write_project("a.bbmodel", [clip("sway", 1), clip("broken", 1, hand=[key("rotation", "soon", (0, 0, 0))])])
    write_project("old.bbmodel")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = chronos("clip", "compress", "a.bbmodel", *arguments)
    assert (result.code, words in result.err) == (2, True), result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_blockbench_s_grid_is_made_fine_enough_for_new_keyframes_only():
    by_hand = clip("wave", 1, "once", hips=[key("rotation", time, (90 * time * time, 0, 0)) for time in (0, 0.33, 1)])
    compress(
        write_project("a.bbmodel", [each | {"snapping": 10} for each in (swaying(1, "once"), by_hand)]), "b.bbmodel"
    )
    fitted, kept = json.loads(Path("b.bbmodel").read_text())["animations"]
    times, rate = (
        [each["time"] for one in fitted["animators"].values() for each in one["keyframes"]],
        fitted["snapping"],
    )
    assert max(abs(time - round(time * rate) / rate) for time in times) <= 0.001 + 1e-9
    assert kept["snapping"] == 10


def test_a_new_animator_does_not_leave_its_interpolation_to_the_model_s_format():
    compress(write_project("a.bbmodel", [swaying(1, "once")]), "b.animation.json")
    compress("b.animation.json", "c.bbmodel")
    animators = json.loads(Path("c.bbmodel").read_text())["animations"][0]["animators"].values()
    assert {one["quaternion_interpolation"] for one in animators} == {False}


def test_keyframes_with_next_to_no_time_between_them_are_one_moment():
    keys = [key("rotation", time, (angle, 0, 0)) for time, angle in ((0, 0), (1e-320, 20), (1, 40))]
    source = write_project("a.bbmodel", [clip("snap", 1, "once", **{next(iter(BONES)): keys})])
    assert compress(source, "b.bbmodel")["error"] <= 0.01
