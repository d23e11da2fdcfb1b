"""`# chronos: ignore[rule, rule]` comments."""

import re
from bisect import bisect_right
from typing import Any, NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.source.tree import Document, Map, Seq, Text
from chronos_cli.source.yaml.scalar_offsets import PROPERTIES

_DIRECTIVE = r"(?:#|//)[ \t]*+chronos:[ \t]*+ignore[ \t]*+\[([^\[\]\r\n]*+)\]"
# Aria's strings, then the start of a comment.
_SCRIPT_PARTS = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|(#|//)"""
_NEXT_CONTENT = r"[\r\n][ \t]*+(?!//)[^\s#]"


class IgnoreComment(NamedTuple):
    """`line` is the line that it silences."""

    rules: tuple[str, ...]
    span: Span
    line: int


def ignore_comments(document: Document) -> list[IgnoreComment]:
    text = document.text
    if not document.readable or "chronos:" not in text.content:
        return []
    directive = re.compile(_DIRECTIVE)
    lines = sorted({text.span(*found.span()).line for found in directive.finditer(text.content)})
    scalars = _Scalars(document)
    comments = []
    target = 0
    for number in lines:
        start, line = text.line_start(number), text.line(number)
        column = scalars.comment_column(start, line)
        if column is None:
            continue
        trails = bool(line[:column].strip())
        # On a line that is commented out, the directive is commented out with it.
        if not trails and not directive.match(line, column):
            continue
        if not trails and target <= number:
            target = _next_content_line(text, start + len(line))
        for found in directive.finditer(line, column):
            rules = tuple(re.findall(r"[^\s,，]+", found[1]))
            span = text.span(start + found.start(), start + found.end())
            comments.append(IgnoreComment(rules, span, number if trails else target))
    return comments


def _next_content_line(text: Text, offset: int) -> int:
    """Past the last line if nothing follows."""
    found = re.compile(_NEXT_CONTENT).search(text.content, offset)
    if found:
        return text.span(found.end(), found.end()).line
    return text.span(len(text.content), len(text.content)).line + 1


class _Scalars:
    """The stretches of a file in which `#` is no YAML comment: quoted text and the bodies of blocks."""

    def __init__(self, document: Document) -> None:
        content = document.text.content
        opening = re.compile(PROPERTIES + r"""(?:(['"])|[|>][^\r\n]*)""")
        self._stretches: list[tuple[int, int, bool]] = []
        for start, end in sorted(_scalar_ranges(document.root)):
            if found := opening.match(content, start, end):
                self._stretches.append((found.end(), end, not found[1]))

    def _around(self, offset: int) -> tuple[int, int, bool] | None:
        index = bisect_right(self._stretches, offset, key=lambda stretch: stretch[0]) - 1
        return self._stretches[index] if index >= 0 and offset < self._stretches[index][1] else None

    def comment_column(self, start: int, line: str) -> int | None:
        stretch = self._around(start)
        if stretch and stretch[2]:
            return next((found.start() for found in re.finditer(_SCRIPT_PARTS, line) if found[1]), None)
        signs = (found.start() for found in re.finditer(r"(?<![^ \t])#", line))
        return next((column for column in signs if not self._around(start + column)), None)


def _scalar_ranges(root: Any) -> set[tuple[int, int]]:
    ranges: set[tuple[int, int]] = set()
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if not isinstance(node, Map | Seq) or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, Map):
            ranges.update(place[:2] for place in node.places.values())
            entries = [(node.places[key], value) for key, value in node.items()]
        else:
            entries = list(zip(node.places, node, strict=True))
        ranges.update(place[2:] for place, value in entries if isinstance(value, str))
        pending.extend(value for _, value in entries)
    return ranges
