"""The MythicMobs folder. Its lines stay text until something asks for them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from chronos_cli.base.diagnostic import ChronosError, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.mythic.parser import LIST_DEPTH_LIMIT, TooDeepError, parse_line
from chronos_cli.mythic.syntax import Line, Word
from chronos_cli.pack.schema.section import Name
from chronos_cli.source.tree import Document, Map, Place, Seq, Text
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.scalar_offsets import span_inside


class Written(NamedTuple):
    """A piece of text in a file, such as a skill line."""

    value: str
    text: Text
    place: Place

    def span_of(self, start: int, end: int) -> Span:
        return span_inside(self.text, self.place, self.value, start, end)

    def name_of(self, word: Word) -> Name:
        return Name(word.text, self.span_of(word.start, word.end))

    def parsed(self) -> Line | Finding | None:
        try:
            return parse_line(self.value)
        except TooDeepError as error:
            message = msg("the lists of this line are nested more than {limit} deep", limit=LIST_DEPTH_LIMIT)
            mend = msg("move the inner lines into a skill of their own, and call it by its name")
            return Finding(self.span_of(error.start, error.start + 1), message, mend)


class Tree:
    """A file's keys at the top, with their places. What stands under them is built when it is first asked for."""

    def __init__(self, outline: Map, is_whole: bool) -> None:
        self.outline, self._is_whole = outline, is_whole

    @cached_property
    def whole(self) -> Map:
        if self._is_whole:
            return self.outline
        text = self.outline.text
        document = read_yaml(text.content.encode(), text.file, for_server=False)
        if not isinstance(document.root, Map):
            span, message, mend, *_ = document.faults[0].finding
            raise ChronosError(message, span, mend)
        return document.root


class Entry(NamedTuple):
    """A skill, a mob or an item: one key at the top of a file. Keys inside it are asked for in lower case."""

    name: str
    tree: Tree

    @property
    def span(self) -> Span:
        return self.tree.outline.key_span(self.name)

    def value(self, *keys: str) -> Any:
        node: Any = self.tree.whole.get(self.name)
        for key in keys:
            node = node[written] if (written := _spelling(node, key)) else None
        return node

    def texts(self, key: str) -> Iterator[Written]:
        """The text under a key, or in its list. Mythic skips an item that YAML reads as a map."""
        node: Any = self.tree.whole.get(self.name)
        if written := _spelling(node, key):
            value = node[written]
            items = zip(value, value.places, strict=True) if isinstance(value, Seq) else [(value, node.places[written])]
            yield from (Written(item, node.text, place) for item, place in items if isinstance(item, str))


class MythicFile(NamedTuple):
    """`kind` is None for a folder that cannot be listed.

    `states` and `cooldowns` are the names of Chronos that it holds, and `durations` the numbers given to `ccs`.
    `too_deep` has a finding for each line whose lists pass the limit.
    """

    kind: str | None
    document: Document
    entries: tuple[Entry, ...]
    states: tuple[Name, ...] = ()
    cooldowns: tuple[Name, ...] = ()
    durations: tuple[tuple[float, Span], ...] = ()
    too_deep: tuple[Finding, ...] = ()


class Mythic(NamedTuple):
    """`skills` and `mobs` have every definition of each name, in the order of the files' paths."""

    files: tuple[MythicFile, ...]
    skills: Mapping[str, list[Entry]]
    mobs: Mapping[str, list[Entry]]

    @property
    def whole(self) -> bool:
        return all(file.document.readable for file in self.files)

    @property
    def states(self) -> dict[str, Span]:
        """Each state that a line names, with the first place that does."""
        return {name.text: name.span for file in reversed(self.files) for name in reversed(file.states)}


def _spelling(node: object, key: str) -> str | None:
    return next((written for written in node if written.lower() == key), None) if isinstance(node, Map) else None
