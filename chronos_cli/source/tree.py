"""The tree. Its nodes are real dicts and lists of plain values, so that a schema checks it as it stands."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from io import StringIO
from itertools import accumulate
from typing import Any, NamedTuple

from chronos_cli.base.diagnostic import Fault
from chronos_cli.base.span import Span

Place = tuple[int, int, int, int]
"""Character offsets of an entry: key start, key end, value start, value end."""


class Text:
    """A file's characters. Nodes hold offsets into it, which become lines and columns only when asked."""

    def __init__(self, file: str, content: str) -> None:
        self.file = file
        self.content = content

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        # An array, since a file of blank lines has millions. The added character makes an empty last line count.
        return array("I", accumulate(map(len, StringIO(self.content + ".", newline="")), initial=0))[:-1]

    def span(self, start: int, end: int) -> Span:
        starts = self._line_starts
        line, end_line = bisect_right(starts, start), bisect_right(starts, end)
        return Span(self.file, line, start - starts[line - 1] + 1, end_line, end - starts[end_line - 1] + 1)

    def line_start(self, number: int) -> int:
        return self._line_starts[number - 1]

    def line(self, number: int) -> str:
        starts = self._line_starts
        if not 1 <= number <= len(starts):
            return ""
        end = starts[number] if number < len(starts) else len(self.content)
        return self.content[starts[number - 1] : end].rstrip("\r\n")


class Map(dict[str, Any]):
    """Entries in the server's order. `places` also holds the keys that were dropped for being null."""

    __slots__ = ("places", "text")

    def __init__(self, text: Text) -> None:
        self.text = text
        self.places: dict[str, Place] = {}

    def key_span(self, key: str) -> Span:
        return self.text.span(*self.places[key][:2])

    def value_span(self, key: str) -> Span:
        return self.text.span(*self.places[key][2:])


class Seq(list[Any]):
    """An item has no key, so the first half of its place repeats the second."""

    __slots__ = ("places", "text")

    def __init__(self, text: Text) -> None:
        self.text = text
        self.places: list[Place] = []

    def value_span(self, index: int) -> Span:
        return self.text.span(*self.places[index][2:])


class Document(NamedTuple):
    """`root` is a `Map`, a `Seq`, a scalar, or None for a file that is empty or not `readable`."""

    text: Text
    root: Any
    faults: list[Fault]
    readable: bool
    has_dotted_keys: bool = False
    has_switch_words: bool = False

    @property
    def is_empty(self) -> bool:
        return self.readable and self.root is None
