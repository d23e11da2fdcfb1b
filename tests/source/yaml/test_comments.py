import pytest

from chronos_cli.source.yaml.comments import ignore_comments
from chronos_cli.source.yaml.reader import read_yaml


def comments(source):
    return ignore_comments(read_yaml(source.replace("@", "chronos: ignore[x]").encode(), "f.yml"))


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("a: 1 # @\nb: 2", [1]),
        ("a: it's # why # @", [1]),
        ("# @\r\n\r\n# note\r\n  # @\r\na: 1", [5, 5]),
        ("a: 1\n# @", [3]),
        ("a: {b: 'x # @'}\n'# @': \"y\n  # @\"", []),
        ("a: 'x # y' # @", [1]),
        ("a: | # @\n  f('# @')\n  g() // @\n  // @\n  h() # @\n", [1, 3, 5, 5]),
        ("# a: 1 # @\nb: 1", []),
        ("a: [ # @", []),
    ],
)
def test_the_line_that_is_silenced(source, lines):
    assert [comment.line for comment in comments(source)] == lines


def test_rules_and_span():
    [comment] = comments("中: 1 # chronos: ignore[a-b, c]")
    assert (comment.rules, comment.span[1:]) == (("a-b", "c"), (1, 6, 1, 31))
