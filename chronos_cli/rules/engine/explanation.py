"""A rule's docstring, taken apart."""

import re
import textwrap
from typing import NamedTuple

from chronos_cli.base.message import msg
from chronos_cli.rules.engine.rule import Rule

# What an example can say of a file besides its text, as in `--- keybinding.yml (saved as GBK)`.
NOTES = {"deleted": msg("deleted"), "saved as GBK": msg("saved as GBK"), "a broken link": msg("a broken link")}


class ExampleFile(NamedTuple):
    """`note` is a key of `NOTES`, or None."""

    path: str
    note: str | None
    text: str


class Explanation(NamedTuple):
    """`summary` and each of `paragraphs` is one line of English, for `tr`. `good` has only the files that differ."""

    summary: str
    paragraphs: tuple[str, ...]
    bad: tuple[ExampleFile, ...]
    good: tuple[ExampleFile, ...]


def explain(rule: Rule) -> Explanation:
    prose, _, examples = rule.doc.partition("\nBad:\n")
    bad, _, good = examples.partition("\nGood:\n")
    summary, *paragraphs = (" ".join(paragraph.split()) for paragraph in prose.strip().split("\n\n"))
    return Explanation(summary, tuple(paragraphs), _files(bad), _files(good))


def _files(example: str) -> tuple[ExampleFile, ...]:
    parts = re.split(r"^--- (\S+)(?: \((.+)\))?$", textwrap.dedent(example), flags=re.MULTILINE)
    return tuple(map(ExampleFile, parts[1::3], parts[2::3], (text.strip("\n") for text in parts[3::3])))
