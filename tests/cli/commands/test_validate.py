import shutil
from pathlib import Path

import pytest
import typer

from chronos_cli.cli.shared import load_sound_pack
from support.cli import chronos
from support.packs import EXAMPLES

SWORD = Path("服务器 1/Chronos/controllers/sword.yml")


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "starter", SWORD.parents[1])


def edit(old, new, file=SWORD):
    draft = file.with_name(f"{file.name}.tmp")
    draft.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    draft.replace(file)


def test_a_sound_pack():
    assert chronos("validate", "--strict") == (0, "no problems in 5 files\n", "")
    assert chronos("validate", "--format", "json").json == {"diagnostics": []}


def test_an_error_in_each_format():
    edit("duration: 600", "duration: [600]")
    results = {name: chronos("validate", "--format", name) for name in ("text", "short", "json", "sarif", "github")}
    assert {result.code for result in results.values()} == {1}
    file = SWORD.as_posix()
    assert f"--> {file}:10:15\n" in results["text"].out
    assert results["short"].out.startswith(f"{file}:10:15: error[wrong-type]: ")
    assert results["github"].out.startswith(f"::error file={file},line=10,endLine=10,col=15,endColumn=20,")
    assert [(each["file"], each["line"]) for each in results["json"].json["diagnostics"]] == [(file, 10)]
    assert [rule["id"] for rule in results["sarif"].json["runs"][0]["tool"]["driver"]["rules"]] == ["wrong-type"]


def test_warnings_fail_only_when_strict():
    edit("setting:", "note: 1\nsetting:")
    assert (chronos("validate").code, chronos("validate", "--strict").code) == (0, 1)


def test_several_packs_are_checked_once_each_and_in_order():
    edit("setting:", "note: 1\nsetting:")
    shutil.copytree(SWORD.parents[1], "a")
    found = chronos("validate", SWORD, SWORD.parents[1], "a/setting.yml", "--format", "json").json["diagnostics"]
    assert [each["file"] for each in found] == ["a/controllers/sword.yml", SWORD.as_posix()]


def test_a_missing_models_folder_is_one_notice():
    edit("# model:", "model:")
    shutil.copytree(SWORD.parents[1], "a")
    result = chronos("validate", "--strict", "--format", "json")
    assert (result.code, result.json, result.err.count("no models folder")) == (0, {"diagnostics": []}, 1)


def test_no_pack_there():
    assert chronos("validate", "nope") == (2, "", 'error: cannot read "nope": there is no such file or folder\n')


def test_commands_that_need_a_sound_pack_stop_unless_forced(capsys):
    edit("duration: 600", "duration: [600]")
    with pytest.raises(typer.Exit) as caught:
        load_sound_pack(Path())
    assert caught.value.exit_code == 1
    assert "error[wrong-type]" in capsys.readouterr().err
    assert list(load_sound_pack(Path(), force=True).controllers) == ["sword"]
