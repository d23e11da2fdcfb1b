import json
from pathlib import Path

import numpy as np
import pytest

from chronos_cli.anim.pose.skeleton import rotation_matrices
from support.cli import chronos
from support.clip_models import BONES, clip, farthest, key, points, random_clip, read, uuid_of, write_project

RAISE = clip("raise", 1, right_arm=[key("rotation", 0, (0, 0, 0)), key("rotation", 1, (-150, 40, 20))])


def retarget(*options, output="c.bbmodel"):
    return chronos("clip", "retarget", "a.bbmodel", "--to", "b.bbmodel", "-o", output, "--format", "json", *options)


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_model_with_other_names_rests_and_signs_moves_alike(seed):
    write_project("a.bbmodel", [random_clip(seed)], ("4.10", "5.0")[seed % 2], rests={"spine": [10, 0, 0]})
    bones = {name.title().replace("_", " "): tuple(2 * part for part in pivot) for name, pivot in BONES.items()}
    write_project("b.bbmodel", [clip("own", 1)], ("4.10", "5.0")[seed // 2], bones, {"Right Arm": [5, 10, 60]})
    report = retarget().json
    assert (report["scale"], report["unpaired"], report["pairs"]["right_arm"]) == (2, [], "Right Arm")
    assert farthest(2 * points("a.bbmodel", "mixed"), points("c.bbmodel", "mixed")) < 1e-6
    before, after = (json.loads(Path(name).read_text()) for name in ("b.bbmodel", "c.bbmodel"))
    added = after["animations"].pop()
    assert after == before
    assert set(added["animators"]) == {"effects", *map(uuid_of, bones)}


def test_a_clip_whose_name_holds_half_a_character_is_refused_and_hides_no_other():
    broken = [clip("cut", 1) | {"name": name} for name in ("cut\ud83d", "cut\ud83e")]
    write_project("a.bbmodel", [*broken, RAISE])
    write_project("b.bbmodel")
    refused = retarget()
    assert refused.code == 2
    assert 'the name of clip "cut?" holds half of a character' in refused.err
    assert retarget("--clip", "raise").code == 0
    assert farthest(points("a.bbmodel", "raise"), points("c.bbmodel", "raise")) < 1e-6


def test_a_limb_that_was_built_along_other_axes_moves_alike():
    write_project("a.bbmodel", [RAISE])
    hand = np.add(BONES["right_arm"], rotation_matrices(np.array([0, 0, 90.0])).T @ (0, -16, 0))
    write_project("b.bbmodel", bones=BONES | {"hand": tuple(hand)}, rests={"right_arm": [0, 0, 90]})
    assert retarget(output="c.animation.json").code == 0
    moved = points("c.animation.json", "raise", like="b.bbmodel")
    assert farthest(points("a.bbmodel", "raise")[:, :4], moved[:, :4]) < 0.001


def test_the_map_pairs_what_names_do_not_and_the_rest_is_listed():
    write_project("a.bbmodel", [RAISE])
    write_project("b.bbmodel", [clip("raise", 2)], bones={"hips": (0, 16, 0), "01": (8, 24, 0), "hand": (8, 8, 0)})
    assert retarget().json["lost"] == ["right_arm"]
    Path("map.yml").write_text("right_arm: 01\nhand:\n")
    report = retarget("--map", "map.yml", "--overwrite").json
    assert (report["unpaired"], report["unused"], report["replaced"]) == (["spine", "hand"], ["hand"], ["raise"])
    assert list(read("c.bbmodel").clips["raise"].bones) == ["01"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hips: hips\nright_arm: hnad", 'b.bbmodel has no bone "hnad"'),
        ("tail: hand", 'a.bbmodel has no bone "tail"'),
        ("hips: hand\nspine: hand", "two bones"),
        ("hips: [hand]", "one bone"),
        ("- hips", "pairs no bones"),
        ("hips: {", "map.yml:"),
    ],
)
def test_a_bad_map_is_named_and_nothing_is_written(text, words):
    write_project("a.bbmodel", [RAISE])
    write_project("b.bbmodel")
    Path("map.yml").write_text(text)
    result = retarget("--map", "map.yml")
    assert (result.code, words in result.err, Path("c.bbmodel").exists()) == (2, True, False), result.err
