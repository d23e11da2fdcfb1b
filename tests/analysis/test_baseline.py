"""A baseline hides what was there, and nothing else."""

import pytest

from support.cli import chronos
from support.packs import write_pack

OLD = """
--- client/hero.yml
main:
  initial_state: act
  states:
    act: {animation: act, inTick: -5}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state:
  cut:
    controller: main
    state_name: act
    duration: 600
    execute:
      go:
        expression: |
          self.old()
"""


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(write_pack(tmp_path / "pack", OLD))
    assert chronos("validate", "--write-baseline", "baseline.json").code == 0
    return tmp_path / "pack"


def shown(*options):
    found = chronos("validate", "--format", "json", *options).json["diagnostics"]
    return [(each["rule"], each["line"]) for each in found]


def test_survives_moved_lines_and_a_moved_pack(old, monkeypatch):
    write_pack(old, OLD.replace("main:\n", "# Hero.\n\nmain:\n").replace("-5", "-2"))
    monkeypatch.chdir(old.parent)
    old.rename("moved")
    assert shown("moved")
    assert shown("moved", "--baseline", "moved/baseline.json") == []


def test_second_fault_of_a_kind_is_new(old):
    write_pack(old, OLD.replace("self.old()", "self.fresh()\n          self.old()\n          self.old()"))
    assert shown("--baseline", "baseline.json") == [("unknown-function", 10), ("unknown-function", 12)]


def test_same_fault_under_another_key_is_new(old):
    write_pack(old, OLD.replace("inTick", "outTick"))
    assert shown("--baseline", "baseline.json") == [("bad-value", 4)]


def test_named_in_chronos_toml_and_written_again(old, monkeypatch):
    (old / "chronos.toml").write_text('baseline = "baseline.json"\n')
    before = (old / "baseline.json").read_bytes()
    monkeypatch.chdir(old.parent)
    assert chronos("validate", "--write-baseline", "pack/baseline.json").code == 0
    assert (old / "baseline.json").read_bytes() == before
    result = chronos("validate", "--strict")
    assert result.code == 0
    assert "hidden by the baseline" in result.out


def test_packs_do_not_share_entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack(tmp_path / "a", OLD)
    write_pack(tmp_path / "b", OLD.replace("-5", "1"))
    chronos("validate", "--write-baseline", "baseline.json")
    write_pack(tmp_path / "b", OLD)
    assert shown("a", "--baseline", "baseline.json") == []
    assert shown("--baseline", "baseline.json") == [("bad-value", 4)]


@pytest.mark.parametrize("text", [None, "", "[]", "<<<<<<<", '{"chronos_baseline": 1, "entries": [{"file": 1}]}'])
def test_missing_or_damaged(old, text):
    if text is not None:
        (old / "other.json").write_text(text)
    result = chronos("validate", "--baseline", "other.json")
    assert result.code == 2
    assert "cannot read the baseline" in result.err


def test_a_name_that_no_file_can_have(old):
    (old / "chronos.toml").write_text(r'baseline = "a\u0000"')
    result = chronos("validate")
    assert result.code == 2
    assert r'cannot read the baseline "a\x00": its name has a character' in result.err


def test_never_replaces_a_file_of_the_pack(old):
    assert chronos("validate", "--write-baseline", "client/hero.yml").code == 2
