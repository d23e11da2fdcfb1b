"""What a tick skips must not show."""

from support.arena import fight
from support.playing import events, sword


def test_a_body_that_has_rested_can_jump(tmp_path):
    frames = fight(tmp_path, {0: "1"}, {"at": 200, "action": "JUMP"})
    assert [frame["on_ground"] for frame in frames].index(False) == 4


def test_a_state_ends_on_time_where_the_division_is_inexact(play):
    """350 / 0.7 is a little over 500."""
    pack = sword("""
        state: {one: {ACT, duration: 350, speed: 0.7}}
        combo: {one: {LEFT}}
    """)
    assert events(play(pack, "at: 0, click: LEFT"), "leave", "cause") == [(500, "end")]


def test_each_refusal_tells_its_own_state_and_values(play):
    pack = sword("""
        state:
          one: {ACT, duration: 50, conditions: {expression: "self.getFood() > 30"}}
          two: {ACT, duration: 50, conditions: {expression: "self.getFood() > 40"}}
        combo: {one: {LEFT}, two: {RIGHT}}
    """)
    frames = play(pack, "at: 0, click: LEFT", "at: 50, click: RIGHT", "at: 100, set: {food: 6}, click: LEFT")
    assert [message for _, message in events(frames, "refused", "message")] == [
        "self.getFood() > 30 is false: self.getFood() was 20",
        "self.getFood() > 40 is false: self.getFood() was 20",
        "self.getFood() > 30 is false: self.getFood() was 6",
    ]
