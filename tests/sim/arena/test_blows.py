"""Strength, immunity, knockback and death."""

from support.arena import CUT, fight, of_type

DUMMY = {"targets": [{"name": "dummy", "health": 25, "fixed": True}], "player": {"attack_damage": 10}}
RIVAL = {"targets": [{"name": "rival", "controller": "sword"}]}


def hits(frames):
    return [hit for frame in frames for hit in of_type(frame, "hit", "outcome", "damage")]


def test_immunity_lasts_ten_ticks_and_overkill_does_not_count(tmp_path):
    frames = fight(tmp_path, dict.fromkeys((0, 9, 10, 20), CUT), **DUMMY)
    assert hits(frames) == [("full", 10), ("immune", 0), ("full", 10), ("full", 5)]
    assert of_type(frames[20], "died", "target") == [("dummy",)]
    assert "over at 500 ms" in of_type(frames[9], "hit", "message")[0][0]


def test_a_greater_blow_deals_the_difference(tmp_path):
    frames = fight(tmp_path, {0: CUT, 5: f"self.addPotionEffect('strength', 9, 0); {CUT}"}, **DUMMY)
    assert hits(frames) == [("full", 10), ("partial", 3)]


def test_a_weak_blow_says_when_it_would_be_whole(tmp_path):
    head = DUMMY | {"player": {"attack_damage": 10, "attack_speed": 1.6}, "arena": {"immunity": 0}}
    frames = fight(tmp_path, {0: CUT, 5: CUT, 17: CUT}, **head)
    assert hits(frames) == [("full", 10), ("full", 3.5488), ("full", 10)]
    assert "whole from 600 ms" in of_type(frames[5], "hit", "message")[0][0]


def test_only_a_falling_attacker_is_critical(tmp_path):
    steps = {"click": "LEFT", "action": "JUMP"}
    frames = fight(tmp_path, {2: CUT, 8: CUT}, steps, **DUMMY, arena={"immunity": 0})
    assert hits(frames) == [("full", 10), ("full", 15)]


def test_a_dodge_resets_strength_and_begins_no_immunity(tmp_path):
    steps = {"click": "RIGHT", "by": "rival"}, {"click": "LEFT"}
    assert hits(fight(tmp_path, {3: CUT, 5: CUT}, *steps, **RIVAL)) == [("dodged", 0), ("full", 0.4)]


def test_hurt_obeys_immunity_and_the_dead_take_no_steps(tmp_path):
    steps = [{"hurt": 5}, {"at": 50, "hurt": 5}, {"at": 100, "hurt": 30}, {"at": 150, "click": "LEFT", "move": "left"}]
    frames = fight(tmp_path, {0: CUT}, *steps, ticks=4)
    assert [frame["health"] for frame in frames] == [15, 15, 0, 0]
    assert of_type(frames[2], "died", "target") == [("player",)]
    assert (frames[3]["state"], frames[3]["position"]) == (None, [0, 0, 0])


def test_blows_that_answer_blows_end_in_an_error(tmp_path):
    setting, arena = {"action": {"damage": CUT}}, {"immunity": 0}
    frame = fight(tmp_path, {0: CUT}, **RIVAL, setting=setting, arena=arena, ticks=1)[0]
    assert of_type(frame, "error") or of_type(frame["targets"]["rival"], "error")
