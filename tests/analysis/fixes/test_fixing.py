"""`validate --fix`, byte for byte."""

import subprocess
from pathlib import Path

import pytest
import yaml

from support.cli import chronos
from support.system import needs_git

CLIENT = """\
# The hero.
main:
  initial_state: idle

  states:
    # Cuts.
    slash1: {animation: slash, inTick: 3}
    slash2:
      animation: slash
      inTick: 2  # quick
      outTick: 4
    walk: {animation: walk}
    idle: {animation: stand}
"""
SWORD = """\
setting:
  client_controller_id: hero  # 客户端

state:
  # 第一段
  cut:
    controller: main
    state_name: slash1
    duration: 600
    windows:
      derive: {start: 300, end: 500}

  chop:
    controller: main
    state_name: slash2
    duration: 700
    conditions:
      expression: "!self.isSprinting()"
    execute:
      leap:
        at: 100
        expression: |
          // 前冲
          self.dash(1.2,0)
          self.sendMessage('你好，世界')

combo:
  cut:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      chop:
        input:
          type: KEY_PRESS
          value: dodge
"""
KEYS = 'category: "&6Combat"\n\n# Keys.\nkeys:\n  dodge: LEFT_ALT\n'
SOUND = {"client/hero.yml": CLIENT, "controllers/sword.yml": SWORD, "keybinding.yml": KEYS}

# What is right, and what was typed in its place.
SAFE = [
    ("duration: 600", "duration：600"),
    ("  initial_state: idle", "  initial_state： idle"),
    ("client_controller_id: hero", "client_controller_id：hero"),
    ("dodge: LEFT_ALT", "dodge: left_alt"),
    ("    state_name: slash1", "\tstate_name: slash1"),
    ("    state_name: slash2", "    stateName: slash2"),
    ("      outTick", "\u3000\u3000\u3000outTick"),
    ("inTick: 3", 'inTick: "3"'),
    ('"!self.isSprinting()"', "!self.isSprinting()"),
    ('"&6Combat"', "&6Combat"),
    ("MOUSE_CLICK", "mouse_click"),
    ("1.2,0", "1.2，0"),
    ("at: 100", "at: 100  # chronos: ignore[unknown-key]"),
]
UNSAFE = [
    ("duration: 700", "duration: 700ms"),
    ("start: 300", "start: 0.3"),
    ("sendMessage", "sendMesage"),
    ("value: dodge", "value: dodeg"),
    ("inTick: 2", "inTik: 2"),
    ("slash1\n", "slahs1\n"),
    (
        "    walk: {animation: walk}\n    idle: {animation: stand}",
        "    idle: {animation: stand}\n    walk: {animation: walk}",
    ),
]
MORE_SAFE = [
    ("category: ", "category："),
    ("value: LEFT}", "value:LEFT}"),
    ("inTick: 3", "inTick:\u30003"),
    ("duration: 600", "duration: \u3000600"),
    ("controller: main", "controller: main\u3000"),
    ("animation: slash\n      inTick: 2", "animation：slash\n      inTick：2"),
    ("keys:\n  dodge", "keys:\n\tdodge"),
    ("keys:\n", "keys：\n"),
    ("setting:", "setting："),
    ("  dodge: L", "\u3000dodge: L"),
    ("dodge: L", "dodge：L"),
    ("dodge: L", "dodge:L"),
    ("duration: 600", "duration:\u3000600"),
    ("duration: 600", "duration:\t600"),
    ("    duration: 600", "\xa0\xa0\xa0\xa0duration: 600"),
    ("    duration: 600", "\u3000\u3000duration: 600"),
    ("start: 300, end", "start: 300，end"),
    ("end: 500", "end：500"),
    ("start: 300", "start：300"),
    ("value: LEFT}", "value：LEFT}"),
    ("inTick: 3", "inTick：3"),
    ("idle: {animation: stand}", "idle: {animation：stand}"),
    ("idle: {animation: stand}", "idle：{animation: stand}"),
    ("walk: {animation: walk}", "walk：{animation: walk}"),
    ("inTick: 3", "inTick: '03'"),
    ("value: LEFT}", "value: Left}"),
    ("KEY_PRESS\n          value: dodge", "KEY_PRESS\n          value：dodge"),
    ("type: KEY_PRESS\n          value: dodge", "type：KEY_PRESS\n          value：dodge"),
    ("# Keys.\n", "# Keys.\n# chronos: ignore[duplicate-key]\n"),
    ("  # quick", "  # chronos: ignore[bad-value] quick"),
]
MORE_UNSAFE = [
    ("      outTick", "\toutTick"),
    ("      inTick: 2", "       inTick: 2"),
    ("duration: 600", "duration: 0.6"),
    ("duration: 600", "duration: 0.6s"),
    ("start: 300", "start: 300ms"),
    ("duration: 600", "duraton: 600ms"),
    ("duration: 600", "duration; 600"),
]


def saved(mistakes=(), windows=False):
    files = dict(SOUND)
    for right, wrong in mistakes:
        path = next(path for path in files if right in files[path])
        files[path] = files[path].replace(right, wrong, 1)
    return {path: ("\ufeff" + text.replace("\n", "\r\n") if windows else text).encode() for path, text in files.items()}


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_or_read(files=None):
        for path, data in (files or {}).items():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(data)
        return {path: (tmp_path / path).read_bytes() for path in SOUND}

    return write_or_read


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("mistake", SAFE + MORE_SAFE, ids=lambda each: each[1])
def test_safe_fix(pack, mistake, windows):
    pack(saved([mistake], windows))
    assert chronos("validate", "--fix", "--strict").code == 0
    assert pack() == saved(windows=windows)


@pytest.mark.parametrize("mistake", UNSAFE + MORE_UNSAFE, ids=lambda each: each[1])
def test_guess_is_made_only_when_asked_for(pack, mistake):
    before = pack(saved([mistake], windows=True))
    assert "--unsafe-fixes" in chronos("validate", "--fix").out
    assert pack() == before
    assert chronos("validate", "--fix", "--unsafe-fixes", "--strict").code == 0
    assert pack() == saved(windows=True)


@pytest.mark.parametrize("windows", [False, True])
def test_twenty_mistakes_are_fixed_and_nothing_else_changes(pack, windows):
    assert len(SAFE + UNSAFE) == 20
    pack(saved(SAFE + UNSAFE, windows))
    assert "fixed 20 problems" in chronos("validate", "--fix", "--unsafe-fixes").err
    assert pack() == saved(windows=windows)
    assert chronos("validate", "--fix", "--unsafe-fixes") == (0, "no problems in 3 files\n", "")


def test_file_indented_only_with_tabs(pack):
    pack({**saved(), "client/hero.yml": CLIENT.replace("  ", "\t").replace("\t# quick", "  # quick").encode()})
    assert chronos("validate", "--fix").code == 0
    assert pack() == saved()


def test_gbk(pack):
    before = pack({**saved(), "controllers/sword.yml": SWORD.replace("\n", "\r\n").encode("gbk")})
    chronos("validate", "--fix")
    assert pack() == before
    assert chronos("validate", "--fix", "--unsafe-fixes").code == 0
    assert pack()["controllers/sword.yml"] == SWORD.replace("\n", "\r\n").encode()


@pytest.mark.parametrize("data", [SWORD.encode("utf-16"), SWORD.encode() + "# 剑\n".encode("gbk")], ids=["16", "mixed"])
def test_other_encodings_are_not_taken_for_gbk(pack, data):
    before = pack({**saved(), "controllers/sword.yml": data})
    assert chronos("validate", "--fix", "--unsafe-fixes").code == 1
    assert pack() == before


def test_fix_that_would_make_an_error_is_left_out(pack):
    harmful = ("outTick: 4", 'outTick: "-4"')
    pack(saved([harmful, ("inTick: 3", 'inTick: "3"')]))
    result = chronos("validate", "--fix")
    assert pack() == saved([harmful])
    assert "1 fix was not applied" in result.err
    assert "can be fixed" not in result.out


def test_errors_that_were_hidden_are_not_new(pack):
    hidden = ("outTick: 4", "outTick: -4")
    pack(saved([hidden, ("inTick: 2", "inTick：2")]))
    assert chronos("validate", "--fix").code == 1
    assert pack() == saved([hidden])


def test_wrong_name_behind_a_wrong_name(pack):
    pack(saved([("id: hero", "id: hreo"), ("slash1\n", "slahs1\n")]))
    assert chronos("validate", "--fix", "--unsafe-fixes").code == 0
    assert pack() == saved()


def test_two_near_matches_are_no_fix(pack):
    pack(saved([("slash1\n", "slash3\n")]))
    found = chronos("validate", "--format", "json").json["diagnostics"]
    assert [each["fix"] for each in found if each["suggestion"]] == [None]


@needs_git
def test_diff_is_what_git_applies(pack):
    before = pack(saved(SAFE, windows=True))
    result = chronos("validate", "--diff")
    assert (result.code, pack()) == (1, before)
    subprocess.run(["git", "apply"], input=result.out.encode(), check=True, capture_output=True)
    assert pack() == saved(windows=True)
    assert chronos("validate", "--diff") == (0, "", "")


def test_every_format_tells_of_the_fix(pack):
    pack(saved([("inTick: 3", 'inTick: "3"')], windows=True))
    edit = {"file": "client/hero.yml", "line": 7, "column": 40, "end_line": 7, "end_column": 43, "text": "3"}
    (found,) = chronos("validate", "--format", "json").json["diagnostics"]
    assert found["fix"] == {"safe": True, "title": 'write "3"', "edits": [edit]}
    (result,) = chronos("validate", "--format", "sarif").json["runs"][0]["results"]
    region = {"startLine": 7, "startColumn": 40, "endLine": 7, "endColumn": 43}
    assert result["fixes"][0]["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "client/hero.yml"},
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": "3"}}],
        }
    ]
    assert '1 can be fixed with "--fix"' in chronos("validate").out


@pytest.mark.parametrize("options", ["--unsafe-fixes", "--fix --watch", "--diff --write-baseline b.json"])
def test_options_that_make_no_sense(pack, options):
    before = pack(saved(SAFE))
    assert chronos("validate", *options.split()).code == 2
    assert pack() == before


def test_tabs_all_through_a_long_file(pack):
    states = "".join(f"    s{n}:\n      animation: a\n      inTick: 1\n      outTick: 1\n" for n in range(30))
    sound = CLIENT.replace("    walk:", f"{states}    walk:")
    pack({**saved(), "client/hero.yml": sound.replace("      inTick: 1", "\tinTick: 1").encode()})
    assert chronos("validate", "--fix").code == 0
    assert pack()["client/hero.yml"] == sound.encode()


def test_the_hook_fixes(pack):
    hooks = yaml.safe_load((Path(__file__).parents[3] / ".pre-commit-hooks.yaml").read_text())
    pack(saved(SAFE))
    assert chronos(*next(hook for hook in hooks if hook["id"] == "chronos-fix")["entry"].split()[1:]).code == 0
    assert pack() == saved()
