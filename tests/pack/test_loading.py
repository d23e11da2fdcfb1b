import pytest

from chronos_cli import api
from chronos_cli.rules.engine import check
from support.playing import HERO, sword


def faults(pack):
    return [(fault.rule, fault.finding.span.line) for fault in pack.faults]


def test_defaults_come_from_the_schema(pack_folder):
    pack_folder(sword("\nstate: {cut: {ACT, duration: '600', execute: {a: {expression: self.bounce()}}}}"))
    controller = api.load().controllers["sword"]
    cut = controller.states["cut"]
    assert controller.input_buffer == (True, 3, 300)
    assert (cut.constant_duration, cut.speed.constant, cut.buffer_at, cut.cooldown) == (600, 1, -1, None)
    assert (cut.executes[0].at, cut.executes[0].runs, cut.executes[0].catch_up) == (0, 1, "COALESCE")


def test_a_broken_value_reads_as_its_default_and_hides_nothing_else(pack_folder):
    pack_folder(HERO.replace("act, inTick: 0}", "act, inTick: soon, speed: .nan, weight: 2}\n    wave: hello"))
    pack = api.load()
    states = pack.clients["hero"].subs["main"].states
    assert (states["act"].in_tick, states["act"].speed, states["act"].weight) == (5, 1, 2)
    assert sorted(faults(pack)) == [("bad-value", 4), ("wrong-type", 4), ("wrong-type", 5)]
    assert not states.lacks("wave")
    assert states.lacks("wove")


def test_a_dotted_path_that_works_is_nested(pack_folder):
    pack_folder(
        sword("""
        state:
          cut: {ACT, duration: 600, cooldown: {time: 900}, cooldown.enable: true, execute.hit.expression: self.bounce()}
        state.cut.windows.derive: {start: 1, end: 2}
        """)
    )
    pack = api.load()
    cut = pack.controllers["sword"].states["cut"]
    assert faults(pack) == []
    assert (cut.cooldown.time.constant, cut.executes[0].name, cut.windows["derive"][0].end) == (900, "hit", 2)


@pytest.mark.parametrize("name", ["cut1.5", "cut.speed", "cut.", ".cut"])
def test_a_dotted_name_is_one_fault_and_stays_whole(pack_folder, name):
    pack_folder(sword(f"\nstate:\n  {name}: {{ACT, duration: 600}}"))
    pack = api.load()
    assert faults(pack) == [("dotted-key", 3)]
    assert list(pack.controllers["sword"].states) == [name]


def test_a_dotted_path_leaves_an_aliased_section_alone(pack_folder):
    pack_folder(
        sword("""
        state:
          one: {ACT, duration: 600, cooldown: &wait {enable: true, time: 900}}
          two: {ACT, duration: 600, cooldown: *wait, cooldown.group: other}
        """)
    )
    assert [state.cooldown.group for state in api.load().controllers["sword"].states.values()] == ["-", "other"]


def test_extends_inherits_over_levels_and_survives_a_cycle(pack_folder):
    def controller(name, parent, duration):
        state = f"{{controller: main, state_name: act, duration: {duration}}}"
        setting = f"{{client_controller_id: hero, extends: {parent}}}"
        return f"--- controllers/{name}.yml\nsetting: {setting}\nstate: {{cut: {state}, {name}: {state}}}\n"

    pack_folder(HERO + controller("a", "b", 1) + controller("b", "c", 2) + controller("c", "b", 3))
    heir = api.load().controllers["a"]
    assert heir.ancestors == ("b", "c")
    assert {name: state.constant_duration for name, state in heir.states.items()} == {"cut": 1, "a": 1, "b": 2, "c": 3}
    assert not heir.states.complete


@pytest.mark.parametrize(
    ("written", "ms"), [("300", 300), ("300ms", 300), ("0.35s", 350), ("9t", 450), ('"2 s"', 2000)]
)
def test_times_have_units(pack_folder, written, ms):
    pack_folder(f"{HERO}--- scripts/a.yml\nclient: hero\ntimeline: [{{at: {written}, set: {{speed: 1}}}}]\n")
    (scenario,) = api.load().scenarios
    assert (scenario.steps[0].at, scenario.until) == (ms, ms + 2000)


def test_no_rule_repeats_a_fault_that_loading_found(pack_folder, monkeypatch):
    pack_folder(sword("\nstate: {cut: {ACT, duration: '1 +', sped: 2, charge: 3}}"))
    pack, raised = api.load(), []
    monkeypatch.setattr(check, "with_joined_items_explained", lambda found, _: raised.extend(found) or raised)
    api.validate(pack)
    assert sorted(fault.rule for fault in pack.faults) == ["script-syntax", "unknown-key", "wrong-type"]
    assert [raised.count(fault) for fault in pack.faults] == [1, 1, 1]
