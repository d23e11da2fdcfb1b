import sys

import pytest

from chronos_cli.cli import app, commands
from support.cli import chronos
from support.packs import EXAMPLES

HEAD = """
from typing import Annotated
import typer
from chronos_cli.base.message import tr
HELP = tr("list every rule")
EXAMPLES = (("chronos toy spin 2", tr("start a new pack")),)
"""
COMMAND = """
def command(turns: Annotated[int, typer.Argument(min=1)], fast: bool = False):
    print(turns, fast)
    raise typer.Exit(1)
"""
GROUP = "chronos_cli.cli.commands.toy"


def imported():
    return sorted(name for name in sys.modules if name.startswith(GROUP))


@pytest.fixture(autouse=True)
def toy_group(tmp_path, monkeypatch):
    (tmp_path / "toy").mkdir()
    for name, body in {"__init__": 'COMMANDS = ("spin", "roll")', "spin": COMMAND, "roll": COMMAND}.items():
        (tmp_path / f"toy/{name}.py").write_text(HEAD + body)
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(tmp_path)])
    monkeypatch.setattr(app, "COMMANDS", ("validate", "toy"))
    chronos("validate", "--help")  # Its help stays in the language of its first import.
    yield
    for name in imported():
        del sys.modules[name]


def test_only_the_command_that_runs_is_imported():
    assert chronos("validate", EXAMPLES / "starter").code == 0
    assert imported() == []
    assert chronos("toy", "spin", "2", "--fast") == (1, "2 True\n", "")
    assert imported() == [GROUP, f"{GROUP}.spin"]


def test_a_group_alone_shows_its_help():
    assert "\n  toy " in chronos().out
    result = chronos("toy")
    assert result == chronos("toy", "-h")
    assert result.out.startswith("Usage: chronos toy [OPTIONS] COMMAND\n")
    assert "Commands:\n  spin  list every rule\n  roll  list every rule\n" in result.out


@pytest.mark.parametrize("line", ["toy", "toy spin"])
def test_help_is_translated_at_each_level(line):
    page = chronos(*line.split(), "--help", "--lang", "zh-CN").out
    assert page.startswith(f"用法： chronos {line} [OPTIONS]")
    assert "显示本帮助" in page
    assert "list every rule" not in page


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("toy spinn", 'did you mean "spin"?'),
        ("toy --fast", 'run "chronos toy --help"'),
        ("toy spin", "TURNS is missing"),
        ("toy spin 0", 'run "chronos toy spin --help"'),
        ("toy spin 1 --fst", 'did you mean "--fast"?'),
    ],
)
def test_bad_usage(line, words):
    result = chronos(*line.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_completion(monkeypatch, capfd):
    for name, value in {"_CHRONOS_COMPLETE": "complete_bash", "COMP_WORDS": "chronos toy ", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit):
        app.run_command([])
    assert capfd.readouterr().out.split() == ["spin", "roll"]
