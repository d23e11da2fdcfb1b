"""Where a name is defined and used, and the names that a file or a pack defines."""

from collections.abc import Iterable
from typing import NamedTuple

from chronos_cli.analysis.rename.target import target_at
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.editor.view import View
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.collect.file_names import INDEXED
from chronos_cli.semantics.names.occurrence import Occurrence, Role
from chronos_cli.source.edits.apply import CannotEditError
from chronos_cli.source.edits.outline import outline
from chronos_cli.source.tree import Text


class Symbol(NamedTuple):
    """`whole` is all that is written under the name."""

    name: str
    kind: Kind
    span: Span
    whole: Span
    children: list["Symbol"]


def definitions(view: View, offset: int) -> list[Span]:
    return _spans(found for each in view.names_at(offset) for found in view.meaning.names.definitions(each))


def references(view: View, offset: int, with_definitions: bool) -> list[Span]:
    target = target_at(view.meaning, *view.text.span(offset, offset)[:3])
    found = target.occurrences if target else []
    found = found or [other for each in view.names_at(offset) for other in view.meaning.names.namesakes(each)]
    return _spans(each for each in found if with_definitions or each.role is not Role.DEFINITION)


def file_symbols(view: View) -> list[Symbol]:
    """Each inside the one whose text holds it."""
    tops: list[Symbol] = []
    around: list[Symbol] = []
    for each in _firsts(view.meaning.names.in_file(view.text.file)):
        if each.end:
            symbol = Symbol(each.name, each.kind, each.name_span, _whole(each), [])
            while around and around[-1].whole[3:] < symbol.whole[3:]:
                around.pop()
            (around[-1].children if around else tops).append(symbol)
            around.append(symbol)
    return tops


def pack_symbols(meaning: Meaning, query: str) -> list[Symbol]:
    """Those that hold the query's letters in its order."""

    def matches(name: str) -> bool:
        letters = iter(name.casefold())
        return all(letter in letters for letter in query.casefold())

    found = _firsts(each for kind in INDEXED for each in meaning.names.occurrences(kind))
    return [Symbol(each.name, each.kind, each.name_span, each.span, []) for each in found if matches(each.name)]


def _firsts(occurrences: Iterable[Occurrence]) -> Iterable[Occurrence]:
    """A variable or a group is defined wherever it is set, but is listed once."""
    firsts: dict[tuple[Kind, str, str | None, str], Occurrence] = {}
    for each in occurrences:
        if each.role is Role.DEFINITION and each.name.strip():
            firsts.setdefault((each.kind, each.scope.owner, each.scope.inner, each.name), each)
    return firsts.values()


def _whole(occurrence: Occurrence) -> Span:
    if isinstance(text := occurrence.source, Text):
        try:
            node = outline(text).at(occurrence.start, occurrence.end)
        except CannotEditError:
            return occurrence.span
        if node.is_key and node.parent:
            return text.span(node.start, max(node.end, dict(node.parent.entries)[node].end))
    return occurrence.span


def _spans(occurrences: Iterable[Occurrence]) -> list[Span]:
    return sorted({each.name_span for each in occurrences})
