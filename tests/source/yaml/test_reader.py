import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.scalar_offsets import written


def read(text, **options):
    return read_yaml(text.encode(), "f.yml", **options)


def faults(document):
    return [(rule, finding.span.line, finding.span.column) for rule, finding in document.faults]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *{"1e3": 1000.0, "-.5": -0.5, "010": 8, "1:30": 90, "0x1F": 31, "0b11": 3, "1_000": 1000}.items(),
        *{"1:30.5": 90.5, "-.inf": -math.inf, "yes": True, "Off": False, "!!str 5": "5", "'5'": "5"}.items(),
        *{"!!float 5": 5.0, "!!int '5'": 5, "+0": 0}.items(),
        *((text, text) for text in ["Y", "n", "oN", "09", "0o7", "2024-01-02", "1.2.3", "1:60", "._", "9" * 5000]),
    ],
)
def test_scalars_resolve_as_on_the_server(typed, value):
    found = read(f"a: {typed}").root["a"]
    assert (found, type(found)) == (value, type(value))


def test_keys_are_resolved_and_made_text():
    root = read("01: a\non: a\n~: a\n1e3: a\n1e7: a\n'01': a\n[x, y]: a\n'<<': a").root
    assert list(root) == ["1", "true", "null", "1000.0", "1.0E7", "01", "[x, y]", "<<"]


def test_a_duplicate_wins_and_moves_last():
    document = read("a: 1\nb: 2\na: 3\n")
    assert list(document.root.items()) == [("b", 2), ("a", 3)]
    assert faults(document) == [("duplicate-key", 3, 1)]
    assert str(document.faults[0].finding.message) == '"a" is written twice; the first is on line 1'


def test_null_drops_a_key_but_not_its_place():
    root = read("a:\nb: ~\nc: [~]\n").root
    assert (root, list(root.places)) == ({"c": [None]}, ["a", "b", "c"])
    assert read("a:\n", keep_nulls=True).root == {"a": None}


def test_a_merge_is_shallow_and_sits_where_it_is_written():
    document = read("m: &m {a: 1, b: {x: 1}, c: 1, d: 1}\nn:\n  c: 2\n  <<: [*m, {a: 9}]\n  z: 2\n  b: {y: 2}\n  d:\n")
    merged = document.root["n"]
    assert list(merged.items()) == [("c", 2), ("a", 1), ("b", {"y": 2}), ("z", 2)]
    assert (merged.key_span("a").line, merged.key_span("b").line, document.faults) == (1, 6, [])


def test_an_alias_shares_the_latest_node_of_its_name():
    root = read("a: &x [1]\nb: &x [2]\nc: *x\n").root
    assert root["c"] is root["b"]
    assert written(root.text, root.places["c"]) == "*x"


def test_places_count_characters_and_blocks_end_with_their_last_value():
    root = read("\ufeff中😀: [x, 刀]\r\nb:\r\n  c: |\r\n    z\r\n\r\n# note\r\nd: 1\r\n").root
    assert root["中😀"].value_span(1)[1:] == (1, 9, 1, 10)
    assert root.value_span("b")[1:] == (3, 3, 4, 6)


def test_dotted_keys_stay_whole():
    document = read("a:\n  1.5: x\n")
    assert (document.root, document.has_dotted_keys) == ({"a": {"1.5": "x"}}, True)
    assert not read("a: b.c").has_dotted_keys


@pytest.mark.parametrize("text", ["", "# note\n", "---\n"])
def test_an_empty_file_is_readable(text):
    assert read(text)[1:4] == (None, [], True)


@pytest.mark.parametrize(
    "meant",
    ["! self.x()", "!self.x()", "!a && !f('中')", "!!a", "&c攻击", "&c攻击 力", "&6Combat", "&6Big sword", "&a&lText"],
)
def test_swallowed_text_is_put_back(meant):
    document = read(f"a: {meant}\nb: x && !y # &c注\nc: '&a&l !'\n")
    assert document.root == {"a": meant, "b": "x && !y", "c": "&a&l !"}
    assert faults(document) == [("swallowed-text", 1, 4)]


def test_every_swallowed_text_is_found_in_one_run():
    document = read("a: [&c红, &6Gold]\nb: {c: !f()}\n")
    assert document.root == {"a": ["&c红", "&6Gold"], "b": {"c": "!f()"}}
    assert sorted(faults(document)) == [("swallowed-text", 1, 5), ("swallowed-text", 1, 10), ("swallowed-text", 2, 8)]


@pytest.mark.parametrize("text", ["a: &c x\nb: *c", "a: &c {b: 1}", "a: &c\n  - x", "a: &dur 600", "a: &c 'x'"])
def test_real_anchors_are_no_fault(text):
    assert read(text).faults == []


@pytest.mark.parametrize(("encoding", "place"), [("gbk", (2, 4)), ("utf-16", (1, 1))])
def test_other_encodings_are_refused_at_the_first_bad_line(encoding, place):
    document = read_yaml("a: 1\nb: 横斩\n".encode(encoding), "f.yml")
    assert faults(document) == [("encoding", *place)]
    assert "\ufffd" in document.text.line(place[0])


def nested(levels, inside=""):
    return "[" * levels + inside + "]" * levels


@pytest.mark.parametrize(
    "text",
    [
        nested(101),
        "[" * FILE_LIMIT_BYTES,
        "#" * (FILE_LIMIT_BYTES + 1),
        f"- &a {nested(50)}\n- {nested(50, '*a')}",
        "&a [*a]",
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        nested(1, "x," * 200_000),
    ],
    ids=["deep", "endless", "large", "deep by alias", "recursive", "bomb", "many"],
)
def test_limits(text):
    document = read(text)
    assert ([fault.rule for fault in document.faults], document.readable) == (["limit-exceeded"], False)


def test_the_depth_limit_itself_is_allowed():
    assert read(nested(100)).faults == read(f"- &a {nested(50)}\n- {nested(49, '*a')}").faults == []


PIECES = [
    *"\n\n\r\t :-?,[]{}#&*!|>'\"%@\\：\u3000\x85\ufeff\ufdd0a1中",
    ": ",
    "\n  ",
    "- ",
    "&a ",
    "*a",
    "<<: ",
    "!!int ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_or_gets_one_fault(text):
    document = read(text)
    assert document.readable or len(document.faults) == 1
    assert all(str(fault.finding.message) and fault.finding.span.line >= 1 for fault in document.faults)


def test_a_second_bom_shifts_nothing():
    assert read("\ufeff\ufeffa: x").root.value_span("a")[1:] == (1, 4, 1, 5)


def test_a_tag_with_escapes_that_are_no_text():
    assert faults(read("a: !%c0%80 x")) == [("swallowed-text", 1, 4)]
