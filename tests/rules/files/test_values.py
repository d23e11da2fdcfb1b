from pathlib import Path

import pytest

from support.cli import chronos
from support.controller_rules import CLIENT, assert_marks

PROFESSION = """
--- controllers/sword.yml
setting: {$hero}
--- professions/knight.yml
schema_version: 1
id: rpg:knight
display_name: Knight
controllers: {allowed: [sword]}
"""
SETTING = "--- setting.yml\nschema_version: 3\ndefault_profession: rpg:knight\n"


def test_professions_without_a_setting_file_pass_strictly(tmp_path):
    assert_marks(tmp_path, PROFESSION.replace("rpg:knight", "rpg:knight #! unknown-profession"))
    assert chronos("validate", tmp_path, "--strict").code == 0


def test_any_fault_of_a_route_is_a_bad_route(tmp_path):
    skills = """
    skills:
      allowed: [rpg:a, rpg:b]
      definitions:
        rpg:a: {routes: {sword: {entry: slash}}} #! bad-route @ sword
        rpg:b: {routes: {sword: slash}} #! bad-route @ slash
    """
    assert_marks(tmp_path, SETTING, PROFESSION, skills)


def test_each_faulty_skill_slot_has_its_own_diagnostic(tmp_path):
    keys = """
    --- keybinding.yml
    keys: {one: R, two: G}
    skill_slots:
      - one
      - twoo #! unknown-key-id -> two
      - one #! bad-value
      - "" #! bad-value
      - "" #! bad-value
      - one #! bad-value
    """
    assert_marks(tmp_path, keys)


def test_the_default_interval_is_too_short_for_a_loop(tmp_path):
    controller = """
    --- controllers/sword.yml
    setting: {$hero}
    state:
      slash: {$move, execute: {hit: {expression: self.bounce(), loop: {count: 2}}}} #! bad-value @ loop
    """
    assert_marks(tmp_path, controller)


def test_an_item_of_a_list_is_not_called_by_the_lists_name(tmp_path):
    controller = """
    --- controllers/sword.yml
    setting: {$hero}
    state:
      slash:
        <<: {$move}
        windows:
          cancel:
            ranges:
              - {start: 1} #! missing-key
              - 5 #! wrong-type
    """
    assert [str(each.message) for each in assert_marks(tmp_path, controller)] == [
        'this entry of "ranges" lacks "end"',
        'this entry of "ranges" must be a section of keys, not 5',
    ]


def test_a_sequence_with_no_usable_inputs_never_matches(pack_folder):
    pack_folder("""
    --- client/hero.yml
    main: {initial_state: act, states: {act: {animation: act}}}
    --- controllers/sword.yml
    setting: {client_controller_id: hero}
    state: {slash: {controller: main, state_name: act, duration: 600}}
    combo: {slash: {input: {mode: SEQUENCE, time_window: 100, inputs: []}}}
    --- scripts/run.yml
    controller: sword
    timeline: [{at: 0, click: LEFT}, {at: 0, expect: {events: [{type: refused, reason: no_match}]}}]
    """)
    assert "1 expectation holds" in chronos("simulate", "--force", "scripts/run.yml").out


def test_an_empty_geometry_does_not_hide_the_clips_beside_it(tmp_path):
    pack = """
    --- models/knight.geo.json
    {"minecraft:geometry": []}
    --- models/knight.animation.json
    {"animations": {"act": {"animation_length": 2}}}
    --- controllers/sword.yml
    setting: {$hero, model: knight}
    state:
      slash: {$move} #! clip-length-mismatch
    """
    assert_marks(tmp_path, pack)


def test_a_suggestion_is_not_repeated_as_the_help(pack_folder):
    pack_folder("--- client/hero.yml\nmain: {initial_state: idle, states: {idle: {animation: a, sped: 2}}}\n")
    assert chronos("validate").out.count('"speed"') == 1


@pytest.mark.parametrize(
    "file", ["controllers/sword.yml\nsetting:\n  client_controller_id:\xa0hero", 'chronos.toml\ndialect =\xa0"plugin"']
)
def test_a_no_break_space_is_named_as_the_cause(pack_folder, file):
    pack_folder(f"{CLIENT}--- {file}\n")
    assert "no-break" in chronos("validate").out


def test_a_key_that_a_full_width_space_moves_up_a_level_names_that_space(pack_folder):
    pack_folder(CLIENT)
    Path("controllers").mkdir(exist_ok=True)
    Path("controllers/a.yml").write_text("setting: {client_controller_id: hero}\nstate:\n  \u3000group: x\n", "utf-8")
    assert "indented with full-width" in chronos("validate").out
