"""From a place inside a scalar's value back to the file, through quotes, escapes, folding and indentation."""

import re
from collections.abc import Iterator
from functools import lru_cache

from chronos_cli.base.span import Span
from chronos_cli.source.tree import Place, Text

QUOTED = r"""(?:'(?:[^']++|'')*+'|"(?:[^"\\]++|\\[\s\S])*+")"""
PROPERTIES = r"(?:[&!]\S*+(?:\s++|#.*+)*+)*+"
"""A node's anchor and tag, with the blanks and comments after them."""

# A script that is refused for its length has its diagnostic at its start, so the rest need not be aligned.
_MOST_ALIGNED = 64 * 1024
_BLANKS = " \t\r\n\x85\u2028\u2029"
_ESCAPES = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))
_UNITS = {
    "'": r"''|\r\n|[\s\S]",
    '"': r"\\(?:x..|u.{4}|U.{8}|(?:\r\n?|\n)[ \t]*|[\s\S])|\r\n|[\s\S]",
    "": r"\r\n|[\s\S]",
}


def written(text: Text, place: Place) -> str:
    """A value as it was typed: `010` where the tree holds 8."""
    return text.content[place[2] : place[3]]


def span_inside(text: Text, place: Place, value: str, start: int, end: int) -> Span:
    """Where `value[start:end]` was typed; the whole value if that cannot be told, as for an alias."""
    typed, origin = written(text, place), place[2]
    start = max(0, min(start, len(value)))
    end = max(start, min(end, len(value)))
    if typed == value:
        return text.span(origin + start, origin + end)
    ranges = _spellings(typed, value[: max(end + 1, _MOST_ALIGNED)])
    if not ranges:
        return text.span(origin, place[3])
    if start == len(value):
        return text.span(origin + ranges[-1][1], origin + ranges[-1][1])
    first = ranges[start][0]
    return text.span(origin + first, origin + (ranges[end - 1][1] if end > start else first))


@lru_cache(maxsize=1)  # One script may have thousands of mistakes.
def _spellings(typed: str, value: str) -> list[tuple[int, int]] | None:
    # A leading "!" or "&" is part of the value where the reader has put back swallowed text.
    properties = re.match(PROPERTIES, typed)
    return _align(value, _units(typed, properties.end() if properties else 0)) or _align(value, _units(typed, 0))


def _units(typed: str, start: int) -> Iterator[tuple[str, int, int]]:
    """Each character that the scalar's body spells, with the offsets of its spelling."""
    style, end = typed[start : start + 1], len(typed)
    if style in ("'", '"'):
        start, end = start + 1, end - 1
    else:
        if header := re.compile(r"[|>][^\r\n]*(?:\r\n?|\n)?").match(typed, start):
            start = header.end()
        style = ""
    for found in re.compile(_UNITS[style]).finditer(typed, start, end):
        unit = found[0]
        if len(unit) == 1 or unit[0] != "\\":
            yield unit[-1], *found.span()
        elif unit[1] in "xuU":
            yield chr(int(unit[2:], 16)), *found.span()
        elif unit[1] not in "\r\n":
            yield _ESCAPES.get(unit[1], unit[1]), *found.span()


def _align(value: str, units: Iterator[tuple[str, int, int]]) -> list[tuple[int, int]] | None:
    """Folding, indentation and chomping change only blanks, so all other characters pair off in order."""
    ranges: list[tuple[int, int]] = []
    unit = next(units, None)
    for char in value:
        if char not in _BLANKS:
            while unit and unit[0] in _BLANKS:
                unit = next(units, None)
            if not unit or unit[0] != char:
                return None
        if unit and (unit[0] == char or unit[0] in _BLANKS):
            ranges.append(unit[1:])
            unit = next(units, None)
        elif ranges:
            ranges.append((ranges[-1][1], ranges[-1][1]))
        else:
            return None
    return ranges
