import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.scalar_offsets import span_inside, written


def locate(source, part):
    root = read_yaml(source.encode(), "f.yml", for_server=False).root
    start = root["a"].index(part)
    return span_inside(root.text, root.places["a"], root["a"], start, start + len(part))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "source",
    [
        "a: x + HERE",
        "a: x +\n\n   HERE",
        "a: 'f(''中'') HERE'",
        'a: "\\"\\u4e2d\\n\\x41 \\\n   \\ HERE"',
        "a: |+2 # note\n    x\n\n  # y\n  HERE\n\n",
        "a: >-\n\n  x\n  y\n\n    HERE\n",
        "a: &s !!str # note\n  'x HERE'",
        "a: ! x HERE",
        "a: !x\n  HERE",
    ],
)
def test_every_style(source, newline):
    before = source[: source.index("HERE")].split("\n")
    line, column = len(before), len(before[-1]) + 1
    assert locate(source.replace("\n", newline), "HERE")[1:] == (line, column, line, column + 4)


def test_an_alias_gives_its_own_span():
    assert locate("b: &s x HERE\na: *s", "HERE")[1:] == (2, 4, 2, 6)


def test_the_end_of_a_block_is_after_its_last_character():
    root = read_yaml(b"a: |\n  f(\n\nb: 010", "f.yml").root
    assert span_inside(root.text, root.places["a"], "f(\n", 3, 3)[1:] == (2, 5, 2, 5)
    assert written(root.text, root.places["b"]) == "010"


@given(
    st.lists(st.text("ab \n\t'\"\\#:中😀&!", max_size=20), min_size=2, max_size=2),
    st.sampled_from([None, "'", '"', "|", ">"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_a_character_is_found_however_the_value_is_written(parts, style, newline, unicode):
    value = "Q".join(parts)
    source = yaml.dump({"a": value}, default_style=style, width=10, line_break=newline, allow_unicode=unicode)
    before = source[: source.index("Q")].split("\n")
    line, column = len(before), len(before[-1]) + 1
    assert locate(source, "Q")[1:] == (line, column, line, column + 1)
