"""The index of names: places, scopes, meanings and candidates."""

import pytest

from chronos_cli import api
from chronos_cli.base.name_kind import Kind
from chronos_cli.loader import PackLoader
from chronos_cli.rules.engine.check import check_meaning
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.collect.file_names import INDEXED
from chronos_cli.semantics.names.occurrence import Role
from support.packs import EXAMPLES

PACK = """
    --- client/hero.yml
    main:
      initial_state: idle
      states:
        cut: {animation: cut, to: {idle: settle}}
        idle: {animation: idle}
    arms: {initial_state: cut, states: {cut: {animation: wave}}}
    --- client/rival.yml
    main: {initial_state: cut, states: {cut: {animation: cut}}}
    --- keybinding.yml
    keys: {dodge: R, art: G}
    skill_slots: [art]
    --- controllers/base.yml
    setting:
      client_controller_id: hero
      action: {init: var.rage = 0}
    state:
      cut:
        controller: main
        state_name: 'cut'
        duration: 500
        group: attack
        cooldown: {enable: true, time: 100, group: attack}
        execute:
          again:
            expression: |
              var.rage += 1
              if (self.getState() == "cut") { self.tryEnterState('roll') }
      roll: {controller: arms, state_name: cut, duration: 500}
    --- controllers/sword.yml
    setting: {client_controller_id: hero, extends: base}
    state:
      stab: {controller: main, state_name: cut, duration: 500, conditions: {blocked_group: [attack]}}
    combo:
      roll:
        input: {type: KEY_PRESS, value: dodge}
        derive:
          "cut": {input: {type: AUTO}, goto: cut}
          stab: {input: {type: AUTO}}
    combo_chains:
      arts: {stab: {input: {type: AUTO}}}
    --- controllers/spear.yml
    setting: {client_controller_id: rival, extends: base}
    state:
      roll: {controller: main, state_name: cut, duration: 500}
    --- controllers/bow.yml
    setting: {client_controller_id: rival, action: {init: var.rage = 1}}
    state:
      cut: {controller: main, state_name: cut, duration: 500, group: attack}
    --- professions/knight.yml
    schema_version: 1
    id: rpg:knight
    display_name: Knight
    controllers: {mode: ROUTED, allowed: [sword], default: sword, router: {main_hand: {enabled: true, path: kind}}}
    skills:
      allowed: [rpg:art]
      loadout: {art: {skill: rpg:art}}
      definitions:
        rpg:art: {trigger: PRESS, routes: {sword: {chain: arts, entry: stab}}}
    --- scripts/play.yml
    profession: rpg:knight
    vars: {rage: 2}
    player: {main_hand: {kind: sword, name: sword}}
    timeline:
      - {at: 0, try_state: cut}
      - {at: 0, expect: {state: cut, client: {main: {state: cut}}}}
      - {at: 0, expect: {events: [{type: client_state, controller: arms, state: cut}]}}
      - {at: 0, expect: {no_events: [{type: call, function: tryEnterState, args: [roll]}]}}
      - {at: 0, press: dodge}
"""


@pytest.fixture
def names(pack_folder):
    return Meaning(api.load(pack_folder(PACK))).names


def first(names, kind, name, file, key=None):
    alike = [each for each in names.occurrences(kind) if each.name == name and each.span.file.endswith(f"{file}.yml")]
    return next(each for each in alike if key in (None, each.key))


def places(occurrences):
    return sorted(f"{each.span.file.rpartition('/')[2].removesuffix('.yml')}:{each.span.line}" for each in occurrences)


def spelling(pack, span):
    text = next(document.text for document in pack.all_documents if document.text.file == span.file)
    return text.line(span.line)[span.column - 1 : span.end_column - 1]


@pytest.mark.parametrize(
    ("kind", "name", "file", "together"),
    [
        (Kind.STATE, "cut", "base", "base:15 base:5 play:5 play:6 sword:8 sword:8"),
        (Kind.STATE, "cut", "bow", "bow:3"),
        # The inherited script enters the heir's own `roll` too.
        (Kind.STATE, "roll", "spear", "base:15 base:16 play:8 spear:3 sword:5"),
        (Kind.STATE, "stab", "knight", "knight:9 sword:11 sword:3 sword:9"),
        (Kind.GROUP, "attack", "sword", "base:9 sword:3"),
        (Kind.COOLDOWN, "attack", "base", "base:10"),
        (Kind.VARIABLE, "rage", "play", "base:14 base:3 play:2"),
        (Kind.KEY, "art", "knight", "keybinding:1 keybinding:2 knight:7"),
        (Kind.KEY, "dodge", "play", "keybinding:1 play:9 sword:6"),
        (Kind.CHAIN, "arts", "knight", "knight:9 sword:11"),
        (Kind.SKILL, "rpg:art", "knight", "knight:6 knight:7 knight:9"),
        (Kind.PROFESSION, "rpg:knight", "play", "knight:2 play:1"),
        (Kind.CONTROLLER, "sword", "sword", "knight:4 knight:4 knight:9 play:3 sword:1"),
        (Kind.CLIENT, "rival", "bow", "bow:1 rival:1 spear:1"),
        (Kind.SUB_CONTROLLER, "arms", "hero", "base:16 hero:6 play:7"),
        # An heir plays the inherited state on its own client.
        (Kind.CLIENT_STATE, "cut", "sword", "base:7 bow:3 hero:4 play:6 rival:1 rival:1 spear:3 sword:3"),
    ],
)
def test_namesakes_mean_the_same_thing(names, kind, name, file, together):
    assert places(names.namesakes(first(names, kind, name, file))) == together.split()


def test_a_call_in_an_inherited_state_has_a_definition_for_each_runner(names):
    assert places(names.definitions(first(names, Kind.STATE, "roll", "base", "tryEnterState"))) == [
        "base:16",
        "spear:3",
    ]
    assert places(names.definitions(first(names, Kind.STATE, "roll", "sword"))) == ["base:16"]


@pytest.mark.parametrize(
    ("kind", "name", "file", "key", "fitting"),
    [
        (Kind.STATE, "roll", "sword", "combo", "cut roll stab"),
        (Kind.STATE, "cut", "sword", "goto", "cut"),
        (Kind.STATE, "stab", "knight", "entry", "stab"),
        (Kind.CHAIN, "arts", "knight", "chain", "legacy arts"),
        (Kind.CLIENT_STATE, "cut", "base", "state_name", "cut idle"),
        (Kind.SUB_CONTROLLER, "main", "spear", "controller", "main"),
        (Kind.GROUP, "attack", "sword", "blocked_group", "attack"),
        (Kind.STATE, "cut", "play", "try_state", "cut roll stab"),
    ],
)
def test_candidates_fit_their_place(names, kind, name, file, key, fitting):
    assert names.candidates(first(names, kind, name, file, key)) == fitting.split()


def test_a_cursor_finds_the_name_inside_a_script(names):
    call = first(names, Kind.STATE, "roll", "base", "tryEnterState")
    file, line, column, _, end_column = call.name_span
    assert (call.span.column, call.span.end_column) == (column - 1, end_column + 1)
    assert names.at(file, line, column + 2) == [call]
    assert names.at(file, line, 1) == []


def test_scripts_compare_and_compute_names(pack_folder):
    folder = pack_folder("""
        --- controllers/a.yml
        setting:
          action:
            init: |
              now = self.getState()
              if ('one' != now || self.getName() == 'two') { self.tryEnterState('x' + var.n) }
              switch (self.getState()) { case 'three' { var.n = 1 } }
        """)
    found = Meaning(api.load(folder)).names.occurrences(Kind.STATE)
    assert sorted((each.name, each.role) for each in found) == [
        ("", Role.COMPUTED),
        ("one", Role.MENTION),
        ("three", Role.MENTION),
    ]


@pytest.mark.parametrize("example", [None, *sorted(path.parent.name for path in EXAMPLES.glob("*/client"))])
def test_every_name_is_spelt_at_its_span_and_every_reference_resolves(pack_folder, example):
    pack = api.load(EXAMPLES / example if example else pack_folder(PACK))
    names = Meaning(pack).names
    written = [each for kind in INDEXED for each in names.occurrences(kind) if each.end and each.name]
    assert written
    spelt = [(spelling(pack, each.name_span), each.name) for each in written]
    assert [text for text, name in spelt if text != name and not text.startswith("*")] == []
    assert [each.written for each in written if each.role is not Role.MENTION and not names.resolve(each)] == []


def test_only_a_changed_file_is_collected_again(pack_folder):
    folder = pack_folder(PACK)
    loader = PackLoader(folder)
    before = Meaning(loader.load())
    check_meaning(before)
    scenarios = before.names.files.scenarios
    base = folder / "controllers/base.yml"
    base.write_text(base.read_text().replace("  cut:\n", "  chop:\n"))
    after = Meaning(loader.load(), before)
    fresh = [file.text.file for file in after.names.files.own if file not in before.names.files.own]
    assert [file.rpartition("/")[2] for file in fresh] == ["base.yml"]
    assert after.names.files.scenarios == scenarios
    assert places(after.names.unknown(Kind.STATE)) == ["sword:8"]
    assert check_meaning(after) == api.validate(api.load(folder))


def test_a_wrong_default_controller_is_reported_beside_routes(pack_folder):
    found = api.validate(api.load(pack_folder(PACK.replace("default: sword", "default: swrod"))))
    assert [each.suggestion for each in found if each.rule == "unknown-controller"] == ["sword"]
