import pytest

from chronos_cli.analysis.changes import changes_between
from chronos_cli.source.yaml.reader import read_yaml

CONTROLLER = "controllers/a.yml"


def changes(old, new, file=CONTROLLER):
    before, after = ({} if text is None else {file: read_yaml(text.encode(), file)} for text in (old, new))
    return [(each.change, ".".join(each.path), each.old, each.new) for each in changes_between(before, after)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a: {b: 1, c: x}", "\ufeff# note\r\na:\r\n  c: 'x'\r\n  b: 1.0\r\n  d:\r\n"),
        ("a: &x {b: 1}\nc: *x", "a: {b: 1}\nc: {b: 1}"),
        ("a: x + 1", "a: |\n  x + 1\n"),
        ("a: x", "a: [x]"),
        ("a: .nan", "a: .NaN"),
        ("state: {a: 1, b: 1}", "state: {b: 1, a: 1}"),
        ("state: {s: {execute: {a: {at: 1}, b: {at: 2}}}}", "state: {s: {execute: {b: {at: 2}, a: {at: 1}}}}"),
        ("", "# nothing"),
    ],
)
def test_form_alone_is_no_change(old, new):
    assert changes(old, new) == []


def test_values_by_name():
    assert changes("a: {b: 1, c: [1], d: 1}", "a: {b: true, c: [1, 2], e: {f: 1}}") == [
        ("changed", "a.b", 1, True),
        ("changed", "a.c", [1], [1, 2]),
        ("added", "a.e", None, {"f": 1}),
        ("removed", "a.d", 1, None),
    ]


@pytest.mark.parametrize(
    ("file", "path"),
    [
        ("client/a.yml", ""),
        ("client/a.yml", "main.states"),
        (CONTROLLER, "combo"),
        (CONTROLLER, "combo_chains.air"),
        (CONTROLLER, "combo.x.derive.y.derive"),
        (CONTROLLER, "state.s.execute"),
        ("professions/a.yml", "controllers.router.triggers.list"),
    ],
)
def test_order_counts_where_it_is_priority(file, path):
    def nested(text):
        for key in reversed(path.split(".") if path else []):
            text = f"{{{key}: {text}}}"
        return text

    assert changes(nested("{a: 1, b: 1}"), nested("{b: 1, a: 1}"), file) == [("changed", path, ["a", "b"], ["b", "a"])]


def test_a_new_entry_does_not_reorder_the_others():
    assert changes("combo: {a: 1}", "combo: {b: 1, a: 1}") == [("added", "combo.b", None, 1)]


def test_whole_files():
    assert changes(None, "a: 1") == [("added", "", None, {"a": 1})]
    assert changes("a: 1", None) == [("removed", "", {"a": 1}, None)]
    assert changes("a: [", "a: 1") == [("changed", "", None, {"a": 1})]
    assert changes("a: 1", "a: [") == []
