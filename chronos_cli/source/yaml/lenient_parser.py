"""libyaml, made to take two things that the server takes: `{key:}`, and a tab that starts a block's text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

from yaml import Mark, MarkedYAMLError, YAMLError, tokens
from yaml.cyaml import CSafeLoader

from chronos_cli.source.limits import NODE_LIMIT

# Unicode sets it aside for a program's own use.
_MASK = "\ufdd2"
_TIGHT_COLON = re.compile(r":(?=[,\[\]{}])")
_FIRST_TAB = re.compile(r"([|>][-+]?(?: ++#[^\r\n]{0,200}+| *+)(?:[\r\n] *+)++)(?<= )\t")
_FIRST_LINE = re.compile(f"{_MASK}[^\r\n]*")
# A file with more tokens than this is refused for its size.
_MOST_TOKENS = 5 * NODE_LIMIT

OPENERS = (tokens.FlowMappingStartToken, tokens.FlowSequenceStartToken)
CLOSERS = (tokens.FlowMappingEndToken, tokens.FlowSequenceEndToken)


class LenientParser:
    """libyaml reads a copy with a space after those colons and those tabs masked. Marks count in the original."""

    def __init__(self, source: str) -> None:
        colons, tabs = _stumbling_blocks(source)
        self._source = _MASK.join(source[start + 1 : end] for start, end in pairwise([-1, *tabs, len(source)]))
        self._spaces = [colon + 1 + count for count, colon in enumerate(colons)]
        self._has_tabs = bool(tabs)
        cuts = [0, *(colon + 1 for colon in colons), len(source)]
        self._parser = CSafeLoader(" ".join(self._source[start:end] for start, end in pairwise(cuts)))

    def get_event(self) -> Any:
        try:
            event: Any = self._placed(self._parser.get_event())
        except MarkedYAMLError as error:
            error.problem_mark, error.context_mark = self._moved(error.problem_mark), self._moved(error.context_mark)
            raise
        if self._has_tabs and getattr(event, "style", None) in ("|", ">") and _MASK in event.value:
            event.value = self._unmasked(event)
        return event

    def get_token(self) -> Any:
        return self._placed(self._parser.get_token())

    def _placed(self, item: Any) -> Any:
        if item and self._spaces:
            item.start_mark, item.end_mark = self._moved(item.start_mark), self._moved(item.end_mark)
        return item

    def _moved(self, mark: Any) -> Any:
        return mark and Mark("", mark.index - bisect_left(self._spaces, mark.index), mark.line, mark.column, None, 0)

    def _unmasked(self, event: Any) -> str:
        value: str = event.value
        if event.style == ">" and (line := _FIRST_LINE.search(self._source, event.start_mark.index)):
            # A line that starts with a tab is not folded into the next.
            head, first, rest = value.partition(line[0])
            if rest.startswith(" ") or rest.lstrip("\n")[:1] not in ("", " ", "\t"):
                value = head + first + "\n" + rest.removeprefix(" ")
        return value.replace(_MASK, "\t")


def _stumbling_blocks(source: str) -> tuple[list[int], list[int]]:
    """The offsets of the colons and of the tabs. The same characters inside other text are left alone."""
    masked = _TIGHT_COLON.sub(_MASK, _FIRST_TAB.sub(rf"\1{_MASK}", source) if "\t" in source else source)
    colons: list[int] = []
    tabs: list[int] = []
    if masked == source:
        return colons, tabs
    for token, in_brackets in _scalars(masked):
        start, end = token.start_mark.index, token.end_mark.index
        if in_brackets and token.plain and source[end - 1] == ":" and masked[end - 1] == _MASK:
            colons.append(end - 1)
        elif token.style in ("|", ">") and (found := _FIRST_TAB.match(source, start, end)):
            tabs.append(found.end() - 1)
    return colons, tabs


def _scalars(source: str) -> Iterator[tuple[Any, bool]]:
    """As far as the file can be read, each with whether it is inside brackets."""
    depth = 0
    with suppress(YAMLError, UnicodeDecodeError):
        for token in islice(iter(CSafeLoader(source).get_token, None), _MOST_TOKENS):
            depth += isinstance(token, OPENERS) - isinstance(token, CLOSERS)
            if isinstance(token, tokens.ScalarToken):
                yield token, depth > 0
