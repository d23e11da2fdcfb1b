import json

from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.report.diagnostics.data import render_github, render_json, render_sarif, render_short
from chronos_cli.report.diagnostics.text import render_diagnostics, render_summary
from chronos_cli.source.tree import Text

MESSAGE = msg("no {name}", name="100%\n::stop")
FULL = Diagnostic("r", Severity.INFO, Span("刀, a.yml", 2, 3, 2, 5), MESSAGE, msg("fix it"), "b", msg("it breaks"))


def excerpt(content, marked):
    text = Text("a.yml", content)
    start = content.index(marked)
    diagnostic = Diagnostic("r", Severity.ERROR, text.span(start, start + len(marked)), msg("wrong"))
    return render_diagnostics([diagnostic], {"a.yml": text}).splitlines()[3:-1]


def test_the_whole_layout():
    assert render_diagnostics([FULL], {"刀, a.yml": Text("刀, a.yml", "\r\na 太刀\r\n")}).splitlines() == [
        "info[r]: no 100%\\n::stop",
        "  --> 刀, a.yml:2:3",
        "   |",
        " 2 | a 太刀",
        '   |   ^^^^ did you mean "b"?',
        "   = it breaks",
        "   = help: fix it",
        "",
    ]


def test_a_file_without_text_shows_its_place():
    assert render_diagnostics([FULL], {}).splitlines()[1:3] == ["  --> 刀, a.yml:2:3", '   = did you mean "b"?']


def test_the_underline_allows_for_wide_characters_tabs_and_escapes():
    assert excerpt("刀:\t\x1b xy", "xy") == [" 1 | 刀:    \\x1b xy", "   |             ^^"]


def test_a_long_line_is_cut_around_the_span():
    assert excerpt("a" * 5000 + "XY" + "b" * 5000, "XY") == [f" 1 | ...{'a' * 30}XY{'b' * 30}...", f"   | {' ' * 33}^^"]


def test_a_span_of_many_lines_shows_its_ends():
    block = "|\n  a\n  b\n  c\n  dd\n"
    assert excerpt(f"k: {block}z: 1", block) == [
        *(" 1 | k: |", "   |    ^", " 2 |   a", "   |   ^"),
        *("...", " 5 |   dd", "   |   ^^"),
    ]


def test_summary():
    assert render_summary([FULL, FULL._replace(severity=Severity.ERROR), FULL], 1) == "checked 1 file: 1 error, 2 hints"


def test_json():
    assert json.loads(render_json([FULL]))["diagnostics"] == [
        {"rule": "r", "severity": "info", "file": "刀, a.yml", "line": 2, "column": 3, "end_line": 2, "end_column": 5}
        | {"message": "no 100%\n::stop", "suggestion": "b", "effect": "it breaks", "mend": "fix it", "fix": None}
    ]


def test_a_name_cannot_start_a_line_of_its_own():
    assert render_short([FULL]) == '刀, a.yml:2:3: info[r]: no 100%\\n::stop (did you mean "b"?)\n'
    assert render_github([FULL]) == (
        "::notice file=刀%2C a.yml,line=2,endLine=2,col=3,endColumn=5,title=r"
        '::no 100%25\\n::stop%0Adid you mean "b"?%0Ait breaks%0Afix it\n'
    )


def test_sarif():
    (result,) = json.loads(render_sarif([FULL], []))["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("r", "note")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%E5%88%80%2C%20a.yml"},
        "region": {"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 5},
    }
