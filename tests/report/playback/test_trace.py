import re

import pytest

from support.cli import chronos
from support.packs import EXAMPLES
from support.playing import script, sword

PACK = sword("""
    state:
      cut:
        {ACT, duration: 500, execute: {hit: {expression: "var.rage = 1; self.attack(self.getNearestLivingEntity(3))"}}}
    combo: {cut: {LEFT}}
""")
CLICK = "at: 0, click: LEFT"


@pytest.mark.parametrize(
    ("expectation", "told"),
    [
        (
            "{events: [input, {type: enter, cause: auto}]}",
            'wanted the event {"type": "enter", "cause": "auto"}, but got {"type": "enter", "cause": "input"}',
        ),
        ("{events: hurt}", 'wanted the event "hurt", but there was none of that type'),
        ("{events: []}", 'wanted no event at all, but got {"type": "input"}, {"type": "enter"}'),
        ("{no_events: [hurt, enter]}", 'wanted no event "enter", but it happened'),
        ("{vars: {raeg: 1}}", "wanted vars.raeg to be 1, but the frame has no such key"),
        ("{client: {mian: {state: act}}}", "client holds: main"),
        ("{state: null}, within: 100", "no tick from 0 to 100 ms matches; on the last: wanted state to be null"),
    ],
)
def test_a_failed_expectation_names_what_differs(pack_folder, expectation, told):
    pack_folder(PACK + script(CLICK, f"at: 0, expect: {expectation}"))
    result = chronos("simulate", "script.yml", "--quiet")
    assert result.code == 1
    assert told in result.out


def test_the_trace_shows_facts_where_they_change_and_a_hit_once(pack_folder):
    head = "controller: sword\nplayer: {food: 3}\ntargets: [{name: dummy}]"
    pack_folder(PACK + script(CLICK, "at: 100, set: {food: 3, speed: 0.2, using: {hand: left, item: bow}}", head=head))
    out = chronos("simulate", "script.yml").out
    assert re.findall("player: (.*)", out) == ["food = 3", 'speed = 0.2, using = {"hand": "left", "item": "bow"}']
    assert "hit dummy for 1" in out
    assert "call attack" not in out


def test_the_trace_leaves_out_bones_at_rest():
    out = chronos("simulate", EXAMPLES / "locomotion/scripts/eight-ways.yml").out
    assert "pose.right_arm.rotation = [0, 0, 3]" in out
    assert "scale = [1, 1, 1]" not in out


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ("at: 3s, click: LEFT", 'script.yml:4:21: this step never happens, since it comes after "until"'),
        ("at: 0, mouse_up: LEFT", 'script.yml:4:23: "LEFT" is not down, so letting go does nothing'),
        ("at: 0, key_up: dodge, every: 100", '"dodge" is not down'),
    ],
)
def test_a_step_that_does_nothing_gets_one_notice(pack_folder, step, told):
    pack_folder(PACK + script(step))
    result = chronos("simulate", "script.yml")
    assert (result.code, result.err.count(told)) == (0, 1)


def test_notices_do_not_grow_with_the_run(pack_folder):
    pack = sword("""
        state: {cut: {ACT, duration: 50, execute: {ask: {expression: "self.getPlaceholder('p' + ++var.n)"}}}}
        combo: {cut: {LEFT}}
    """)
    pack_folder(pack + script("at: 0, click: LEFT, every: 100", until="20s"))
    assert chronos("simulate", "script.yml", "--quiet").err.count("is not simulated") == 100
