import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.source.toml import read_toml
from chronos_cli.source.yaml.scalar_offsets import written


def read(text):
    return read_toml(text.encode(), "chronos.toml")


def test_keys_and_values_have_places():
    root = read('\ufeff# b = 1\r\na = ["b", # c\r\n  1.5]\r\n[t]\r\n"a" = {b = 2024-01-02}\r\n').root
    assert root == {"a": ["b", 1.5], "t": {"a": {"b": "2024-01-02"}}}
    assert root.value_span("a")[1:] == (2, 5, 3, 7)
    assert [written(root.text, place) for place in root["a"].places] == ['"b"', "1.5"]
    assert (root.key_span("t")[1:3], root["t"].key_span("a")[1:3]) == ((4, 2), (5, 1))
    assert root["t"]["a"].key_span("b")[1:3] == (5, 8)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('models = ["D:\\models"]', "backslash"),
        ("a = 2", "twice"),
        ("b = classic", "in quotes"),
        ("b = “x”", "full-width"),
        ('b = "x', "never closed"),
        ('b = ["x"', "closing bracket"),
        ("b: 1", "cannot read this line"),
        ("[balance.controllers.匕首]", 'double quotes: "匕首"'),
        ("b = {匕首2.damage = 1}", 'double quotes: "匕首2"'),
        ("b = [匕首]", "put text in quotes"),
    ],
)
def test_a_syntax_error_is_told_at_its_line(line, cause):
    [(rule, finding)] = read(f"a = 1\n{line}\n[t]\n").faults
    assert (rule, finding.span.line) == ("toml-syntax", 2)
    assert cause in f"{finding.message} {finding.mend}"


@pytest.mark.parametrize("text", ["a = " + "[" * 5000, "a." * 5000 + "a = 1"], ids=["brackets", "dots"])
def test_endless_nesting_is_refused(text):
    assert [fault.rule for fault in read(text).faults] == ["limit-exceeded"]


@given(st.lists(st.sampled_from([*"\n\r[]{},.#'\"\\=a1", "a = ", "[[t]]\n", "[t.a]\n", "b = [1]\n"])).map("".join))
def test_any_text_is_read_or_gets_one_fault(text):
    document = read(text)
    assert len(document.faults) == (not document.readable)
