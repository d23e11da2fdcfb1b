"""Second players: scripts, expectations, the trace, bad input, forms, and the properties of a duel."""

import json
import random
from pathlib import Path

import pytest

from chronos_cli import api
from support.arena import CUT, arena_pack, of_type
from support.cli import chronos

RIVAL = {"name": "rival", "controller": "sword"}
FORMS = Path(__file__).parents[3] / "packs/three-souls"


def simulate(folder, *options, **script):
    arena_pack(folder, {0: CUT})
    (folder / "fight.yml").write_text(json.dumps({"controller": "sword", "arena": True, "until": 500, **script}))
    return chronos("simulate", folder / "fight.yml", *options)


@pytest.mark.parametrize(("key", "code"), [("events", 0), ("no_events", 1), ("evnts", 2)])
def test_expectations_and_coverage_reach_a_rival(tmp_path, key, code):
    expect = {"targets": {"rival": {key: [{"type": "hit", "target": "player"}]}}}
    timeline = [{"at": 0, "by": "rival", "click": "LEFT"}, {"at": 0, "expect": expect}]
    result = simulate(tmp_path, "--coverage", targets=[RIVAL], timeline=timeline)
    assert result.code == code
    assert "act/t0 was not reached" not in result.out


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ({"timeline": [{"at": 0, "by": "rivl", "click": "LEFT"}]}, 'no target "rivl"'),
        ({"timeline": [{"at": 0, "face": "nobody"}]}, 'no target "nobody"'),
        ({"timeline": [{"at": 0, "set": {"speed": 1}}]}, "move: forward"),
        ({"timeline": [{"at": 0, "by": "player", "expect": {"health": 20}}]}, "does not go with"),
        ({"targets": [{"name": "a"}], "timeline": [{"at": 0, "by": "a", "click": "LEFT"}]}, "not a fighter"),
        ({"player": {"on_ground": False}}, "action: JUMP"),
        ({"targets": [{"name": "player"}]}, "rename"),
        ({"targets": [{"name": "a", "spawn": [0, 0, 10**13]}]}, '"spawn" must be'),
        ({"targets": [{"name": "a", "controller": "swrod"}]}, "unknown-controller"),
        ({"targets": [{"name": f"a{number}"} for number in range(64)]}, "64 bodies"),
        ({"arena": False, "targets": [RIVAL]}, "arena: true"),
        ({"arena": False, "timeline": [{"at": 0, "move": "left"}]}, "arena: true"),
    ],
)
def test_bad_input_is_a_located_error(tmp_path, script, told):
    result = simulate(tmp_path, **script)
    assert (result.code, told in result.err, "fight.yml:1:" in result.err) == (2, True, True)


def test_a_quick_question_says_by_how_much_a_blow_missed(tmp_path):
    options = "--input", "click:LEFT@0 rival.click:LEFT@100", "--dummy", "5@90", "--rival", "sword"
    out = chronos("simulate", arena_pack(tmp_path, {0: CUT}), *options).out
    assert "the radius misses dummy by 1.4 blocks" in out
    assert "[rival] hit player for 1" in out


def test_a_forms_attack_goes_where_the_body_faces():
    pack = api.load(FORMS)
    targets = [{"name": "ahead", "distance": 1}, {"name": "right", "distance": 1, "angle": 100}]
    session = api.Session({"form": pack.forms.slots[0].text, "arena": True, "targets": targets}, pack)
    session.send({"face": "right", "attack": "normal"})
    frames = [session.advance().to_json() for _ in range(20)]
    assert [hit for frame in frames for hit in of_type(frame, "hit", "target", "outcome")] == [("right", "full")]
    assert frames[-1]["position"] == [0, 0, 0]


def duel(pack, seed, sides):
    """The two act on different ticks, so that the order within one does not matter."""
    dice = random.Random(seed)
    session = api.Session({"controller": "sword", "arena": True, "targets": [RIVAL]}, pack)
    for turn in range(60):
        me, other = sides if turn % 2 else sides[::-1]
        move = {"move": dice.choice(["forward", "forward", "left", "stop"])}
        step = dice.choice([move, {"face": other}, {"click": "LEFT"}, {"click": "RIGHT"}, {"action": "JUMP"}])
        session.send({"at": turn * 150, "by": me, **step})
    return session, [session.advance().to_json() for _ in range(200)]


@pytest.mark.parametrize("seed", range(3))
def test_a_duel_mirrors_replays_and_never_heals(tmp_path, seed):
    pack = api.load(arena_pack(tmp_path, {0: f"{CUT}; self.dash(0.2, 0)"}))
    (session, frames), (_, swapped) = duel(pack, seed, ("player", "rival")), duel(pack, seed, ("rival", "player"))
    for one, other in zip(frames, swapped, strict=True):
        for mine, theirs in ((one, other["targets"]["rival"]), (one["targets"]["rival"], other)):
            x, y, z = theirs["position"]
            assert (mine["state"], mine["health"]) == (theirs["state"], theirs["health"])
            assert mine["position"] == pytest.approx([-x, y, 2 - z], abs=2e-4)
    healths = [(frame["health"], frame["targets"]["rival"]["health"]) for frame in frames]
    assert sum(healths[-1]) < 40
    assert all(list(side) == sorted(side, reverse=True) for side in zip(*healths, strict=True))
    (tmp_path / "again.yml").write_text(json.dumps(session.script()))
    assert [frame.to_json() for frame, _ in api.simulate(tmp_path / "again.yml")] == frames


def test_launch_holds_a_body_at_its_height_and_then_it_falls():
    pack = api.load(FORMS)
    session = api.Session({"form": "SkyForm", "arena": True, "targets": [{"name": "dummy", "distance": 1}]}, pack)
    session.send({"attack": "normal", "every": 300, "times": 3})
    seen = [session.advance().to_json()["targets"]["dummy"] for _ in range(80)]
    held = [(dummy["position"][1], dummy["effects"]["launch"]["height"]) for dummy in seen if dummy["effects"]]
    assert len(held) > 1
    assert all(y == height > 0 for y, height in held)
    assert (seen[-1]["position"], seen[-1]["on_ground"]) == ([0, 0, 1], True)


def test_a_forms_box_misses_a_body_above_it():
    targets = [{"name": name, "spawn": [0, y, 1], "fixed": True} for name, y in (("low", 1), ("high", 6))]
    session = api.Session({"form": "SkyForm", "arena": True, "targets": targets}, FORMS)
    session.send({"attack": "normal"})
    assert [hit for _ in range(9) for hit in of_type(session.advance().to_json(), "hit", "target")] == [("low",)]


def casting(form, slot, target):
    session = api.Session({"form": form, "arena": True, "targets": [{"name": "dummy", **target}]}, FORMS)
    session.send({"cast": slot})
    return session


def form_and_slot(skill):
    forms = api.load(FORMS).forms.forms.values()
    return next((form.id, slot) for form in forms for slot, name in form.skills.items() if name.text == skill)


def test_a_slow_debuff_slows_walking():
    session = casting(*form_and_slot("FissureStomp"), {"distance": 2})
    session.send({"at": 1000, "by": "dummy", "move": "back"})
    places = [session.advance().to_json()["targets"]["dummy"]["distance"] for _ in range(51)]
    assert (places[50] - places[40]) * 2 == pytest.approx(4.317 * 0.6, abs=0.01)


def test_a_projectile_shows_its_path_as_boxes():
    skill = next(each.id for each in api.load(FORMS).forms.skills.values() if each.effect_type == "Projectile")
    session = casting(*form_and_slot(skill), {"distance": 6})
    boxes = [box for _ in range(40) for box in session.advance().to_json()["selectors"] if box["shape"] == "box"]
    assert boxes[1]["origin"][2] - boxes[0]["origin"][2] == boxes[0]["length"]
    assert [box["inside"] for box in boxes if box["inside"]] == [["dummy"]]
