import json
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.report.terminal import json_text, pad, paint_for, safe, width, wrap


def test_safe():
    assert safe("太刀\u3000[b]\x1b[2J\n\x9b\u202e\udc80") == "太刀\u3000[b]\\x1b[2J\\n\\x9b\\u202e\\udc80"


@given(st.text() | st.sampled_from(["\x85", "\u2028", "\ud800", "\x7f"]))
def test_json_is_safe_and_loses_nothing(text):
    shown = json_text([text])
    assert (safe(shown), json.loads(shown)) == (shown, [text])


def test_width():
    assert [width(text) for text in ("ab", "太刀：", "e\u0301")] == [2, 6, 1]
    assert pad("刀", 3) == "刀 "
    assert wrap("one two 太刀动画，好", 8) == ["one two", "太刀动", "画，好"]


def test_chinese_punctuation_stays_with_its_word():
    assert wrap("格式（默认：text）", 16) == ["格式（默认：", "text）"]
    assert wrap("输出格式（默认）", 10) == ["输出格式", "（默认）"]
    assert wrap("没有状态“太刀”", 10) == ["没有状态", "“太刀”"]


def test_colour_only_on_a_terminal_and_never_under_no_color(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    terminal, pipe = SimpleNamespace(isatty=lambda: True), SimpleNamespace(isatty=lambda: False)
    assert paint_for(terminal)("x", "bold red") == "\x1b[1;31mx\x1b[0m"
    assert paint_for(pipe)("x", "red") == "x"
    monkeypatch.setenv("NO_COLOR", "1")
    assert paint_for(terminal)("x", "red") == "x"
