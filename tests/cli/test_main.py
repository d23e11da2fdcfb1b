import os
import subprocess
import sys
from pathlib import Path

import pytest

from chronos_cli import __version__, api
from chronos_cli.cli.app import COMMANDS
from chronos_cli.cli.language import default_language, take_language
from support.cli import PROGRAM, chronos, chronos_process
from support.packs import EXAMPLES


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_version_needs_no_library():
    assert chronos("--version") == chronos("--lang", "en", "--version") == (0, f"chronos {__version__}\n", "")
    assert "typer" not in imported_by("--version")


def test_validate_imports_no_other_command():
    show = "import sys; from chronos_cli.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    line = "validate", "--statistics", EXAMPLES / "starter"
    done = subprocess.run([*PROGRAM[:2], "-c", show, *line], capture_output=True, text=True)
    assert [name for name in done.stdout.split() if ".commands." in name] == ["chronos_cli.cli.commands.validate"]


def test_a_clean_validate_leaves_the_slow_libraries_alone():
    slow = {"pydantic", "rich", "jsonschema", "watchfiles", "aiohttp"}
    assert not imported_by("validate", "--format", "text", EXAMPLES / "starter") & slow
    assert not imported_by("validate", "--strict", EXAMPLES / "starter") & {*slow, "typer"}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ((), 0),
        (("",), 0),
        (("--strict",), 1),
        (("client", "--strict", "--strict", "cl*"), 1),
        (("--lang", "zh-CN", "client"), 0),
        (("client", "nowhere"), 2),
    ],
)
def test_validate_gives_the_same_with_and_without_typer(pack_folder, monkeypatch, arguments, code):
    warned = "--- client/hero.yml\nmain: {initial_state: a, states: {a: {animation: a, intick: 2}}}\n"
    monkeypatch.chdir(pack_folder(warned))
    plain = chronos("validate", *arguments)
    assert plain == chronos("validate", "--format", "text", *arguments)
    assert plain.code == code


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_examples(name):
    result = chronos(name, "--help")
    assert result.code == 0
    assert result.out.startswith(f"Usage: chronos {name} [OPTIONS]")
    assert f"  chronos {name}" in result.out.partition("Examples:")[2]
    assert f"\n  {name} " in chronos().out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("valdate", 'did you mean "validate"?'),
        ("validate --strct", 'did you mean "--strict"?'),
        ("validate --format xml", '--format cannot be "xml"; it must be one of: text, short, json, sarif, github'),
        ("validate --format", "--format needs a value after it"),
        ("validate --strict=yes", "--strict takes no value"),
        ("simulate --quiet=yes", "--quiet takes no value"),
        ("validate -x", 'there is no option "-x"'),
        ("--verison", 'did you mean "--version"?'),
        ("--", "COMMAND is missing"),
        ("init", "DIR is missing"),
        ("eval", "SCRIPT... is missing"),
        ("reload a b", '"b" is one argument too many'),
        ("--lang fr validate", "--lang takes one of: en, zh-CN"),
        ("validate --lang", "--lang takes one of: en, zh-CN"),
    ],
)
def test_bad_usage_is_exit_2_with_its_cause(line, words):
    result = chronos(*line.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_lang_may_stand_anywhere_before_the_double_dash():
    assert take_language(["--lang", "en", "eval", "--lang=en", "--", "--lang"]) == ["eval", "--", "--lang"]


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh-CN"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE"}, "en"),
        ({"LC_ALL": "en_US", "CHRONOS_LANG": "zh-cn"}, "zh-CN"),
    ],
)
def test_default_language(monkeypatch, environment, language):
    for name in ("CHRONOS_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert default_language() == language


def test_output_is_utf8_on_a_legacy_code_page():
    assert chronos_process("eval", "'太刀'", PYTHONIOENCODING="cp1252", LC_ALL="C") == (0, '"太刀"\n', "")


def test_a_fault_of_our_own_is_one_line_unless_debugging(monkeypatch):
    monkeypatch.setattr(api, "validate", lambda pack: 1 / 0)
    result = chronos("validate", EXAMPLES / "starter")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "report the output" in result.err
    monkeypatch.setenv("CHRONOS_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        chronos("validate", EXAMPLES / "starter")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("line", ["schema controller", "--version", "--help", "eval 1"])
def test_a_closed_pipe_ends_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *line.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that acts as a full disk")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "eval", "1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "error: cannot read or write: the disk is full\n")


@pytest.mark.parametrize(
    ("words", "offered"),
    [("val", "validate"), ("validate --format sa", "sarif"), ("schema cli", "client"), ("explain dot", "dotted-key")],
)
def test_shell_completion(words, offered):
    position = str(len(words.split()))
    result = chronos_process(_CHRONOS_COMPLETE="complete_bash", COMP_WORDS=f"chronos {words}", COMP_CWORD=position)
    assert result.out.split() == [offered]
