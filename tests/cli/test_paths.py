import shutil
from pathlib import Path

import pytest

from chronos_cli.cli.windows_line import split_without_escapes
from support.cli import chronos
from support.packs import EXAMPLES
from support.system import needs_windows


@pytest.fixture(autouse=True)
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "starter", "pack [1]")


@pytest.mark.parametrize("command", ["validate", "simulate", "timings", "graph", "clip check"])
def test_a_pattern_is_expanded(command):
    assert chronos(*command.split(), "p?ck [1]*") == chronos(*command.split(), "pack [1]")


def test_a_pattern_for_one_path_must_match_one():
    Path("pack 2").mkdir()
    result = chronos("timings", "pack*")
    assert result.code == 2
    assert '"pack*" matches several: pack 2, pack [1]' in result.err


def test_a_pattern_never_picks_an_output():
    Path("mine.csv").write_text("kept")
    chronos("timings", "pack [1]", "--output", "*.csv")
    assert Path("mine.csv").read_text() == "kept"


@needs_windows
@pytest.mark.parametrize("command", ["validate", "simulate", "timings", "clip list", "init"])
def test_a_pattern_that_matches_nothing(command):
    result = chronos(*command.split(), "no/*.yml")
    assert (result.code, result.err) == (2, 'error: no file or folder matches "no/*.yml"\n')


@needs_windows
@pytest.mark.parametrize("line", ["init a|b", "timings --output *.csv", "timings --output 12:30.csv"])
def test_a_name_that_windows_refuses(line):
    result = chronos(*line.split())
    assert result.code == 2
    assert 'cannot have any of < > : " | ? *' in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("timings pack* --output folder", "it is a folder"),
        ("timings pack* --output file/a/b.csv", "a part of its path is not a folder"),
        ("simulate pack* --junit folder", "it is a folder"),
        ("explore pack* --write file", "a part of its path is not a folder"),
        ("init file/pack", "a part of its path is not a folder"),
        ("validate file/pack", "a part of its path is not a folder"),
    ],
)
def test_a_folder_in_place_of_a_file_and_the_reverse(line, cause):
    Path("folder").mkdir()
    Path("file").touch()
    result = chronos(*line.split())
    assert result.code == 2
    assert cause in result.err


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        (r'validate "C:\my pack\"', ["validate", "C:\\my pack\\"]),
        (r'"a b\"  --strict --against="c d\" "" e\ ', ["a b\\", "--strict", "--against=c d\\", "", "e\\"]),
        (r'eval "print(\"a\")"', None),
        (r'eval "a + \" \""', None),
        (r'eval "f(\" x\")"', None),
        (r"eval \"a\"", None),
        ('eval "a ""b"" c"', None),
    ],
)
def test_a_backslash_before_a_quote(line, arguments):
    assert split_without_escapes(line) == arguments
