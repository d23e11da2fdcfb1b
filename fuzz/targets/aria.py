"""An Aria script gives a value that JSON can hold, or an `AriaError` with a place inside the script."""

import json

from material import NUMBERS, PACKS, strings

from chronos_cli.analysis.evaluation import evaluate
from chronos_cli.aria.errors import AriaSyntaxError
from chronos_cli.aria.library.catalogue import NAMESPACES, methods_of
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.usage import usage
from chronos_cli.source.yaml.reader import read_yaml

_RECEIVERS = {"1.5": 1.5, "'a,b'": "a,b", "[3, 1]": [], "{'a': 1}": {}}
_ARGUMENTS = {"string": "'a'", "list": "[1, 2]", "map": "{'a': 1}", "function": "-> { args[0] }", "boolean": "true"}


def _library_calls() -> list[str]:
    """A sound call of each function and method, which chance alone would seldom spell."""
    tables = {name: space.functions for name, space in NAMESPACES.items() if name.islower()}
    tables |= {written: methods_of(value) for written, value in _RECEIVERS.items()}
    return [
        f"x = {receiver}.{name}({', '.join(_ARGUMENTS.get(kind, '1') for kind in function.signature.types)})"
        for receiver, table in tables.items()
        for name, function in table.items()
    ]


WORDS = (
    *NUMBERS,
    *"+ - * / % ++ -- += == != < >= && || ! ? : ?? .. ... -> = , ; ~~ & | ^ << >> >>> ( ) [ ] { } . ' \" \\".split(),  # noqa: SIM905
    *("none", "true", "''", "[]", "{}", "(-1)", "math.pow(9, 999)", "math.sqrt(-1)", "-> { args }", "'(['", "'%'"),
    *("self", "getFood", "setHealth", "attack", "var", "global", "args"),
)


def seeds() -> list[str]:
    values = {text for path in PACKS.rglob("*.yml") for text, _ in strings(read_yaml(path.read_bytes(), "").root)}
    return [
        *sorted(text for text in values if "(" in text),
        "var.f = -> { if (args[0] < 2) { return 1 } elif (false) { } else { 2 * var.f(args[0] - 1) } }\nvar.f(3)",
        "for (i in Range(1, 3)) { if (i == 2) { next }; global.n += i }\nwhile (global.n > 0) { global.n--; break }",
        "switch (1) { case 1 { 2 } else { 3 } }\nmatch (2) { case 2 { 'a' } }",
        "try { throw 'x' } catch (e) { print(e) } finally { 1 }",
        "var.[a, ...b] = [1, ...[2, 3]]\nm = {'a': [1], 2: none}\nm.a[0] = 5\nm['b']?.c ?? \"v {m} {1 + 2}\"",
        "class A { var.x = 1\n new = -> { self.x = 2 } }\nasync { await 1 } // note\n/* note */",
        "regex.replace('(a)+', 'ab', '$1') + datetime.format(0, 'yyyy-MM-dd') + json.parse('[1, {\"a\": 2}]')",
        *_library_calls(),
    ]


def check(data: bytes) -> None:
    text = data.decode("utf-8", "surrogateescape")
    try:
        found = usage(parse(text))
        places = [*found.reads, *found.writes, *found.calls, *found.suspicious]
    except AriaSyntaxError as error:
        assert str(error) and str(error.mend) and 0 <= error.start <= error.end <= len(text) + 1
        return
    outcome = evaluate(text)
    json.dumps(outcome.value, allow_nan=False)
    if outcome.error:
        assert str(outcome.error)
        places.append(outcome.error)
    assert all(0 <= place.start <= place.end <= len(text) for place in places)
