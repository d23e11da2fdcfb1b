"""Walking, dashes, teleports, turning, potions and selectors."""

import pytest

from chronos_cli import api
from support.arena import arena_pack, fight, of_type


@pytest.mark.parametrize(
    ("facts", "potion", "a_second"),
    [
        ({}, "", 4.317),
        ({"sprinting": True}, "", 5.612),
        ({"sneaking": True}, "", 1.295),
        ({}, "self.addPotionEffect('SPEED', 99, 1)", 4.317 * 1.4),
        ({}, "self.addPotionEffect('SLOW', 99, 0)", 4.317 * 0.85),
    ],
)
def test_walking_speeds_are_minecrafts(tmp_path, facts, potion, a_second):
    frames = fight(tmp_path, {0: potion or "1"}, {"click": "LEFT", "move": "forward"}, player=facts, ticks=41)
    assert frames[40]["position"][2] - frames[20]["position"][2] == pytest.approx(a_second, abs=0.002)


def test_a_jump_peaks_and_lands(tmp_path):
    frames = fight(tmp_path, {0: "1"}, {"action": "JUMP", "every": 100, "times": 3})
    assert max(frame["position"][1] for frame in frames) == 1.2522
    assert [frame["on_ground"] for frame in frames].index(True) == 11


@pytest.mark.parametrize(
    ("call", "position"),
    [
        ("dashLeft(1, 0.5)", [1, 0.5, 0]),
        ("dashBack(1, 0)", [0, 0, -1]),
        ("dashAdvanced(1, 2, 0)", [-2, 0, 1]),
        ("dash(1000000, 0)", [0, 0, 24]),
        ("jump(2)", [0, 2, 0]),
        ("bounce()", [0, 0.0784, 0]),
        ("teleportRight(2)", [-2, 0, 0]),
        ("teleportUp(4.9)", [0, 0, 0]),
        ("teleportUp(5)", [0, 4.9216, 0]),
    ],
)
def test_functions_move_the_body(tmp_path, call, position):
    assert fight(tmp_path, {0: f"self.{call}"}, ticks=1)[0]["position"] == position


def test_an_absurd_dash_is_an_error(tmp_path):
    frame = fight(tmp_path, {0: "self.dash(math.pow(10, 400), 0)"}, ticks=1)[0]
    assert (len(of_type(frame, "error")), frame["position"]) == (1, [0, 0, 0])


@pytest.mark.parametrize(
    ("selector", "inside"),
    [
        ("Radius(3)", ["corner", "above", "same"]),
        ("Cone(3, 100)", ["corner", "same"]),
        ("Box(2, 4, 4)", ["same"]),
        ("Ring(3, 4)", ["above"]),
    ],
)
def test_selectors_use_true_positions(tmp_path, selector, inside):
    places = {"corner": [3.5, 0, 3.5], "above": [0, 3, 1], "same": [0, 0, 0], "far": [0, 0, 4.5]}
    targets = [{"name": name, "spawn": spawn, "fixed": True} for name, spawn in places.items()]
    frame = fight(tmp_path, {0: f"self.getLivingEntitiesIn{selector}"}, targets=targets, ticks=1)[0]
    assert frame["selectors"][0]["inside"] == inside


def test_turning_takes_the_short_way(tmp_path):
    targets = [{"name": "dummy", "angle": -170}]
    frames = fight(tmp_path, {0: "self.turnToCone(4, 90, 0.5)"}, {"face": 170, "click": "LEFT"}, targets=targets)
    assert frames[0]["yaw"] == 180


def test_a_weaker_potion_waits_behind_a_stronger_one(tmp_path):
    frames = fight(tmp_path, {0: "self.addPotionEffect('speed', 2, 2); self.addPotionEffect('speed', 4, 0)"}, ticks=5)
    assert [frame["effects"].get("speed", {}).get("level") for frame in frames] == [3, 3, 1, 1, None]


def test_move_cancel_goes_by_the_held_direction(tmp_path):
    frames = fight(tmp_path, {0: "self.dash(50, 0)"}, {"click": "LEFT", "move": "forward"})
    assert of_type(frames[18], "leave", "cause") == [("move_cancel",)]


def test_outside_the_arena_one_notice_points_to_it(tmp_path):
    session = api.Session(
        {"controller": "sword"}, arena_pack(tmp_path, {0: "self.dash(1, 0); self.turnToNearby(3, 1)"})
    )
    session.send({"click": "LEFT"})
    assert "position" not in session.advance().to_json()
    assert ["arena: true" in str(notice) for notice in session.notices] == [True]
