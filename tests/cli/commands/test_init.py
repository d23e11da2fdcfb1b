import json
from pathlib import Path

import pytest

from chronos_cli.workspace.templates import template_names
from support.cli import chronos


@pytest.mark.parametrize("template", template_names())
def test_every_template_is_sound_and_its_hints_lead_to_schemas(tmp_path, template):
    pack = tmp_path / "新 pack"
    assert chronos("init", pack, "--template", template).code == 0
    assert chronos("validate", pack, "--strict", "--format", "short")[:2] == (0, "")
    for file in set(pack.rglob("*.yml")) - set(pack.glob("mythic/**/*")):
        hint, _, schema = file.read_text(encoding="utf-8").splitlines()[0].partition("=")
        assert hint == "# yaml-language-server: $schema"
        assert "draft-07" in json.loads((file.parent / schema).read_bytes())["$schema"]


@pytest.mark.parametrize("path", ["setting.yml", "scripts/combo.yml", "controllers/mine.yml"])
def test_nothing_is_overwritten_or_mixed_into_a_pack(pack_folder, path):
    pack_folder(f"--- {path}\nmine")
    result = chronos("init", ".")
    assert result.code == 2
    assert "is already there, so nothing was written" in result.err
    assert [(file, file.read_text()) for file in Path().rglob("*") if file.is_file()] == [(Path(path), "mine")]


def test_the_starters_script_passes(tmp_path):
    chronos("init", tmp_path)
    result = chronos("simulate", tmp_path)
    assert result.code == 0
    assert "3 expectations hold" in result.out


def test_other_files_may_be_there(pack_folder):
    pack_folder("--- README.md\nmine")
    assert "chronos simulate . " in chronos("init", ".").out


def test_an_unknown_template(tmp_path):
    result = chronos("init", tmp_path, "--template", "../schemas")
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert "starter" in result.err
