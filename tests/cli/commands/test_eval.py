import json

from support.cli import chronos


def test_each_script_has_one_line_and_a_fresh_context():
    result = chronos(
        "eval", "--format", "json", "--", "-1", "var.a = 2\nprintln('x')\nvar.a", "var.a", "1 +", "throw 1"
    )
    lines = [json.loads(line) for line in result.out.splitlines()]
    assert lines[:3] == [{"value": -1}, {"value": 2}, {"value": None}]
    assert [line["error"] for line in lines[3:]] == ["syntax", "runtime"]
    assert (result.code, result.err) == (1, 'println("x")\n')


def test_text_shows_the_place_of_an_error():
    result = chronos("eval", "self.getFood() > 6", "1 +")
    assert result.out == "true\n"
    assert " 1 | 1 +\n   |   ^\n" in result.err
