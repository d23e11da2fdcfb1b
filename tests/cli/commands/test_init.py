import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml

from chronos_cli.base.message import set_language
from chronos_cli.workspace import templates
from chronos_cli.workspace.templates import read_template, template_names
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


def content(path, data):
    """What a program reads from the file. Whole lines of comment inside a script do not count."""
    if path.endswith(".yml"):
        return yaml.load(re.sub(rb"(?m)^ *(#|//).*", b"", data), yaml.CSafeLoader)
    return tomllib.loads(data.decode()) if path.endswith(".toml") else data


@pytest.mark.parametrize("template", template_names())
def test_a_chinese_template_differs_only_in_its_comments(template):
    english = read_template(template)
    set_language("zh-CN")
    chinese = read_template(template)
    assert chinese.keys() == english.keys() and chinese != english
    for path, data in chinese.items():
        assert content(path, data) == content(path, english[path]), path
        assert data.count(b"\n") == english[path].count(b"\n"), path
        assert path.endswith(".bbmodel") or re.findall(rb"(?:#|//).*\b[a-z]+ [a-z]+ [a-z]+ ", data) == [], path


def test_a_chinese_pack_is_sound_and_plays_the_same(tmp_path):
    def frames(language):
        pack = tmp_path / language
        chronos("init", pack, "--template", "duel", "--lang", language)
        assert chronos("validate", pack, "--strict", "--format", "short")[:2] == (0, "")
        return chronos("simulate", pack / "scripts/dodge.yml", "--format", "jsonl", "--lang", "en").out

    assert frames("zh-CN") == frames("en") != ""
    assert "每个控制器对应的物品" in (tmp_path / "zh-CN/chronos.toml").read_text("utf-8")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_kind_of_comment_is_translated_and_an_unknown_one_is_kept(tmp_path, monkeypatch, line_end):
    text = 'a: "#error" # {0}\nb: |\n  //{0}\n  f(error /* {0} */) # {0}\n# nobody {{translated}} this\n'
    text = text.replace("\n", line_end)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.yml").write_bytes(text.format("error").encode())
    monkeypatch.setattr(templates, "_templates", lambda: tmp_path)
    set_language("zh-CN")
    assert read_template("mine") == {"notes.yml": text.format("错误").encode()}
    assert [comment for _, comment in templates.template_comments()] == [*["error"] * 4, "nobody {translated} this"]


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


def test_the_first_step_is_to_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'next:\n  chronos play "新 pack" ' in chronos("init", "新 pack").out


def test_an_unknown_template(tmp_path):
    result = chronos("init", tmp_path, "--template", "../schemas")
    assert (result.code, list(tmp_path.iterdir())) == (2, [])
    assert "starter" in result.err
