"""Whatever a name holds, it is shown as text, and data stays well-formed."""

import csv
import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.awkward import move, pack_text
from support.cli import chronos

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such file names")

NAME = "a\x1b[31m\r\x07\x9b\u202e\n::error::b"
FOLDER = f"{NAME}\udcff"
RAW = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800-\udfff]|^::error::", re.MULTILINE)
FORMATS = {
    "validate": "text short json sarif github",
    "simulate": "text jsonl",
    "reload": "text json",
    "timings": "text markdown csv json",
    "graph": "mermaid dot",
    "explore": "text json",
    "balance": "text markdown csv json",
}
OPTIONS = {
    "simulate": ("--trace", "--coverage", "--junit", "report.xml"),
    "reload": ("--against", "old"),
    "explore": ("--budget", "200", "--check-budget", "200"),
    "balance": ("--seconds", "0.5"),
}


@pytest.fixture
def pack(pack_folder):
    states = {NAME: move(state_name=NAME, execute={NAME: {"at": 0, "expression": "1"}}, **{NAME: 1})}
    client = {"main": {"initial_state": NAME, "states": {NAME: {"animation": NAME}}}}
    text = pack_text(states, {NAME: {"input": {"type": "MOUSE_CLICK", "value": "LEFT"}}}, client).replace(
        "\x9b", r"\x9b"
    )
    pack_folder(text.replace("--- ", "--- new/") + pack_text({"a": move()}, {}).replace("--- ", "--- old/"))
    root = Path("new").rename(FOLDER)
    (root / "controllers/sword.yml").rename(root / f"controllers/{NAME}.yml")
    (root / "scripts").mkdir()
    steps = [{"at": 0, "click": "LEFT"}, {"at": 50, "expect": {"state": None}}]
    (root / f"scripts/{FOLDER}.yml").write_text(json.dumps({"controller": NAME, "timeline": steps}))


@pytest.mark.parametrize(("command", "style"), [(name, each) for name in FORMATS for each in FORMATS[name].split()])
def test_names_in_a_pack(pack, command, style):
    code, out, err = chronos(command, FOLDER, "--format", style, *OPTIONS.get(command, ()))
    assert code == (command == "simulate"), err
    assert "31m" in out
    assert not RAW.search(out + err)
    if style in ("json", "sarif"):
        assert json.loads(out)
    if style == "csv":
        assert len({len(row) for row in csv.reader(out.lstrip("\ufeff").splitlines())}) == 1
    if command == "simulate":
        failure = ElementTree.parse("report.xml").find(".//failure")
        assert "31m" in failure.text
        assert not RAW.search(failure.text)


@pytest.mark.parametrize(
    "line",
    [
        *("{}", "validate {}", "validate --{}", "explain {}", "init {}", "init a --template {}", "schema {}"),
        *("eval '{}'", "eval print('{}')", "eval throw('{}')", "explore --budget {}", "simulate {}"),
    ],
)
def test_names_on_the_command_line(pack_folder, line):
    _, out, err = chronos(*(word.format(FOLDER) for word in line.split()))
    assert "31m" in out + err
    assert not RAW.search(out + err)
