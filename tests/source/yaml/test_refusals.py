import pytest

from chronos_cli.source.yaml.reader import read_yaml

# "‸" stands before the culprit.
REFUSED = [
    ("a:‸\t1\n", "tab"),
    ("a: 'x'‸\t\n", "tab"),
    ("a: {b: 1}‸\t\n", "tab"),
    ("a: 1\n  ‸\t\nb: 2\n", "tab"),
    ("a: x\n ‸\ty\n", "tab"),
    ("a: |‸\t\n  x\n", "tab"),
    ("a: {b:}\nc:‸\t1\n", "tab"),
    ("a: |‸#c\n  x\n", 'space before this "#"'),
    ("a: ‸&x # c\n  b: 1\n", 'comment straight after this "&x"'),
    ("a: ‸&x | # c\n  b\n", 'comment straight after this "&x"'),
    ("a: ‸&x\r\n\r\n- 1\r\n", 'blank line straight after this "&x"'),
    ("a: ‸{ # c\n  b: 1}\n", 'comment straight after this "{"'),
    ("a: ‸[ # c\n  1]\n", 'comment straight after this "["'),
    ("a: {b‸:\n\n  1}\n", 'blank line straight after this ":"'),
    ("‸--- # c\na: 1\n", 'comment straight after this "---"'),
    ("a: {b: x‸?}\n", '"?"'),
    ('a: "x‸\\/y"\n', '"\\/"'),
]


@pytest.mark.parametrize(("marked", "words"), REFUSED)
def test_valid_yaml_that_the_server_refuses(marked, words):
    data = marked.replace("‸", "").encode()
    document = read_yaml(data, "a.yml")
    ((rule, finding),) = document.faults
    assert (rule, document.readable) == ("yaml-syntax", False)
    assert finding.span[:3] == document.text.span(marked.index("‸"), marked.index("‸"))[:3]
    assert words in str(finding.message)
    assert read_yaml(data, "a.yml", for_server=False).faults == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: 1\t# b\tc\n", 1),
        ("a: x?y\n", "x?y"),
        ('a: "x\\\\/y"\n', "x\\/y"),
        ("a: {b:, c:[1], d: 'e:}', f:}\n", {"b": None, "c": [1], "d": "e:}", "f": None}),
        ("a: [b:]\n", [{"b": None}]),
        ("a: |\n  \tx\n  y\n", "\tx\ny\n"),
        ("a: >\n  \tx\n  y\n  z\n", "\tx\ny z\n"),
        ("a: {\n  # c\n  b: 1, # d\n}\n", {"b": 1}),
    ],
)
def test_what_the_server_loads(text, value):
    document = read_yaml(text.encode(), "a.yml", keep_nulls=True)
    assert (document.root, document.faults) == ({"a": value}, [])


def test_places_and_later_mistakes_are_not_moved_by_a_colon_without_a_space():
    assert read_yaml(b"a: {b:, c:[1], d: 2}\n", "a.yml").root["a"].key_span("d").column == 16
    ((_, finding),) = read_yaml(b"a: {b:}\nc: 'x\n", "a.yml").faults
    assert (finding.span.line, finding.span.column) == (2, 4)
