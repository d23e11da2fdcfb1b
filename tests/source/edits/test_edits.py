import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.aria.parsing.parser import parse
from chronos_cli.source.edits.apply import CannotEditError, apply_edits, replace
from chronos_cli.source.edits.entries import add_comment, move_entry, remove_entry
from chronos_cli.source.edits.paths import origin_of, set_value
from chronos_cli.source.edits.scalars import Stretch, aria_string, rename_key, replace_inside
from chronos_cli.source.yaml.reader import read_yaml

AWKWARD = st.text(" ab1斩😀'\"\\#:,{}[]!&*-|>%\n\t", max_size=6) | st.sampled_from(["no", "010", "~", "1:30", "<<"])
STYLES = ["a: {} # c", "a: '{}'", 'a: "{}"', "a: |\n  {}\n", "a: >-\n  {}\n", "{{a: '{}'}}", "a: &x !!str {}"]


def changed(typed, wish):
    """The same wish must give the same result in a file as Windows saves it."""
    results = []
    for data in (typed.encode(), b"\xef\xbb\xbf" + typed.replace("\n", "\r\n").encode()):
        document = read_yaml(data, "f.yml")
        results.append(apply_edits(data, wish(document.text, document.root)).decode())
    assert results[1] == "\ufeff" + (results[0].replace("\n", "\r\n") if "\n" in typed else results[0])
    return results[0]


def read(typed):
    return read_yaml(typed.encode(), "f.yml").root


@pytest.mark.parametrize(
    ("typed", "path", "value", "expected"),
    [
        ("a: 1  # 注\n", "a", 2.5, "a: 2.5  # 注\n"),
        ('a: "x"', "a", "y", 'a: "y"'),
        ("a: '300'", "a", 300, "a: 300"),
        ("a: x", "a", "no", "a: 'no'"),
        ("a: &n x", "a", "斩", "a: &n 斩"),
        ("a:\nb: 1", "a", True, "a: true\nb: 1"),
        ("a: | # c\n  x\nb: 1", "a", 5, "a: 5 # c\nb: 1"),
        ("a:\n- 1\nb: 1", "a", [2], "a:\n  [2]\nb: 1"),
        ("a: [1, 2]", "a.1", "x,y", "a: [1, 'x,y']"),
        ("a:\n    b: 1 # c\n\nz: 1", "a.c.d", 2, "a:\n    b: 1 # c\n    c:\n        d: 2\n\nz: 1"),
        ("a: {b: 1}", "a.c", 2, "a: {b: 1, c: 2}"),
        ("a: {}", "a.c", 2, "a: {c: 2}"),
        ("a: # c\n", "a.c", 2, "a: # c\n  c: 2\n"),
        ("# c\n", "a", 2, "# c\na: 2\n"),
        ("a.b: 1", "a.b", 2, "a.b: 2"),
        ("a: &x 1\nb: *x", "b", 2, "a: 1\nb: 2"),
        ("a: &x 1\nb: *x\nc: *x", "b", 2, "a: &x 1\nb: 2\nc: *x"),
        ("a: &x {k: 1}\nb:\n  <<: *x\n", "b.k", 2, "a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n"),
    ],
)
def test_setting_a_value(typed, path, value, expected):
    assert changed(typed, lambda text, _: set_value(text, path.split("."), value)) == expected


def test_a_shared_value_changes_only_when_that_is_asked_for():
    typed = "a: &x\n  k: 1\nb: *x\n"
    text = read(typed).text
    assert origin_of(text, ["b", "k"]) == (("f.yml", 2, 6, 2, 7), "x")
    with pytest.raises(CannotEditError):
        set_value(text, ["b", "k"], 2)
    assert changed(typed, lambda text, _: set_value(text, ["b", "k"], 2, shared=True)) == typed.replace("1", "2")


@given(AWKWARD)
def test_any_text_reads_back(value):
    for typed in ("a: x # c\n", "{a: x}", "a: 'x'", 'a: "x"', "a: |-\n  x\n"):
        assert read(changed(typed, lambda text, _: set_value(text, ["a"], value)))["a"] == value
        assert list(read(changed(typed, lambda text, root: rename_key(text, root.places["a"], value)))) == [value]


@given(AWKWARD, st.sampled_from(STYLES))
def test_any_stretch_reads_back(new, style):
    typed = style.format("one two three")
    result = changed(typed, lambda text, root: replace_inside(text, root.places["a"], [Stretch(4, 7, new)]))
    assert read(result)["a"] == read(typed)["a"].replace("two", new)


@given(AWKWARD, st.sampled_from(["a: '''x'''", "a: '\"x\"'", 'a: "\\"x\\""', "a: |\n  'x'\n"]))
def test_a_string_in_a_script_is_escaped_for_both_layers(new, typed):
    def wish(text, root):
        return replace_inside(text, root.places["a"], [aria_string(root["a"], 0, 3, new)])

    if set(new) & set("\\\n") or ("'" in new and set(new) & set('"{')):
        with pytest.raises(CannotEditError):
            changed(typed, wish)
    else:
        assert parse(read(changed(typed, wish))["a"]).result.value == new


@pytest.mark.parametrize(
    ("typed", "key", "expected"),
    [
        ("m:\n  a: 1\n  b:\n    c: 2\n\nz: 1", "b", "m:\n  a: 1\n\nz: 1"),
        ("m:\n  a: 1 # c\n  b: 2\n", "a", "m:\n  # c\n  b: 2\n"),
        ("m:\n  a: 1\n", "a", "m:\n  {}\n"),
        ("m: {a: 1, b: 2}", "a", "m: {b: 2}"),
        ("m: {a: 1, b: 2}", "b", "m: {a: 1}"),
        ("m:\n- a: 1\n- b # c\n", 0, "m:\n- b # c\n"),
        ("m: {a: &x 1, b: *x}", "b", "m: {a: 1}"),
        ("m:\n- a\n", 0, "m:\n  []\n"),
    ],
)
def test_removing(typed, key, expected):
    assert changed(typed, lambda text, root: remove_entry(text, root["m"].places[key])) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("m:\n  a: 1\n\n  # B\n  b:\n    c: 2 # C", "m:\n  # B\n  b:\n    c: 2 # C\n\n  a: 1"),
        ("m: {a: 1, b: 2}", "m: {b: 2, a: 1}"),
    ],
)
def test_moving(typed, expected):
    assert changed(typed, lambda text, root: move_entry(text, root["m"].places["b"], root["m"].places["a"])) == expected
    assert changed(typed, lambda text, root: move_entry(text, root["m"].places["a"], None)) == expected


def test_what_would_break_the_file_is_refused():
    root = read("a: &x 1\nb: *x\n")
    text, a, b = root.text, root.places["a"], root.places["b"]
    for wish in (
        lambda: remove_entry(text, a),
        lambda: move_entry(text, b, a),
        lambda: rename_key(text, a, "b"),
        lambda: apply_edits(b"abcd", [replace(text, 0, 2, ""), replace(text, 1, 3, "")]),
    ):
        with pytest.raises(CannotEditError):
            wish()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("a: X\n", "a: X  # c\n"), ("a: |\n  X\n", "a: |  # c\n  X\n"), ("a: 'y\n  X'\n", "# c\na: 'y\n  X'\n")],
)
def test_a_comment_never_lands_inside_a_value(typed, expected):
    assert changed(typed, lambda text, _: add_comment(text, text.content.index("X"), "c")) == expected
