import pytest

from support.marked_packs import BASE, assert_marks


@pytest.mark.parametrize(
    ("expected", "mark"),
    [
        ("state: cutt", "unknown-state -> cut"),
        ("events: [{type: enter, state: slash}]", "unknown-state"),
        ("no_events: [{state: cutt}]", "unknown-state -> cut"),
        ("no_events: [{state: cut}, {state: slash}, {type: input, value: LEFT}], state: null", ""),
        ("client: {main: {state: slahs}}", "unknown-client-state -> slash"),
        ("client: {main: {clips: {slahs: 0}}}", "unknown-animation -> slash"),
        ("no_events: {type: client_state, controller: mian}", "unknown-sub-controller -> main"),
        ("no_events: {type: controller_changed, controller: swrod}", "unknown-controller -> sword"),
        ("no_events: {type: hit, target: dumy}", "bad-value -> dummy"),
        ("no_events: {type: execute, step: gone}", "bad-value"),
        ("no_events: {type: call, function: dsah}", "unknown-function -> dash"),
        ("no_events: {type: input, input: KEY_PRES}", "bad-value -> KEY_PRESS"),
        ("no_events: {type: hit, source: quak}", "bad-value -> quake"),
        ("no_events: {type: effect_started, effect: pary}", "bad-value -> parry"),
        ("no_events: [{input: KEY_HOLD}, {input: DASH}, {effect: mark}, {source: null}]", ""),
        ("aiming: meteor", "unknown-skill"),
        ("aiming: null", ""),
        ("vars: {rage: null}", "bad-value"),
        ("no_events: [{type: call, function: dash}, {type: hit, target: dummy}]", ""),
    ],
)
def test_a_name_that_nothing_has(tmp_path, expected, mark):
    script = f"timeline: [{{at: 0, expect: {{{expected}}}}}]{mark and ' #! '}{mark}"
    assert_marks(tmp_path, f"{BASE}--- scripts/a.yml\ncontroller: sword\ntargets: [{{name: dummy}}]\n{script}\n")


def test_another_pack_may_have_the_state(tmp_path):
    script = "controller: sword\ntimeline: [{at: 0, expect: {state: new}}, {at: 50, reload: ../next}]\n"
    assert_marks(tmp_path, f"{BASE}--- scripts/a.yml\n{script}")


def test_a_variable_that_the_script_gives(tmp_path):
    script = "controller: sword\nvars: {rage: 1}\ntimeline:\n- {at: 0, expect: {vars: {rage: null}}}\n"
    wrong = "- {at: 0, expect: {vars: {raeg: null}}} #! bad-value -> rage\n"
    assert_marks(tmp_path, f"{BASE}--- scripts/a.yml\n{script}{wrong}")
