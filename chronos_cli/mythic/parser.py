"""Text to a `Line`. Add-ons bring words of their own, so nothing is refused for its name."""

import re
from collections.abc import Iterator

from chronos_cli.mythic.syntax import Line, Part, Word

LIST_DEPTH_LIMIT = 100

_DISABLE = "<#>"
_GROUPING = re.compile(r'"[^"]*"|[][{}]')
_WORD_STOP = re.compile(r'[\s"[{]')
_ATTRIBUTE_STOP = re.compile(r'[;"[{]')
_NOT_BLANK = re.compile(r"\S")
_SIGN = re.compile(r"[@~]|\?[~!]*|")
_ITEM_DASH = re.compile(r"-(?![\d.])")

_Stretch = tuple[int, int]


class TooDeepError(Exception):
    """`start` is the bracket that opens one list too many."""

    def __init__(self, start: int) -> None:
        self.start = start


def parse_line(text: str) -> Line | None:
    """None where there is nothing to run: the line is empty or disabled, or its mechanic's brace is never closed."""
    parser = _Parser(text)
    line = parser.line(list(parser.words(0, len(text))), 0)
    return line._replace(disabled=tuple(parser.disabled)) if line and parser.disabled else line


def _group_ends(text: str) -> dict[int, int]:
    """From each brace, bracket and quote that opens a group, to just past its end. One with no partner is text."""
    ends: dict[int, int] = {}
    opened: list[int] = []
    braces = 0
    for found in _GROUPING.finditer(text):
        at, mark = found.start(), found[0]
        if mark[0] == '"':
            ends[at] = found.end()
        elif mark in "[{":
            opened.append(at)
            braces += mark == "{"
        elif mark == "}" and braces:
            while text[start := opened.pop()] != "{":
                pass
            ends[start] = at + 1
            braces -= 1
        elif mark == "]" and opened and text[opened[-1]] == "[":
            ends[opened.pop()] = at + 1
    return ends


class _Parser:
    def __init__(self, text: str) -> None:
        self.disabled: list[range] = []
        self._text = text
        self._ends = _group_ends(text)

    def words(self, start: int, end: int) -> Iterator[_Stretch]:
        """A word ends at a blank outside groups, or with its braces."""
        text = self._text
        while first := _NOT_BLANK.search(text, start, end):
            start = first.start()
            if text.startswith(_DISABLE, start, end):
                start += len(_DISABLE)
            elif _ITEM_DASH.match(text, start, end):
                start += 1
            else:
                start = self._word_end(start, end)
            yield first.start(), start

    def line(self, words: list[_Stretch], depth: int) -> Line | None:
        text = self._text
        cut = next((index for index, (start, end) in enumerate(words) if text[start:end] == _DISABLE), len(words))
        if cut < len(words):
            self.disabled.append(range(words[cut][0], words[-1][1]))
        parts: list[Part] = []
        plain: list[Word] = []
        for start, end in self._with_braces_joined(words[:cut]):
            if parts and text[start] not in "@~?":
                plain.append(Word(text[start:end], start, end))
            elif part := self._part(start, end, depth):
                parts.append(part)
            elif not parts:
                return None
        if not parts or parts[0].sign:
            return None
        by_sign = {part.sign: part for part in parts}
        conditions = tuple(part for part in parts if part.sign.startswith("?"))
        return Line(parts[0], by_sign.get("@"), by_sign.get("~"), conditions, tuple(plain))

    def _word_end(self, at: int, end: int) -> int:
        while stop := _WORD_STOP.search(self._text, at, end):
            if stop[0].isspace():
                return stop.start()
            at = self._ends.get(stop.start(), stop.end())
            if stop[0] == "{" and stop.start() in self._ends:
                return at
        return end

    def _with_braces_joined(self, words: list[_Stretch]) -> list[_Stretch]:
        joined: list[_Stretch] = []
        for start, end in words:
            joined.append((joined.pop()[0] if joined and self._text[start] == "{" else start, end))
        return joined

    def _part(self, start: int, end: int, depth: int) -> Part | None:
        sign = _SIGN.match(self._text, start, end)
        assert sign
        brace = self._text.find("{", start, end)
        if brace < 0:
            return Part(sign[0], self._trimmed(sign.end(), end), {})
        if brace not in self._ends:
            return None
        attributes = {}
        for first, last in self._attributes(brace + 1, self._ends[brace] - 1):
            if (equals := self._text.find("=", first, last)) >= 0:
                attributes[self._text[first:equals].strip().lower()] = self._value(equals + 1, last, depth)
        return Part(sign[0], self._trimmed(sign.end(), brace), attributes)

    def _attributes(self, start: int, end: int) -> Iterator[_Stretch]:
        at = start
        while stop := _ATTRIBUTE_STOP.search(self._text, at, end):
            at = self._ends.get(stop.start(), stop.end())
            if stop[0] == ";":
                yield start, stop.start()
                start = at
        yield start, end

    def _value(self, start: int, end: int, depth: int) -> Word:
        word = self._trimmed(start, end)
        text, start, end, _ = word
        if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
            return Word(text[1:-1], start + 1, end - 1)
        if not text.startswith("[") or self._ends.get(start) != end:
            return word
        if depth >= LIST_DEPTH_LIMIT:
            raise TooDeepError(start)
        lines = [self.line(item, depth + 1) for item in self._items(start + 1, end - 1)]
        return word._replace(lines=tuple(filter(None, lines)))

    def _items(self, start: int, end: int) -> list[list[_Stretch]]:
        """`<#>` may stand after an item's dash, or before it."""
        items: list[list[_Stretch]] = [[]]
        for first, last in self.words(start, end):
            item = items[-1]
            if self._text[first:last] != "-":
                item.append((first, last))
            elif item and self._text[slice(*item[-1])] == _DISABLE and (len(item) > 1 or len(items) == 1):
                items.append([item.pop()])
            else:
                items.append([])
        return items

    def _trimmed(self, start: int, end: int) -> Word:
        raw = self._text[start:end]
        text = raw.strip()
        start += len(raw) - len(raw.lstrip())
        return Word(text, start, start + len(text))
