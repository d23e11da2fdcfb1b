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
    assert chronos("validate", "--strict") == (0, "no problems in 6 files\n", "")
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


def found():
    diagnostics = chronos("validate", "--format", "json").json["diagnostics"]
    return [(each["rule"], each["suggestion"]) for each in diagnostics]


def test_a_misspelt_required_key_is_one_error():
    edit("  duration:", "  duraton:")
    assert found() == [("missing-key", "duration")]


@pytest.mark.parametrize(
    ("state", "meant"),
    [("\n      moveLimit: 0,2", "0.2"), ("\n      speed: 1。5", "1.5"), (" {animation: a, moveLimit: 0,05}", "0.05")],
)
def test_a_decimal_comma(state, meant):
    (SWORD.parents[1] / "client/b.yml").write_text(
        f"main:\n  initial_state: idle\n  states:\n    idle:{state}\n" + "      animation: a\n" * ("{" not in state),
        encoding="utf-8",
    )
    assert ("wrong-type", meant) in found()


def test_a_comma_in_a_number_that_may_be_a_script():
    edit("  duration:", "  duration: 1,200 #")
    assert found() == [("wrong-type", "1200")]


@pytest.mark.parametrize(("word", "rules"), [("No", [("unquoted-word", None)]), ("'no'", []), ("true", [])])
def test_a_bare_word_in_a_text_field(word, rules):
    (SWORD.parents[1] / "keybinding.yml").write_text(f"category: {word}\n")
    assert found() == rules


def test_a_bare_word_is_fine_as_a_switch_or_a_script():
    edit("setting:\n", "setting:\n  enable_use: yes\n  action: {init: no}\n")
    assert ("unquoted-word", None) not in found()


def test_statistics_and_the_total_for_github():
    edit("setting:\n", 'setting:\n  "{0}": 1\n  zzz: 1\n  enable_use: 5\n')
    total = "checked 6 files: 1 error, 2 warnings\n"
    assert chronos("validate", "--statistics") == (1, f"2  warning[unknown-key]\n1  error[wrong-type]\n{total}", "")
    whole = chronos("validate", "--statistics", "--format", "json").json
    assert whole["statistics"][0] == {"rule": "unknown-key", "severity": "warning", "count": 2}
    assert len(whole["diagnostics"]) == 3
    assert chronos("validate", "--format", "github").out.endswith(f"\n{total}")
    sarif = chronos("validate", "--statistics", "--format", "sarif")
    assert '"{{0}}"' in sarif.json["runs"][0]["results"][0]["message"]["text"]
    assert sarif.err.startswith("2  warning")


def test_the_forms_of_another_plugin_are_no_pack():
    Path("Menus").mkdir()
    Path("Menus/forms.yml").write_text("forms: {shop: {title: Shop}}\n")
    assert found() == []


def test_a_file_that_macos_added_is_named_for_what_it_is():
    companion = SWORD.with_name("._sword.yml")
    companion.write_bytes(b"\x00\x05\x16\x07\x00\x02\xff")
    code, out, _ = chronos("validate", "--strict", "--format", "short")
    assert (code, out.count("\n"), "macOS" in out) == (0, 1, True)
    assert "macOS" in chronos("simulate", companion).err


@pytest.mark.parametrize("name", ["x.yaml", "X.YML"])
def test_a_script_may_have_any_yaml_ending(name):
    script = SWORD.parents[1] / "scripts" / name
    script.write_text("controller: sword\ntimeline: [{at: 0, expect: {state: slash1}}]\n")
    code, out, _ = chronos("simulate")
    assert (code, name in out) == (1, True)
    script.write_text("controller: swrod\n")
    assert found() == [("unknown-controller", "sword")]
