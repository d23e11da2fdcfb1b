"""Finding and reading the MythicMobs folder, and the names that pass between the plugins."""

import json

import pytest

from chronos_cli import api
from chronos_cli.base.name_kind import Kind
from chronos_cli.loader import PackLoader
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.workspace.layout import mythic_kind_of
from support.cli import chronos
from support.marked_packs import assert_marks
from support.packs import write_pack

PACK = """
--- chronos.toml
mythic = "mm"
--- client/hero.yml
main: {initial_state: act, states: {act: {animation: act}}}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state:
  cut:
    controller: main
    state_name: act
    duration: 600
    cooldown: {enable: true, time: 900, group: heavy}
    execute: {wave: {at: 100, expression: "self.castMythicMobSkill('Wave', 1)"}} MARK
  stagger: {controller: main, state_name: act, duration: 400}
combo: {cut: {input: {type: MOUSE_CLICK, value: LEFT}}}
"""
SOUND = PACK.replace("MARK", "") + "--- mm/Skills/a.yml\nWave: {Skills: [heal]}\n"
OGRE = """--- mm/Mobs/ogre.yml
Ogre:
  Display: '%chronos_cooldown_heavy%'
  Skills:
  - ccs{s=stagger;d=800} @target
  - skill{s=[ - skill:Wave - projectile{onHit=Wave} ]}
"""


def underlined(pack, span):
    text = next(each.text for each in pack.all_documents if each.text.file == span.file)
    return text.line(span.line)[span.column - 1 : span.end_column - 1]


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("SKILLS/a/b.TXT", "skill"),
        ("packs/p/mobs/a.yml", "mob"),
        ("Packs/p/files/x/a.skill.yml", "skill"),
        ("Packs/p/files/a.mob.yml", "mob"),
        ("Items/a.yml", "item"),
        ("Packs/p/files/a.yml", None),
        ("files/a.skill.yml", None),
        ("Packs/p/packinfo.yml", None),
        ("Packs/skills/a.yml", None),
        ("Skills/a.yml.bak", None),
        ("config.yml", None),
    ],
)
def test_which_files_are_read(path, kind):
    assert mythic_kind_of(path) == kind


def test_the_caret_is_inside_the_line(tmp_path):
    lines = """--- mm/packs/p/items/axe.txt
Axe:
  Lore: ['Ready in %chronos_cooldown_hevy%', '%chronos_cooldown_<caster.name>%'] #! unknown-group:info -> heavy
  skills:
  - "CCS{ s=\\"stager\\"; d=-1; } @trigger" #! unknown-mythic-state:warning -> stagger
  - chronosControlledState{state=stagger;duration=49} #! wrong-unit:warning
  - ccs{s=stagger;d=50}
  - ctes{s=<caster.var.next>;d=5}
  - ctes{s=hushed} # chronos: ignore[unknown-mythic-state]
  - projectile{onHit=[
    - <#> ctes{s=retired;m=%chronos_cooldown_old%}
    - skill{s=[ - ctes{s=down} ]} #! unknown-mythic-state
    ]}
"""
    found = assert_marks(tmp_path, SOUND + lines)
    assert [underlined(api.load(tmp_path), each.span) for each in found] == ["hevy", "stager", "49", "down"]


@pytest.mark.parametrize(
    ("mark", "files"),
    [
        ("#! unknown-mythic-skill:warning -> wave", "--- mm/Skills/a.yml\nwave: {}\n--- mm/Mobs/a.yml\nWave: {}"),
        ("#! unknown-mythic-skill:info", "--- mm/Skills/a.yml\nWave: ["),
        ("#! ambiguous-mythic-skill", "--- mm/Skills/a.yml\nWave: {}\n--- mm/Packs/p/files/b.skill.yml\nWave:"),
        ("", ""),
        ("", "--- mm/Skills/a.yml\nOther: {}\n--- chronos.toml\nmythic = false"),
    ],
)
def test_a_cast_skill_is_defined_once(tmp_path, mark, files):
    assert_marks(tmp_path, PACK.replace("MARK", mark) + files)


def test_what_real_files_hold_is_not_reported(tmp_path):
    files = """--- mm/Skills/empty.yml
# Nothing yet.
--- mm/Skills/list.yml
- a
--- mm/Skills/odd.yml
Twice: 1
Twice:
  Skills:
  - message{m=Hello: ccs}
  - addon:thing{ccs
  - 5
  -
a.b: {Skills: }
"""
    assert_marks(tmp_path, SOUND + files)
    assert api.load(tmp_path).mythic.whole


def test_lists_nested_too_deeply(tmp_path):
    line = "skill{s=[ - " * 101 + "heal" + " ]}" * 101
    assert_marks(tmp_path, f"{SOUND}--- mm/Skills/b.yml\nDeep:\n  Skills:\n  - {line} #! limit-exceeded")


@pytest.mark.parametrize(
    ("files", "told"),
    [(SOUND + "--- mm/Mobs/bad.yml\na: [", "this MythicMobs file is skipped"), (PACK.replace("MARK", ""), "no folder")],
)
def test_what_cannot_be_read_is_one_notice(tmp_path, files, told):
    result = chronos("validate", "--strict", str(write_pack(tmp_path, files)))
    assert (result.code, result.err.count(told)) == (0, 1)


def test_a_state_that_a_line_names_is_used_and_explore_says_so(tmp_path):
    assert [each.rule for each in api.validate(api.load(write_pack(tmp_path, SOUND)))] == ["unused-state"]
    assert api.validate(api.load(write_pack(tmp_path, OGRE))) == []
    verdict = json.loads(chronos("explore", str(tmp_path), "--format", "json").out)["states"]["stagger"]
    assert "a MythicMobs line can" in verdict["why"]
    assert verdict["file"].endswith("ogre.yml")


@pytest.mark.parametrize(
    ("kind", "name", "count"), [(Kind.STATE, "stagger", 2), (Kind.COOLDOWN, "heavy", 2), (Kind.MYTHIC_SKILL, "Wave", 4)]
)
def test_a_rename_reaches_both_plugins(tmp_path, kind, name, count):
    pack = api.load(write_pack(tmp_path, SOUND + OGRE))
    names = Meaning(pack).names
    first = next(each for each in names.occurrences(kind) if each.name == name)
    assert [underlined(pack, each.name_span) for each in names.namesakes(first)] == [name] * count
    for each in names.namesakes(first):
        assert names.at(*each.name_span[:3]) == [each]
        assert len(names.definitions(each)) == 1


@pytest.mark.parametrize(
    ("kind", "old", "line"),
    [("state", "stagger", "ccs{s=新;d=800}"), ("cooldown", "heavy", "_新%"), ("mythic-skill", "Wave", "onHit=新}")],
)
def test_rename_rewrites_the_lines(tmp_path, kind, old, line):
    write_pack(tmp_path, SOUND + OGRE)
    assert chronos("rename", kind, old, "a;b", tmp_path).code == 2
    assert chronos("rename", kind, old, "新", tmp_path).code == 0
    assert line in (tmp_path / "mm/Mobs/ogre.yml").read_text(encoding="utf-8")
    assert api.validate(api.load(tmp_path)) == []


def test_the_folder_beside_the_pack_takes_an_overlay_and_is_parsed_once(tmp_path):
    write_pack(tmp_path / "Chronos", PACK.replace("MARK", "").replace('mythic = "mm"', ""))
    write_pack(tmp_path / "MythicMobs", "--- Skills/a.yml\nWave: {}\n--- Skills/b.yml\nOther: {}")
    loader = PackLoader(tmp_path / "Chronos")
    before = loader.load().mythic
    overlay = {"../MythicMobs/Skills/b.yml": None, "../MythicMobs/Skills/c.yml": b"New: {}"}
    after = loader.load(overlay, reread=False).mythic
    assert (list(before.skills), list(after.skills)) == (["Wave", "Other"], ["Wave", "New"])
    assert after.files[0] is before.files[0]


def test_a_rename_is_checked_with_the_renamed_folder_beside_the_pack(tmp_path, monkeypatch):
    write_pack(tmp_path / "Chronos", PACK.replace("MARK", "").replace('mythic = "mm"', ""))
    write_pack(tmp_path / "MythicMobs", "--- Skills/a.yml\nWave: {Skills: ['ccs{s=stagger}']}")
    checked = []
    monkeypatch.setattr("chronos_cli.analysis.rename.refusals.check_no_new_errors", lambda *both: checked.append(both))
    monkeypatch.chdir(tmp_path / "Chronos")
    assert (
        chronos("rename", "mythic-skill", "Wave", "Surge").code == chronos("rename", "state", "stagger", "x").code == 0
    )
    assert [[each.rule for each in after if "mythic" in each.rule] for _, after in checked] == [[], []]
