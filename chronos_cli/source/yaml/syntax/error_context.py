"""What libyaml had read when it stopped, which is used to find the real mistake."""

from collections import deque
from contextlib import suppress
from typing import Any

from yaml import MarkedYAMLError, YAMLError
from yaml.events import CollectionEndEvent, CollectionStartEvent, ScalarEvent

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import Message
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.lenient_parser import LenientParser

# An unclosed quote or bracket trips the parser within a few values.
_SCALARS_KEPT = 8


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def is_blank_or_comment(line: str) -> bool:
    return line.lstrip(" \t")[:1] in ("", "#")


class ErrorContext:
    """`source` is what libyaml read: the file's text, perhaps with some signs masked."""

    def __init__(self, text: Text, source: str, error: MarkedYAMLError) -> None:
        self.text = text
        self.content = text.content
        self.source = source
        self.problem = error.problem or ""
        self.context = error.context or ""
        self.at = min(error.problem_mark.index if error.problem_mark else 0, len(source))
        self.context_at = error.context_mark.index if error.context_mark else self.at
        self.char = self.content[self.at : self.at + 1]
        self.line = self.line_of(self.at)
        self.open: list[Any] = []
        self.scalars: deque[Any] = deque(maxlen=_SCALARS_KEPT)
        self.last: Any = None
        with suppress(YAMLError):
            for self.last in iter(LenientParser(source).get_event, None):
                if isinstance(self.last, ScalarEvent):
                    self.scalars.append(self.last)
                elif isinstance(self.last, CollectionStartEvent):
                    self.open.append(self.last)
                elif isinstance(self.last, CollectionEndEvent):
                    self.open.pop()

    @property
    def in_brackets(self) -> bool:
        return bool(self.open and self.open[-1].flow_style)

    @property
    def before(self) -> str:
        """The line on which the parser gave up, as far as it got."""
        return self.content[self.line_start(self.at) : self.at]

    @property
    def last_plain(self) -> tuple[int, int] | None:
        """The last thing read, if that is unquoted text."""
        if isinstance(self.last, ScalarEvent) and not self.last.style and self.last.value:
            last: Any = self.last
            return last.start_mark.index, last.end_mark.index
        return None

    def line_of(self, offset: int) -> int:
        return self.text.span(offset, offset).line

    def line_start(self, offset: int) -> int:
        return self.text.line_start(self.line_of(offset))

    def rest_of_line(self, offset: int) -> str:
        return self.text.line(self.line_of(offset))[offset - self.line_start(offset) :]

    def starts_line(self, offset: int) -> bool:
        return not self.content[self.line_start(offset) : offset].strip(" \t")

    def blame(self, start: int, message: Message, mend: Message, length: int = 1) -> Finding:
        """The span never leaves the line on which it starts."""
        length = min(length, len(self.rest_of_line(start)))
        return Finding(self.text.span(start, start + length), message, mend)
