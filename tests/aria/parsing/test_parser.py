import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.aria.errors import AriaLimitError, AriaSyntaxError
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.syntax import PitfallKind
from chronos_cli.aria.usage import UNKNOWN_RECEIVER, usage


@pytest.mark.parametrize(
    ("script", "underlined", "said"),
    [
        ("f(1，2)", "，", 'type ","'),
        ("x = 1。5", "。", 'type "."'),
        ("f(“a”)", "“", "straight English quote"),
        ("a\u3000= 1", "\u3000", "U+3000"),
        ("a === 1", "===", '"==" instead'),
        ("if (a and b) {}", "and", '"&&" instead'),
        ("if (not a) {}", "not", '"!" instead'),
        ("f(g(1), [2]", "(", "never closed"),
        ("if (a) { b", "{", "never closed"),
        ("a +", "+", "a value is missing"),
        ("a)", ")", "closes nothing"),
        ("x = .5", ".", '"0.5" instead'),
        ("x = 1.", ".", "a name is missing"),
        ("x = 2e", "2e", "no digits"),
        ("/* a", "/*", "never closed"),
        ('"""a"', '"""', "never closed"),
        ("'a\nb'", "'", "never closed"),
        ("a < b < c", "<", "cannot be chained"),
        ("a.\nb", ".", "cannot end"),
        ("if\n(a) {}", "if", "cannot end"),
        ("(a\n+ b)", "+", "cannot start"),
        ("next = 1", "=", "reserved"),
        ("a.if", "if", "reserved"),
        ('"命中 {a + }"', "+", "a value is missing"),
        ("switch (a) { default {} }", "default", 'only "case"'),
    ],
)
def test_a_mistake_is_placed_and_explained(script, underlined, said):
    with pytest.raises(AriaSyntaxError) as caught:
        parse(script)
    error = caught.value
    assert script[error.start : error.end] == underlined
    assert said in f"{error.message} {error.mend}"


@pytest.mark.parametrize(
    ("script", "statements"),
    [
        ("# note\n// note\n/* note */", 0),
        ("a\n.b()\n&& c\n? 1\n: 2", 1),
        ("a\n(b)\n[c]\n-d", 4),
        ("500ms", 2),
        ("a < b == true", 1),
        ("import a.b as c; import {d, e} from 'f'", 2),
        ("@tag(1) class A extends B { var.x = 1\n @tag new = -> {}\n go = -> { super() } }", 2),
        ("export var.x = async { await f() }", 1),
    ],
)
def test_where_statements_end(script, statements):
    assert len(parse(script).body.statements) == statements


@pytest.mark.parametrize(
    "script",
    [
        "(" * 101 + "1" + ")" * 101,
        "{" * 5000,
        "!" * 5000 + "a",
        "a?b:" * 5000 + "c",
        "a[" * 5000,
        "'" + "刀" * 22_000 + "'",
    ],
    ids=lambda script: ascii(script[:3]),
)
def test_limits(script):
    with pytest.raises(AriaLimitError):
        parse(script)


@pytest.mark.parametrize(
    ("script", "value"),
    [("650", 650), ("-1", -1), ("return 600;", 600), ("true", True), ("'5'", None), ("1 + 1", None), ("a\n1", None)],
)
def test_constant(script, value):
    assert parse(script).constant == value


def test_usage_finds_variables_and_calls_with_their_places():
    script = 'var.a += b\nfor (t in self.near(3)) { t.hit(...c).go() }\nf("x{global.g}")\ntry {} catch (e) {}'
    found = usage(parse(script))
    assert [script[read.start : read.end] for read in found.reads] == ["var.a", "b", "self", "t", "c", "global.g"]
    assert [(write.namespace, write.name) for write in found.writes] == [("var", "a"), (None, "t"), (None, "e")]
    assert [
        (call.receiver, script[call.start : call.end], len(call.arguments), call.spread) for call in found.calls
    ] == [
        ("self", "near", 1, False),
        ("t", "hit", 1, True),
        (UNKNOWN_RECEIVER, "go", 0, False),
        (None, "f", 1, False),
    ]


@pytest.mark.parametrize(
    ("script", "kind", "underlined"),
    [
        ("if (var.a = 2) {}", PitfallKind.ASSIGNMENT_IN_CONDITION, "var.a = 2"),
        ("(a = 1) ? 2 : 3", PitfallKind.ASSIGNMENT_IN_CONDITION, "a = 1"),
        ("a and (b)", PitfallKind.FOREIGN_WORD, "and"),
        ("a != null", PitfallKind.FOREIGN_WORD, "null"),
        ("var a = 1", PitfallKind.MISSING_DOT, "var"),
        ("if (a) {} else if (b) {}", PitfallKind.ELSE_IF, "else if"),
        ("!!a", PitfallKind.DOUBLE_PREFIX, "!!"),
        ("a ? 1 : b ? 2 : 3", PitfallKind.NESTED_TERNARY, "?"),
        ("f(1,)", PitfallKind.TRAILING_COMMA, ","),
        ("fs.read('a')", PitfallKind.OUTSIDE_GAME, "fs"),
        ("import a", PitfallKind.OUTSIDE_GAME, "import"),
    ],
)
def test_suspicious(script, kind, underlined):
    found = usage(parse(script))
    assert [(pitfall.kind, script[pitfall.start : pitfall.end]) for pitfall in found.suspicious] == [(kind, underlined)]
    assert underlined not in [read.name for read in found.reads]


@pytest.mark.parametrize("script", ["net = 1; net + 1", "if ((a = f()) > 1) {}", "x = {'a': 1,}"])
def test_not_suspicious(script):
    assert usage(parse(script)).suspicious == []


def test_an_assignment_as_the_result_is_told_apart():
    assert usage(parse("a; return var.b = 1")).assigned_result.start == 10
    assert usage(parse("var.b = 1; var.b")).assigned_result is None


PIECES = "a var . 1 'x' \"{ }\" ( ) [ ] { } , ; : ? -> = + ! ++ ... if else for in class try import @ return \n ，"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join) | st.text())
def test_any_text_parses_or_has_a_place(script):
    try:
        assert all(read.end <= len(script) for read in usage(parse(script)).reads)
    except AriaSyntaxError as error:
        assert 0 <= error.start < error.end <= len(script)
