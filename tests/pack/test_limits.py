import os
import subprocess
import sys
import tracemalloc

import pytest

from chronos_cli import api
from support.cli import chronos

CLIENT = "--- client/hero.yml\nmain: {initial_state: act, states: {act: {animation: act}}}\n"
SWORD = CLIENT + "--- controllers/sword.yml\nsetting: {client_controller_id: hero}\n"
LONG = "x" * 1_000_000


def errors():
    return [(each.rule, each.span.line) for each in api.validate(api.load()) if each.severity == "error"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("combo:\n  ? a." + "derive.a." * 3000 + "back\n  : true\n", 3),
        (f"a: &a {LONG}\nb: [{'*a, ' * 17}]\n", 3),
        (f"a: &a {LONG}\nb: &b [*a, *a, *a, *a]\nc: [*b, *b, *b, *b]\n", 4),
    ],
    ids=["dotted path", "long text copied", "copies copied"],
)
def test_what_expands_past_a_limit_is_refused(pack_folder, text, line):
    pack_folder(SWORD + text)
    assert errors() == [("limit-exceeded", line)]


def test_a_huge_script_is_refused_in_little_memory(pack_folder):
    pack_folder(SWORD + f"state:\n  a:\n    controller: main\n    state_name: act\n    duration: |\n      {LONG}\n")
    tracemalloc.start()
    try:
        assert errors() == [("limit-exceeded", 7)]
        assert tracemalloc.get_traced_memory()[1] < 50 * len(LONG)
    finally:
        tracemalloc.stop()


WATCHED = """
import sys
from chronos_cli.cli.main import run

opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
for command in ("validate", "validate license.yml", "reload --against .", "simulate scripts"):
    run(command.split())
print("opened", [any(name in path for path in opened) for name in ("sword.yml", "license.yml")])
"""


def test_the_licence_is_never_opened_and_the_pack_never_changed(tmp_path):
    pack = tmp_path / "pack"
    chronos("init", pack)
    (pack / "license.yml").write_text("key: secret\n")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in pack.rglob("*")}

    before = contents()
    done = subprocess.run([sys.executable, "-c", WATCHED], cwd=pack, capture_output=True, check=True)
    assert done.stdout.endswith(f"opened [True, False]{os.linesep}".encode())
    assert contents() == before
