import pytest

from chronos_cli.source.yaml.reader import read_yaml

# "‸" stands before the culprit.
BROKEN = [
    ("a:\n  b:\n    - JUMP\n   ‸- SNEAK\n", "list item has the wrong indentation"),
    ("a:\n  b:\n     ‸- JUMP\n    - SNEAK\n    - MOVE\n", "list item has the wrong indentation"),
    ("a:\n  b: 1\n   ‸c: 2\n  d: 3\n", "wrong indentation"),
    ("a:\n  x:\n   ‸b: 1\n    c: 2\n", "wrong indentation"),
    ("a:\n  x:\n      ‸b: 1\n    c: 2\n", "wrong indentation"),
    ("a:\n  w:\n    c: 1\n  x:\n    b: 1\n  ‸c: 2\n    d: 3\n", "wrong indentation"),
    ("a:\n  - rpg:x\n ‸- rpg:y\n", "wrong indentation"),
    (" ‸a: 1\nb: 2\n", "wrong indentation"),
    ("a:\n  s: |\n    f(1)\n  ‸g(2)\n    h(3)\n", "wrong indentation"),
    ("a:\n  b:\n‸\tc: 1\n", "tab"),
    ("a:\n  b: 1\n‸\tc: 1\n", "tab"),
    ("a: |\n  x\n‸\ty\n", "tab"),
    ("a: 'Hunter‸'s keys'\nb: 'x'\n", "apostrophe"),
    ("a: 'f(‸'拔刀')'\n", "apostrophe"),
    ("a: 'f(‸'&a拔刀')'\n", "apostrophe"),
    ("a:\n- {b: 'it‸'s', c: 1}\n", "apostrophe"),
    ("a: 'players‸' keys'\n", "apostrophe"),
    ('a: "f(‸"x")"\n', "double-quoted"),
    ("a: 'x' ‸== var.y\n", "more text follows"),
    ('a: ‸"x\nb: 1\nc: "y"\n', "never closed"),
    ("a: ‸'x\nb: 1\n", "never closed"),
    ('a: {b: ‸"x}\nc: {d: "y"}\n', "never closed"),
    ('a: 1\n‸"b: 1\nc: "y"\n', "never closed"),
    ('a: "x‸”\nb: 1\n', "full-width"),
    ("a: ‸{b: 1\nc: {d: 2}\n", "never closed"),
    ("a:\n  b: ‸[x, y\n\n  # note\n  c: |\n    z\n", "never closed"),
    ("a: ‸{b: {c: 1}\nd: 1\n", "never closed"),
    ("a: ‸[x, y\n", "never closed"),
    ("a: [x‸】\nb: 1\n", "full-width"),
    ("a: {b: x ‸#1}\nc: 1\n", "comment"),
    ("a: {b: 1}‸}\n", "closes nothing"),
    ("a: {b: x‸]}\n", "does not match"),
    ("a: ‸[初级] 剑士\n", "starts with a bracket"),
    ("a: {b: 1‸ c: 2}\n", "comma is missing"),
    ("a: {b: c‸: d}\n", 'cannot hold ":"'),
    ("a: {b: c‸:[1]}\n", "space is missing"),
    ("a: {\n  b: 1‸\n  c: 2\n}\n", "comma is missing"),
    ("a: {b: 1‸，c: 2}\n", "full-width"),
    ('a: ["x"‸，"y"]\n', "full-width"),
    ("a: {b: var.x‸[0]}\n", "cannot hold"),
    ("a:\n  ‸*: x\n", "alias"),
    ("a: ‸*\n", "alias"),
    ("a: ‸*hit\n", "nothing above"),
    ("a: ‸%player%\n", "cannot start"),
    ("a: ‸@p\n", "cannot start"),
    ("a: ‸`x`\n", "cannot start"),
    ("a: ‸-\n", "list item"),
    ("a: ‸| f(1)\n", "block of text"),
    ("a: x > 1 ? 2 ‸: 3\n", "inside a value"),
    ("a: x > 1\n  ? 2 ‸: 3\n", "inside a value"),
    ("a: b‸: c\n", "inside a value"),
    ("a: ‸“b: c”\n", "full-width quotes"),
    ("a:\n  b: 1\n  c‸:2\n  d: 3\n", "space is missing"),
    ("a:\n  b‸:1\n  c: 2\n", "space is missing"),
    ("a:\n  - x\n  ‸-y\n", "space is missing"),
    ("a:\n  ‸b 1\n  c: 2\n", "no colon"),
    ("‸a\n  b: 1\n", "no colon"),
    ("a:\n  b: 1\n‸c\n  d: 1\n", "no colon"),
    ("a: 1\n‸// note\nb: 1\n", "not a comment"),
    ("a:\n  b: 1\n  c‸：2\n", "full-width"),
    ("a‸：\n  b: 1\n", "full-width"),
    ("a:\n  b: 1\n  c‸：{d: [x]}\n", "full-width"),
    ("a:\n  b: 1\n  c:‸\u30002\n", "full-width"),
    ("a:\n  b: 1\n‸\u3000c: 2\n  d: 3\n", "full-width spaces"),
    ('a: "C:‸\\Users\\x"\n', "backslash"),
    ('a: "D:‸\\models"\n', "backslash"),
    ('a: "D:‸\\"\nb: 1\n', "backslash"),
    ("a: ‸&突刺 {b: 1}\n", "works on the server, but PyYAML cannot read"),
    ("a: ‸&突刺\n  b: 1\nc: *突刺\n", "works on the server"),
    ("a: ‸&a列表\n  - x\n", "works on the server"),
    ("a: ‸&时长 600\nb: *时长\n", "works on the server"),
    ("中: x‸\x07\n", "U+0007"),
    ("a: 1\n‸<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> x\n", "merge conflict"),
    ("a: 1\n‸---\nb: 1\n", "second YAML document"),
    ("a:\n  ‸<<: text\n", "not a section"),
    ("a: &c红\nb: c‸: d\n", "inside a value"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("marked", "cause"), BROKEN)
def test_the_culprit_and_its_cause(marked, cause, newline):
    before = marked[: marked.index("‸")].split("\n")
    document = read_yaml(marked.replace("‸", "").replace("\n", newline).encode(), "f.yml")
    [(rule, finding)] = document.faults
    assert (rule, document.readable, document.root) == ("yaml-syntax", False, None)
    assert cause in str(finding.message)
    assert (finding.span.line, finding.span.column) == (len(before), len(before[-1]) + 1)


def test_the_mend_gives_the_indentation_to_use():
    [(_, finding)] = read_yaml(b"a:\n  b:\n    c: 1\n   d: 2\n    e: 3\n", "f.yml").faults
    assert str(finding.mend) == "it probably needs 4 spaces before it, not 3"
