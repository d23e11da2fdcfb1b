import json

import pytest

from chronos_cli.aria.errors import AriaRuntimeError, AriaStopError
from chronos_cli.aria.library.catalogue import GLOBALS, NAMESPACES, methods_of
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.values import freeze, to_json


def evaluate(script, scope=None):
    return to_json(run(parse(script), scope or Scope()))


LANGUAGE = [
    ("1 + 2", 3),
    ("if (1) { 'a' } else { 'b' }", "a"),
    ("[0xFF, 0b11, 0o7, 007, 1e2]", [255, 3, 7, 7, 100]),
    (r"'a\n\''", r"a\n\'"),
    ('a = 2; "{a}{}{a b}} {none}{a"', "2.02.0} 2.0"),
    ("'' + 0.0005 + '|' + 12345678.5 + '|' + [1, 'a'] + {'k': true}", "5.0E-4|1.23456785E7|[1.0, a]{k=true}"),
    ("[!-1, !'yes', !'true', !{}, ![0]]", [True, True, False, True, False]),
    (
        "['3' + '4', '1 ' + 1, ' 1' + 1, '5d' * 2, true + 'a', true - 1, none - 1]",
        [7, 2, " 11.0", 10, "truea", 2, None],
    ),
    ("[1 / 0, 1 % 0, -7 % 3, 1e308 * 10]", [0, "NaN", -1, "Infinity"]),
    ("['1.0' == '1', true == 'true', [1, [2]] == [1, [2]], [1] == 1, none == '']", [True, True, True, False, False]),
    ("[-1 >>> 28, 1 << 31, ~5, 5.9 | 0, -8 >> 1]", [15, -(2**31), -6, 5, -4]),
    ("0 && (var.a = 1); 1 || (var.b = 1); 1 ?? (var.c = 1); [var.a, var.b, var.c]", [None, None, 1]),
    (
        "[[...1..3], [...Range(3, 1)], [...Range(3, 1, -2)], 3 ~~ 1..3, 2 ~~ [1, 3]]",
        [[1, 2, 3], [], [3, 1], True, False],
    ),
    ("['a' in {'a': 1}, 1 in [5, 6], 5 in [5, 6]]", [True, True, False]),
    ("a = [1]; b = a + 2; a[3] = 4; a[] = 5; [b, a - 0]", [[1, 2, None, 4, 5], [2, None, 4, 5]]),
    ("m = {'1': 'a', ...{'b': 2}, 'c'}; m.b++; [m[1], m - ['1']]", ["a", {"b": 3, "c": "c"}]),
    ("var.x = 1; y = 2; f = -> { [x, y] }; f()", [None, None]),
    ("f = -> { 7 }; g = f; [g, g()]", [7, 7]),
    ("var.[a, b, ...c] = [1, 2, 3]; [var.a, b, var.c]", [1, 2, [3]]),
    ("var.n++; var.n++; math.max(...[var.n, 1])", 2),
    (
        "out = []; for (k, v in {'a': 1}) { out.add(k + v) }\nfor (x in [1, none, 2]) { out.add(x) }\n[out, x]",
        [["a1.0", 1, 2], 2],
    ),
    (
        "out = []; switch (1) { case 1 { out.add(1); 3 } case 2 { out.add(2) } "
        "case 3 { out.add(3) } else { out.add(4) } }\nout",
        [1, 3, 4],
    ),
    ("while (true) { break }\n5", None),
    ("n = 0; for (i in 1..3) { n++; while (true) { break } }\nn", 1),
    ("f = -> { try { return 1 } finally { var.done = 2 } }; [f(), var.done]", [1, 2]),
    ("var.sum = -> { args[0] ? args[0] + sum(args[0] - 1) : 0 }; sum(300)", 45150),
    ("n = 0; for (i = 0; i < 20000; i++) { n += 2 }\nn", 40000),
    ("a = []; a.add(a); [a == a, '' + a, a]", [True, "[...]", ["..."]]),
    ("[nothing, nothing.a.b(), 'a'.nope(1), math.PI, nope(1)]", [None] * 5),
]
LIBRARY = [
    (
        "[math.sqrt(-1), math.log(0), math.pow(0, -1), math.exp(1e9), math.cbrt(27)]",
        ["NaN", "-Infinity", "Infinity", "Infinity", 3],
    ),
    ("[math.round(-2.5), math.rint(2.5), math.min(3, 2, 1), math.abs(), math.getExponent(9)]", [-2, 2, 2, 0, 3]),
    ("[1.005.toFixed(2), 2.5.round(), (-3.7).toInt()]", ["1.01", "3", -3]),
    (
        "['a,b,,'.split(','), 'abc'.split(''), 'a.b'.replace('.', '-'), 'abab'.lastIndexOf('ab')]",
        [["a", "b"], ["a", "b", "c"], "a-b", 2],
    ),
    (
        r"['a1b2'.replaceAll('(\d)', '<$1>'), regex.match('(a)(x)?', 'ba'), regex.test('^b', 'ab')]",
        ["a<1>b<2>", ["a", "a", None], False],
    ),
    ("a = [5, 6, 7]; a.remove(5); a.add(0, 1); a.removeIndex(1); [a, a.contains('7'), a.get(9)]", [[1, 7], True, None]),
    (
        "a = ['bb', 'a']; a.sortBy(-> { args[0].length }); [a, a.flatMap(-> { [1, 2] }), [].reduce(-> {})]",
        [["a", "bb"], [1, 2, 1, 2], None],
    ),
    ("m = {'a': 1}; m.putIfAbsent('a', 2); m.put('b', 3); m.filter(-> { args[1] > 1 }).entries()", [["b", 3]]),
    ("[type.typeof(-> {}), type.typeof(1..2), Type.isMap({}), type.toString(2)]", ["function", "object", True, "2.0"]),
    (
        "t = DateTime.parse('2024-02-28 23:00:05'); "
        "[datetime.format(datetime.addHours(t, 2), 'MM/dd HH:mm'), datetime.dayOfWeek(t)]",
        ["02/29 01:00", 3],
    ),
    ("datetime.diff(0, 150000, 'minutes')", 2),
    (
        "[crypto.md5('a'), crypto.hashCode('ab'), crypto.base64Decode(crypto.base64Encode('刀'))]",
        ["0cc175b9c0f1b6a831c399e269772661", 3105, "刀"],
    ),
    (
        "[JSON.stringify({'a': [1, none]}), json.parse('[1.5]'), serial.decode(serial.encode([1]))]",
        ['{"a":[1,null]}', [1.5], [1]],
    ),
    ("template.render('{a}-{b}{{a}}', {'a': 'x'})", "x-{b}{a}"),
]


@pytest.mark.parametrize(("script", "value"), LANGUAGE + LIBRARY)
def test_value(script, value):
    assert json.dumps(evaluate(script)) == json.dumps(value)


@pytest.mark.parametrize(
    "script",
    [
        "[1][1]",
        "1 + [1]",
        "-'a'",
        "({'a': 1} + 1)",
        "math.nope(1)",
        "x = 1; x(2)",
        "5(1)",
        "json.parse('x')",
        "'a'.split('(')",
    ],
)
def test_an_error_can_be_caught(script):
    with pytest.raises(AriaRuntimeError):
        evaluate(script)
    assert evaluate(f"try {{ {script} }} catch {{ 'caught' }}") == "caught"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("while (true) {}", "100000 steps"),
        ("[...Range(0, 1e18)]", "100000 steps"),
        ("a = [...1..50000]; while (true) { a.contains(0) }", "100000 steps"),
        ("s = 'ab'; while (true) { s += s }", "1 MB"),
        ("'a'.repeat(2e9)", "1 MB"),
        ("a = []; a[2e9] = 1", "1 MB"),
        ("a = [1]; for (i in 1..60) { a = [a, a] }\n'' + a", "1 MB"),
        ("a = [...1..50000];" + "".join(f"var.v{n} = a;" for n in range(30)), "1 MB"),
        ("for (i in 1..9000) { var.a = [var.a] }", "nested"),
        ("var.f = -> { [1].map(var.f) }; f()", "calling itself"),
        ("regex.test('^(a|aa)+$', 'a'.repeat(60) + 'b')", "regular expression"),
        ("regex.test('((a{999}){999}){999}', 'a')", "regular expression"),
        ("class A {}", '"class"'),
        ("import a", '"import"'),
        ("async {}", '"async"'),
        ("scheduler.cancelAll()", '"scheduler"'),
        ("fs.nope()", '"fs"'),
        ("net.get('')", '"net"'),
        ("Java.type('a')", '"Java"'),
        ("use('a')", '"use"'),
    ],
)
def test_a_stop_cannot_be_caught(script, said):
    scope = Scope()
    with pytest.raises(AriaStopError, match=said):
        evaluate(f"try {{ {script} }} catch {{}}", scope)
    assert freeze(scope.copy().variables) == freeze(scope.variables)


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("1" + "+1" * 30_000, 30_001),
        ("' a'" + ".trim()" * 9000, "a"),
        ("if (0) {}" + "elif (0) {}" * 5000 + "else { 2 }", 2),
        ("0||1&&0??0|0^0&1==1<2<<0+1*(" * 100 + "1" + ")" * 100, 0),
    ],
    ids=["sum", "calls", "elif", "deepest"],
)
def test_long_and_deep_scripts_run(script, value):
    assert evaluate(script) == value


def test_no_library_function_lets_a_python_error_out():
    odd = ["none", "-1", "1e999", "1 % 0", "'(a'", "[[1], none]", "{'a': 1}", "-> { args }", "1..2"]
    calls = [
        *GLOBALS,
        *(
            f"{name}.{function}"
            for name in ("math", "type", "regex", "datetime", "crypto", "json", "template", "console", "event")
            for function in NAMESPACES[name].functions
        ),
    ]
    for source, value in (("1e999", 1.0), ("'ab'", ""), ("[2, [1]]", []), ("({'a': 1})", {})):
        calls += [f"{source}.{method}" for method in methods_of(value)]
    for call in calls:
        for args in ("", *(f"{one}, {one}, {one}" for one in odd)):
            try:
                assert json.dumps(evaluate(f"{call}({args})"), allow_nan=False)
            except AriaRuntimeError as error:
                assert str(error)


def test_an_error_in_a_stored_function_names_its_own_script():
    scope, first = Scope(), parse("var.f = -> { 1 + [].subList(1, 2) }")
    run(first, scope)
    with pytest.raises(AriaRuntimeError) as caught:
        evaluate("f()", scope)
    assert caught.value.program is first
    assert first.text[caught.value.start : caught.value.end] == "[].subList(1, 2)"


def test_a_copy_is_independent_and_keeps_aliases():
    scope = Scope(seed=7)
    evaluate("var.a = [1]; var.b = var.a; global.c = var.a", scope)
    twin = scope.copy()
    assert evaluate("var.a.add(2); [var.b, global.c]", twin) == [[1, 2], [1, 2]]
    assert evaluate("var.b", scope) == [1]
    assert evaluate("math.random()", twin) == evaluate("math.random()", scope) != evaluate("math.random()", Scope(8))


def test_a_fresh_context_keeps_globals_and_the_clock():
    scope = Scope(now_ms=250)
    evaluate("var.a = 1; global.b = 2", scope)
    assert evaluate("[var.a, global.b, datetime.now() % 1000]", scope.fresh()) == [None, 2, 250]


def test_reads_are_noted_as_they_were():
    reads = []
    run(parse("var.a = [n]; var.a.add(2)"), Scope(), {"n": 1}, reads)
    assert reads == [("n", 1), ("var.a", [1])]


def test_freeze_tells_apart_what_scripts_can():
    shared = []
    values = [1.0, True, "True", [1.0], [True], [shared, shared], [[], []], {"a": 1.0}]
    assert len({freeze(value) for value in values}) == len(values)
    assert freeze([float("nan")]) == freeze([float("nan")])
