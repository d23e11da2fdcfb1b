"""What `--output`, `--html` and `--junit` write, and what they leave alone."""

import shutil
from pathlib import Path

import pytest

from support.cli import chronos
from support.packs import EXAMPLES

WRITERS = [
    *(("timings", "--format", style, "--output") for style in ("text", "markdown", "csv", "json")),
    *(("timings", "--lang", "zh-CN", "--format", style, "--output") for style in ("text", "markdown")),
    *(("graph", "--format", style, "--output") for style in ("mermaid", "dot")),
    ("simulate", "--html"),
    ("simulate", "--junit"),
]


@pytest.fixture(autouse=True)
def in_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "starter", tmp_path / "pack"))


@pytest.mark.parametrize("command", WRITERS)
def test_a_report_replaces_an_earlier_one_but_no_file_of_the_pack(command):
    Path("README.md").write_text("# Mine\n")
    Path("../other.md").write_text("# Old\n")
    assert [chronos(*command, name).code for name in ("report", "report", "../other.md", "README.md")] == [0, 0, 0, 2]
    assert Path("README.md").read_text() == "# Mine\n"


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.parametrize(("name", "start"), [("x.PNG", b"\x89PNG"), ("x.svg", b"<?xml"), ("x.dot", b"digraph")])
def test_a_graph_is_what_its_name_says(name, start):
    assert [chronos("graph", "--output", name).code for _ in range(2)] == [0, 0]
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("graph --output x.png", "Graphviz"),
        ("graph --output x.jpg", ".png or .svg"),
        ("graph --format mermaid --output x.png", "not a picture"),
        ("timings --output x.xlsx", 'cannot write a ".xlsx"'),
    ],
)
def test_text_is_never_written_under_the_name_of_a_picture(line, words, monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, _, err = chronos(*line.split())
    assert (code, words in err, list(Path().glob("x.*"))) == (2, True, [])


@pytest.mark.parametrize("line", ["timings --controller a --controller=sword", "simulate --input a --input b"])
def test_no_value_of_an_option_is_dropped(line):
    code, _, err = chronos(*line.split())
    assert (code, f"{line.split()[1]} is given more than once" in err) == (2, True)


def test_the_last_value_of_a_setting_wins():
    assert "diagnostics" in chronos("validate", "--format", "text", "--format", "json").json
    assert chronos("timings", "--output", "a.txt", "--output", "b.txt").code == 0
    assert [path.name for path in Path().glob("?.txt")] == ["b.txt"]
    assert "没有" in chronos("validate", "nowhere", "--lang", "en", "--lang", "zh-CN").err


def test_the_same_value_twice_drops_nothing():
    assert chronos("timings", "--controller", "sword", "--controller", "sword").code == 0
