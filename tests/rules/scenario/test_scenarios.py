import pytest

from chronos_cli import api
from chronos_cli.rules.engine.check import check_scenario
from support.marked_packs import BASE, EXTENDED, MODEL, assert_marks
from support.packs import write_pack

CASES = {
    "what it plays": (
        BASE,
        """
        --- scripts/a.yml
        controller: swrod #! unknown-controller -> sword
        bones: all
        timeline: [{at: 0, try_state: anything}]
        --- scripts/b.yml
        client: heor #! unknown-client -> hero
        --- scripts/c.yml
        profession: rpg:mage #! unknown-profession
        """,
    ),
    "steps": (
        BASE,
        """
        --- keybinding.yml
        keys: {dodge: V}
        --- controllers/axe.yml
        setting: {client_controller_id: hero}
        state: {chop: {controller: main, state_name: slash, duration: 600}}
        --- scripts/a.yml
        pack: ..
        controller: sword
        targets: [{name: dummy}]
        timeline:
          - {at: 900, try_state: chop}
          - {at: 0, press: V} #! unknown-key-id -> dodge
          - {at: 0, key_down: dodge}
          - {at: 0, try_state: chop} #! unknown-state
          - {at: 0, control: {state: cutt}} #! unknown-state -> cut
          - {at: 0, hurt: {amount: 1, from: dumy}} #! bad-value -> dummy
          - {at: 0, attack: normal} #! bad-value
          - {at: 0, param: {pace: 1}} #! unknown-parameter
          - {at: 0, expect: {helth: 20, no_events: []}} #! unknown-key:error -> health
          - {at: 500, set_controller: axe}
          - {at: 950, set_controller: axes} #! unknown-controller -> axe
          - {at: 1000, reload: ../../next}
          - {at: 1000, press: added-later}
        """,
    ),
    "expected events": (
        BASE,
        """
        --- scripts/a.yml
        controller: sword
        timeline:
          - {at: 0, expect: {events: [enter, {function: dash}, {type: refused, reason: cooldown, state: null}]}}
          - {at: 0, expect: {no_events: [hit, refuse]}} #! bad-value -> refused
          - {at: 0, expect: {events: {type: entre, stat: cut}}} #! bad-value -> enter
          - {at: 0, expect: {no_events: [{type: refused, reasn: x}]}} #! unknown-key:error -> reason
          - {at: 0, expect: {no_events: [{type: enter, reason: cooldown}]}} #! unknown-key
          - {at: 0, expect: {no_events: [{tpye: enter}]}} #! unknown-key -> type
          - {at: 0, expect: {no_events: [{reason: cooldwn}]}} #! bad-value -> cooldown
          - {at: 0, expect: {no_events: [{reason: [cooldown]}]}} #! bad-value
          - {at: 0, expect: {no_events: [{type: leave, cause: cancle}]}} #! bad-value -> cancel
          - {at: 0, expect: {no_events: true}} #! wrong-type
          - {at: 0, expect: {no_events: null}} #! wrong-type
          - {at: 0, expect: {no_events: [[hit]]}} #! wrong-type
          - {at: 0, expect: {no_events: [{}]}} #! wrong-type
          - {at: 0, expect: {no_events: [{type: [hit]}]}} #! wrong-type
        """,
    ),
    "a client alone takes no input": (
        BASE,
        EXTENDED,
        """
        --- client/hero.yml
        main: {initial_state: idle, parameters: {pace: {type: float}}, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        --- scripts/a.yml
        client: hero
        timeline:
          - {at: 0, click: LEFT} #! bad-value
          - {at: 0, param: {pace: 1}, set: {speed: 1}}
          - {at: 0, param: {paec: 1}} #! unknown-parameter -> pace
        """,
    ),
    "another pack's names are not judged": (
        BASE,
        """
        --- scripts/a.yml
        pack: ../../other
        controller: axe
        timeline:
          - {at: 0, press: dodge}
          - {at: 0, expect: {client.main.state: idle}} #! unknown-key
        """,
    ),
    "bones": (
        BASE,
        MODEL,
        """
        --- controllers/bare.yml
        setting: {client_controller_id: hero}
        --- scripts/a.yml
        controller: sword
        bones: [arm, bdoy] #! unknown-bone -> body
        --- scripts/b.yml
        client: hero
        bones: all
        root_bone: hip #! unknown-bone
        --- scripts/c.yml
        controller: bare
        bones: all #! unknown-model:error
        --- scripts/d.yml
        controller: bare
        model: knigth #! unknown-model -> knight
        bones: [arm]
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    assert_marks(tmp_path, "".join(part.rstrip(" ") for part in CASES[case]))


def test_the_config_cannot_switch_off_the_checks_of_a_script_that_is_run(tmp_path):
    config = '--- chronos.toml\nignore = ["unknown-state"]\nseverity = {unknown-state = "info"}\n'
    script = "--- scripts/a.yml\ncontroller: sword\ntimeline: [{at: 0, try_state: chop}]\n"
    assert_marks(tmp_path, BASE + config + script)
    pack = api.load(tmp_path)
    assert [(each.rule, each.severity) for each in check_scenario(pack.scenarios[0], pack, [])] == [
        ("unknown-state", "error")
    ]


def test_names_after_a_reload_are_those_of_the_new_pack(tmp_path):
    steps = (
        "[{at: 0, try_state: cut}, {at: 50, reload: ../../new}, {at: 50, try_state: chop}, {at: 99, try_state: cut}]"
    )
    old = api.load(write_pack(tmp_path / "old", f"{BASE}--- scripts/a.yml\ncontroller: sword\ntimeline: {steps}\n"))
    new = api.load(write_pack(tmp_path / "new", BASE.replace("cut", "chop")))
    (found,) = check_scenario(old.scenarios[0], old, [], [new])
    assert (found.rule, found.span) == ("unknown-state", old.scenarios[0].steps[3].step.span)
