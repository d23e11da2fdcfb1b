"""Aimed skills, overrides, professions, lag, handlers and placeholders."""

import pytest

from support.cli import chronos
from support.exploring import events_of
from support.packs import write_pack
from support.playing import entered, events, frames_of, script

PACK = """
--- client/hero.yml
main:
  initial_state: idle
  states: {act: {animation: act}, idle: {animation: idle}}
--- keybinding.yml
category: Combat
keys: {q: Q, e: E, f: F, g: G}
skill_slots: [q, e, f]
--- controllers/sword.yml
setting: {client_controller_id: hero, action: {init: var.cuts = 0}}
state:
  cut:
    controller: main
    state_name: act
    group: attack
    duration: 600
    cooldown: {enable: true, time: 2000, group: blade}
    windows: {cancel: {start: 400, end: 600}}
    execute:
      count: {expression: var.cuts += 1}
      note: {at: 400, expression: "var.seen = self.getPlaceholder('TEXT')"}
  bleed:
    controller: main
    state_name: act
    duration: 500
    execute:
      drip: {handler: "my:bleed", loop: {count: 3, interval: 100}}
  rest: {controller: main, state_name: act, duration: 100}
  meteor: {controller: main, state_name: act, duration: 100, cooldown: {enable: true, time: 900, group: magic}}
  wall: {controller: main, state_name: act, duration: 100}
  heavy: {controller: main, state_name: act, duration: 100, conditions: {expression: "CONDITION"}}
combo:
  heavy: {input: {mode: AND, inputs: [{type: ACTION, value: SNEAK}, {type: KEY_PRESS, value: g}]}}
  cut: {input: {type: MOUSE_CLICK, value: LEFT}}
  bleed: {input: {type: MOUSE_CLICK, value: RIGHT}, derive: {rest: {input: {type: AUTO}}}}
combo_chains:
  magic: {meteor: {input: {type: AUTO}}, wall: {input: {type: AUTO}}}
--- controllers/downed.yml
setting: {client_controller_id: hero}
--- controllers/bow.yml
setting: {client_controller_id: hero}
--- setting.yml
schema_version: 3
default_profession: "my:mage"
--- professions/archer.yml
schema_version: 1
id: "my:archer"
display_name: Archer
controllers: {mode: EXTERNAL, allowed: [bow], default: bow}
--- professions/mage.yml
schema_version: 1
id: "my:mage"
display_name: Mage
controllers: {mode: EXTERNAL, allowed: [sword, downed], default: sword}
skills:
  allowed: ["my:meteor", "my:wall", "my:auto"]
  loadout: {q: {skill: "my:meteor", level: 1}, e: {skill: "my:wall", level: 1}, f: {skill: "my:auto", level: 1}}
  definitions:
    "my:meteor":
      trigger: PRESS
      selector: {provider: "my:aim", type: RING, interaction: PRESS_CONFIRM, timeout_ticks: 10}
      routes: {sword: {chain: magic, entry: meteor}}
    "my:wall":
      trigger: HOLD
      selector: {provider: "my:aim", type: LINE, interaction: HOLD_RELEASE}
      routes: {sword: {chain: magic, entry: wall}}
    "my:auto":
      trigger: PRESS
      selector: {provider: "my:aim", type: RING}
      routes: {sword: {chain: magic, entry: rest}}
""".replace("wall: {input: {type: AUTO}}}", "wall: {input: {type: AUTO}}, rest: {input: {type: AUTO}}}")
ROUTED = """
--- professions/scout.yml
schema_version: 1
id: "my:scout"
controllers:
  mode: ROUTED
  allowed: [sword, bow, downed]
  default: sword
  router:
    triggers:
      enable: true
      list:
        held: {controller: bow, main_hand: {path: kind, value: bow}}
        spent: {controller: downed, papi: "%chronos_state_group%", papi_value: attack}
"""
SCOUT = "profession: my:scout"
MAGE = "profession: my:mage"
DOWNED = "at: 100, override: {controller: downed, for: 500}"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*steps, text="%chronos_state%", condition="true", **top):
        pack = PACK.replace("TEXT", text).replace("CONDITION", condition) + ROUTED.lstrip()
        write_pack(tmp_path, pack + script(*steps or ["at: 0, click: LEFT"], **top))

    return write


@pytest.fixture
def run(write):
    def run(*steps, **options):
        write(*steps, **options)
        return frames_of()

    return run


@pytest.mark.parametrize(
    ("steps", "casts", "endings"),
    [
        (["at: 0, press: q", "at: 450, press: q"], [(450, "meteor")], [(450, "confirmed")]),
        (["at: 0, press: q", "at: 500, press: q"], [], [(500, "timeout"), (1000, "timeout")]),
        (["at: 0, key_down: e", "at: 900, key_up: e"], [(900, "wall")], [(900, "confirmed")]),
        (["at: 0, key_down: e", "at: 600, cancel_aim: true", "at: 900, key_up: e"], [], [(600, "cancelled")]),
        (["at: 0, press: f"], [(0, "rest")], []),
        (["at: 0, press: q", "at: 50, click: LEFT", "at: 100, press: q"], [(50, "cut")], [(100, "confirmed")]),
        (
            ["at: 0, click: LEFT", "at: 50, press: q", "at: 400, press: q"],
            [(0, "cut"), (400, "meteor")],
            [(400, "confirmed")],
        ),
        (["at: 0, key_down: e", "at: 300, press: q"], [], [(500, "replaced")]),
        (["at: 0, press: q", DOWNED], [], [(100, "override")]),
        (["at: 0, press: q", "at: 100, reload: true"], [], [(100, "reload")]),
    ],
)
def test_an_aimed_skill_is_cast_only_when_confirmed(run, steps, casts, endings):
    frames = run(*steps, head=MAGE)
    assert entered(frames) == casts
    assert events(frames, "aim_ended", "cause") == endings


def test_an_aim_shows_in_frames_and_starts_no_cooldown(run):
    frames = run("at: 0, press: q", "at: 600, press: q", "at: 650, press: q", head=MAGE)
    assert [frame["aiming"] for frame in frames[9:14]] == ["my:meteor", None, None, "my:meteor", None]
    assert entered(frames) == [(650, "meteor")]


@pytest.mark.parametrize(
    ("restore", "meanwhile", "controller", "cuts"),
    [
        ("AUTO", [], "sword", 1),
        ("AUTO", ["at: 200, set_controller: bow"], "bow", None),
        ("PREVIOUS_EFFECTIVE", ["at: 200, set_controller: bow"], "sword", 1),
        ("RESELECT_BASE", [], "sword", 0),
        ("EXPLICIT, to: bow", [], "bow", None),
        ("EXPLICIT, to: sword", [], "sword", 0),
    ],
)
def test_restore_decides_what_comes_back(run, restore, meanwhile, controller, cuts):
    frames = run(
        "at: 0, click: LEFT", f"at: 100, override: {{controller: downed, for: 500, restore: {restore}}}", *meanwhile
    )
    assert {(frame["controller"], frame["state"]) for frame in frames[2:12]} == {("downed", None)}
    assert (frames[12]["controller"], frames[12]["vars"].get("cuts")) == (controller, cuts)


@pytest.mark.parametrize(
    ("restore", "held", "controller", "cuts"),
    [
        ("AUTO", "stick", "sword", 1),
        ("AUTO", "bow", "bow", None),
        ("PREVIOUS_EFFECTIVE", "bow", "sword", 1),
        ("RESELECT_BASE", "stick", "sword", 0),
        ("RESELECT_BASE", "bow", "bow", None),
    ],
)
def test_a_router_waits_beneath_an_override_and_is_asked_after_it(run, restore, held, controller, cuts):
    frames = run(
        "at: 0, click: LEFT",
        f"at: 100, override: {{controller: downed, for: 500, restore: {restore}}}",
        f"at: 200, set: {{main_hand: {{kind: {held}}}}}",
        head=SCOUT,
    )
    assert events(frames, "controller_changed", "controller") == [(100, "downed"), (600, controller)]
    assert frames[-1]["vars"].get("cuts") == cuts


@pytest.mark.parametrize(("at", "changes"), [(100, [(600, "downed")]), (700, [])])
def test_a_router_reads_a_placeholder_of_chronos_when_facts_change(run, at, changes):
    frames = run("at: 0, click: LEFT", f"at: {at}, set: {{level: 2}}", head=SCOUT)
    assert events(frames, "controller_changed", "controller") == changes
    assert "only when the facts change" in chronos("simulate", "script.yml").err


def test_cooldowns_run_on_beneath_an_override_whose_span_leaves_out_its_end(run):
    frames = run("at: 0, click: LEFT", DOWNED, "at: 600, click: LEFT")
    assert events(frames, "refused", "reason", "left") == [(600, "cooldown", 1400)]


@pytest.mark.parametrize(
    ("steps", "changes"),
    [
        (["at: 200, override: {controller: bow, for: 100}"], [(200, "bow"), (300, "downed"), (600, "sword")]),
        (["at: 200, override: {controller: bow, for: 1s}"], [(200, "bow"), (1200, "sword")]),
        (["at: 200, end_override: true"], [(200, "sword")]),
    ],
)
def test_each_layer_runs_out_covered_or_not(run, steps, changes):
    frames = run("at: 0, click: LEFT", DOWNED, *steps)
    assert events(frames, "controller_changed", "controller") == [(100, "downed"), *changes]
    assert frames[-1]["vars"] == {"cuts": 1}


@pytest.mark.parametrize(("step", "controller"), [("reload: true", "sword"), ("set_profession: my:archer", "bow")])
def test_a_reload_or_a_profession_empties_the_stack(run, step, controller):
    frames = run(DOWNED, f"at: 200, {step}", head=MAGE)
    assert {frame["controller"] for frame in frames[4:]} == {controller}


def test_a_profession_limits_overrides_and_lets_the_running_state_end(run):
    frames = run(
        "at: 0, click: LEFT",
        "at: 50, override: {controller: bow, for: 1s}",
        "at: 100, set_profession: my:archer",
        head=MAGE,
    )
    assert events(frames, "refused", "reason") == [(50, "not_allowed")]
    assert events(frames, "controller_changed", "controller") == [(600, "bow")]


def test_lag_holds_back_inputs_blows_and_executes(run):
    frames = run("at: 0, click: RIGHT", "at: 50, lag: 250", "at: 100, press: g", "at: 150, hurt: 1")
    assert events(frames, "execute") == [(0,), (300,)]
    assert events(frames, "input", "value") == [(0, "RIGHT"), (300, "g")]
    assert events(frames, "hurt") == [(300,)]


@pytest.mark.parametrize(
    ("answer", "calls", "rests"),
    [("CONTINUE", 3, [500]), ("CANCEL_THIS_LOOP", 1, [500]), ("END_STATE", 1, [0]), ("END_ACTION", 1, [])],
)
def test_a_handler_answers(run, answer, calls, rests):
    frames = run("at: 0, click: RIGHT", head=f'controller: sword\nhandlers: {{"my:bleed": {answer}}}')
    assert len(events(frames, "call")) == calls
    assert [ms for ms, state in entered(frames) if state == "rest"] == rests


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("%chronos_controller%/%chronos_state%/%chronos_state_group%", "sword/cut/attack"),
        ("%chronos_in_state% %chronos_window_cancel% %chronos_window_super_armor%", "true true false"),
        ("%chronos_cooldown_blade% %chronos_cooldown_magic% %chronos_charge_time%", "1600 0 0"),
        ("50% of %mana% %other% %chronos_window_derive%", "50% of 7 %other% given"),
    ],
)
def test_placeholders_are_filled_in_and_facts_win(run, text, filled):
    head = "controller: sword\nplayer: {papi: {mana: 7, chronos_window_derive: given}}"
    assert run(text=text, head=head)[8]["vars"]["seen"] == filled


@pytest.mark.parametrize(("at", "missed_by"), [(150, 50), (600, 500)])
def test_a_late_chord_says_by_how_much(run, at, missed_by):
    frames = run("at: 0, action: SNEAK", f"at: {at}, press: g")
    _, missed, message = events(frames, "refused", "missed_by", "message")[-1]
    assert missed == missed_by
    assert message.startswith(f'{missed_by} ms too late for "heavy"')


def test_a_late_sequence_is_told_of_though_its_last_input_starts_another_move(tmp_path):
    chord = "mode: AND, inputs: [{type: ACTION, value: SNEAK}, {type: KEY_PRESS, value: g}]"
    sequence = (
        "mode: SEQUENCE, time_window: 200, inputs: [{type: ACTION, value: SNEAK}, {type: MOUSE_CLICK, value: LEFT}]"
    )
    write_pack(tmp_path, PACK.replace(chord, sequence).replace("CONDITION", "true"))
    played = {"controller": "sword", "timeline": [{"at": 0, "action": "SNEAK"}, {"at": 350, "click": "LEFT"}]}
    assert [(it["state"], it["missed_by"]) for it in events_of(tmp_path, played, "too_late")] == [("heavy", 150)]


@pytest.mark.parametrize(
    ("step", "head", "said"),
    [
        ("set_profession: my:archr", "", "my:archer"),
        ("override: {controller: downd, for: 1s}", "", "downed"),
        ("override: {controller: downed, for: 0s}", "", "must last"),
        ("override: {controller: downed, for: 1s, to: bow}", "", "EXPLICIT"),
        ("override: {controller: downed, for: 1s, restore: EXPLICIT}", "", '"to"'),
        ("click: LEFT", 'handlers: {"my:bled": END_STATE}', "my:bleed"),
    ],
)
def test_a_mistake_in_a_step_stops_the_script(write, step, head, said):
    write(f"at: 0, {step}", head=f"{MAGE}\n{head}")
    result = chronos("simulate", "script.yml")
    assert result.code == 2
    assert said in result.out + result.err


def test_explore_confirms_aimed_skills_and_sets_no_placeholder_of_chronos(write, tmp_path):
    write(condition="self.getPlaceholder('%chronos_controller%') == 'bow'")
    states = chronos("explore", "--controller", "sword", "--format", "json", "--budget", "3000").json["states"]
    assert not states["heavy"]["reachable"]
    for state in ("meteor", "wall"):
        assert state in [event["state"] for event in events_of(tmp_path, states[state]["script"], "enter")]
