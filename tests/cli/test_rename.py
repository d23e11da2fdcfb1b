import os
import shutil
import subprocess
from pathlib import Path

import pytest

from chronos_cli import api
from chronos_cli.analysis.rename.plan import plan_rename
from chronos_cli.analysis.rename.target import target_at, target_named
from chronos_cli.base.name_kind import RENAMED, Kind
from chronos_cli.game.reserved import RESERVED
from chronos_cli.loader import PackLoader
from chronos_cli.scenario.staging import Staging
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Role
from chronos_cli.source.edits.apply import file_changes
from support.cli import chronos, chronos_process
from support.packs import EXAMPLES, write_pack
from support.system import can_change_capitals, needs_git

PACK = """
--- client/hero.yml
main:
  initial_state: idle
  states:
    idle: {animation: idle}
    cut: {animation: cut}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state:
  &name cut:  # cut
    controller: main
    state_name: *name
    duration: 500
    cooldown: {enable: true, time: 100, group: rest}
  roll:
    controller: main
    state_name: cut
    duration: 500
    conditions:
      expression: self.getPlaceholder('%chronos_cooldown_rest%') == '0' && self.getState() != 'cut'
    execute:
      go:
        at: 100
        expression: |
          var.next = 'cut'
          self.tryEnterState(var.next)
          if (self.getPlaceholder("%chronos_state%") == "cut") { self.tryEnterState('cut') }
combo:
  cut: {input: {type: MOUSE_CLICK, value: LEFT}}
--- controllers/heir.yml
setting: {client_controller_id: hero, extends: sword}
state:
  cut.controller: main
  cut.state_name: cut
  cut.duration: 300
--- controllers/axe.yml
setting: {client_controller_id: hero}
state:
  cut: {controller: main, state_name: cut, duration: 500}
--- scripts/a.yml
controller: sword
player: {papi: {'%chronos_cooldown_rest%': '0'}}
timeline:
  - {at: 0, expect: {state: null}}
"""


def contents(folder=Path()):
    return {path.as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def before(pack_folder):
    pack_folder(PACK)
    for name, data in contents().items():
        Path(name).write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").rstrip())
    return contents()


def test_a_state_is_renamed_and_nothing_that_only_looks_like_it(before):
    result = chronos("rename", "state", "cut", "斩", "--in", "heir")
    assert result.code == 0, result.err
    sword = before["controllers/sword.yml"].decode()
    for old in ("&name cut", "!= 'cut'", '"cut"', "('cut')", "  cut: {"):
        sword = sword.replace(old, old.replace("cut", "斩"))
    assert contents() == before | {
        "controllers/sword.yml": sword.replace("*name", "cut").replace("&name ", "").encode(),
        "controllers/heir.yml": before["controllers/heir.yml"].replace(b"cut.", "斩.".encode()),
    }
    assert "sword.yml:18:22: this text has the same spelling" in result.out
    assert "sword.yml:19:30: a script works this name out" in result.out


def test_a_cooldown_is_renamed_in_placeholders(before):
    assert chronos("rename", "cooldown", "rest", "歇").code == 0
    assert contents() == {name: data.replace(b"rest", "歇".encode()) for name, data in before.items()}


@pytest.mark.skipif(not can_change_capitals(), reason="this system cannot change only the capitals of a name")
def test_a_controller_takes_its_file_along(before):
    shown = chronos("rename", "controller", "sword", "Sword", "--diff", "--format", "json").json
    assert shown["renamed_files"] == [{"from": "controllers/sword.yml", "to": "controllers/Sword.yml"}]
    assert "rename to controllers/Sword.yml" in shown["diff"]
    assert contents() == before
    assert chronos("rename", "controller", "sword", "Sword").code == 0
    assert contents() == {name.replace("sw", "Sw"): data.replace(b"sw", b"Sw") for name, data in before.items()}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("state cut x", "--in axe"),
        ("state cut x --in hero", "has no state"),
        ("state rol x", 'did you mean "roll"'),
        ("state roll cut", "already taken"),
        ("state roll a.b", "a dot"),
        ("client-state cut walk", "reserved"),
        ("client-state idle rest", "reserved"),
        ("cooldown rest -", "reserved"),
        ("variable next 1st", "a variable needs"),
        ("controller axe SWORD", "already there"),
        ("controller axe nul", "Windows"),
        ("clip cut x", "sub-controller"),
    ],
)
def test_refusals(before, arguments, said):
    result = chronos("rename", *arguments.split())
    assert (result.code, said in result.err) == (2, True), result.err
    assert contents() == before


def test_chinese_names_work_in_any_locale(before):
    for names in (("hero", "英雄"), ("英雄", "hero")):
        result = chronos_process("rename", "client", *names, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
        assert result.code == 0, result.err
    assert contents() == before


def test_what_a_mistake_may_hide_is_said(before):
    Path("controllers/axe.yml").write_text("setting: {client_controller_id: hero")
    result = chronos("rename", "client", "hero", "x")
    assert "axe.yml:1:33: this has a mistake" in result.out
    assert "this pack has errors" in result.err


def test_a_cursor_finds_its_name(before):
    meaning = Meaning(api.load())
    assert target_at(meaning, "controllers/sword.yml", 10, 18)[:2] == (Kind.CLIENT_STATE, "cut")
    assert target_at(meaning, "controllers/sword.yml", 11, 5) is None


SWITCHING = """\
controller: sword
timeline:
  - {{at: 0, click: LEFT}}
  - {{at: 100, expect: {{state: {}}}}}
  - {{at: 1000, set_controller: axe}}
  - {{at: 1100, control: {{state: {}, duration: 500}}}}
  - {{at: 1200, expect: {{state: {}}}}}
"""


@pytest.mark.parametrize(("owner", "names"), [("sword", ["x", "cut", "cut"]), ("axe", ["cut", "x", "x"])])
def test_a_script_that_plays_two_controllers_means_the_one_in_hand(before, owner, names):
    Path("scripts/b.yml").write_text(SWITCHING.format("cut", "cut", "cut"))
    assert chronos("rename", "state", "cut", "x", "--in", owner).code == 0
    assert Path("scripts/b.yml").read_text() == SWITCHING.format(*names)
    assert (contents()["controllers/axe.yml"] == before["controllers/axe.yml"]) == (owner == "sword")


def test_it_is_said_when_the_name_changes_beyond_its_owner(before):
    assert "changes in" not in chronos("rename", "state", "cut", "x", "--in", "axe").err
    assert "changes in heir too" in chronos("rename", "state", "cut", "x", "--in", "sword").err


def test_a_number_is_not_taken_for_a_broken_script(before):
    assert chronos("rename", "state", "roll", "5").code == 0
    assert "has a mistake" not in chronos("rename", "state", "5", "roll").out


@needs_git
@pytest.mark.parametrize("change", ["state cut 斩 --in axe", "client hero x"])
def test_a_diff_of_files_above_the_working_folder_says_where_it_applies(tmp_path, monkeypatch, change):
    mob = "--- MythicMobs/Mobs/ogre.yml\nOgre:\n  Skills:\n  - ccs{s=cut;d=800} @target\n"
    for name in ("applied", "written"):
        write_pack(tmp_path / name, PACK.replace("--- ", "--- Chronos/") + mob)
    monkeypatch.chdir(tmp_path / "written/Chronos/controllers")
    shown = chronos("rename", *change.split(), "--diff")
    assert 'run "git apply" in' in shown.err
    folder = tmp_path / "applied/Chronos/controllers" / os.path.relpath(shown.err.split('"')[3])
    subprocess.run(["git", "apply"], input=shown.out.encode(), cwd=folder, check=True, capture_output=True)
    assert chronos("rename", *change.split()).code == 0
    monkeypatch.chdir(tmp_path / "written")
    written = contents()
    monkeypatch.chdir(tmp_path / "applied")
    assert contents() == written


NEW = "新名"
# The server allows no Chinese in a profession's id.
NEW_PROFESSION = "renamed:p"


class Renamed(PackLoader):
    """The pack in the working directory, with its files changed in memory."""

    def __init__(self):
        super().__init__(Path.cwd())
        self.on_disk = self.files = contents()

    def load(self, *_, **__):
        return super().load(dict.fromkeys(self.on_disk) | self.files, reread=False)

    def rename(self, meaning, target, new):
        plan = plan_rename(meaning, target, new)
        self.files = dict(self.files)
        for change in file_changes(self.files, plan.edits, plan.moves):
            del self.files[change.file]
            self.files[change.new_file or change.file] = change.after


def frames(pack):
    played = []
    for scenario in pack.scenarios:
        playback = Staging(True, {pack.root: PackLoader(pack.root)})._stage(scenario, pack, Path(scenario.file).parent)
        played.append([frame.to_json() for frame, _ in playback])
        assert playback.ok, scenario.file
    return played


def without_names(value, old_names):
    if isinstance(value, dict):
        # A place moves along its line when a name before it changes length.
        kept = {key: item for key, item in value.items() if key not in ("column", "end_column")}
        return {without_names(key, old_names): without_names(item, old_names) for key, item in kept.items()}
    if isinstance(value, list):
        return [without_names(item, old_names) for item in value]
    if isinstance(value, str) and (NEW in value or NEW_PROFESSION in value):
        for new, old in old_names.items():
            value = value.replace(new, old)
    return value


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.iterdir() if (path / "client").is_dir()))
def test_every_name_of_an_example_can_be_renamed_and_back(name, tmp_path, monkeypatch):
    """The renames pile up, each to a name of its own, so that the scripts are played only twice."""
    monkeypatch.chdir(shutil.copytree(EXAMPLES / name, tmp_path / name))
    loader = Renamed()
    meaning = Meaning(loader.load())
    expected, done = frames(meaning.pack), []
    for kind in RENAMED:
        while left := [
            each
            for each in meaning.names.occurrences(kind)
            if each.role is Role.DEFINITION and not each.name.startswith((NEW, NEW_PROFESSION))
            if not (kind is Kind.CLIENT_STATE and each.name in RESERVED)
        ]:
            first, new = left[0], f"{NEW_PROFESSION if kind is Kind.PROFESSION else NEW}{len(done)}_"
            target = target_at(meaning, *first.span[:3]) if first.end else target_named(meaning, kind, first.name)
            done.append((kind, first.name, new, loader.files))
            loader.rename(meaning, target, new)
            meaning = Meaning(loader.load(), meaning)
            assert api.validate(meaning.pack) == [], done[-1][:2]
    assert len(done) > 5
    old_names = {new: old for _, old, new, _ in done}
    assert without_names(frames(meaning.pack), old_names) == without_names(expected, {})
    for kind, old, new, files in reversed(done):
        loader.rename(meaning, target_named(meaning, kind, new), old)
        assert loader.files == files, (kind, old)
        meaning = Meaning(loader.load(), meaning)


@pytest.mark.parametrize(("owner", "expected"), [("katana", "reel"), ("spear", "stagger")])
def test_a_rivals_expected_state_follows_its_own_controller(tmp_path, owner, expected):
    # The boss forces "stagger" on every weapon, which would tie their names together.
    pack = shutil.copytree(EXAMPLES / "duel", tmp_path / "duel", ignore=shutil.ignore_patterns("mythic", "boss.yml"))
    assert chronos("rename", "state", "stagger", "reel", pack, "--in", owner).code == 0
    assert f"rival: {{state: {expected}," in (pack / "scripts/trade.yml").read_text("utf-8")
