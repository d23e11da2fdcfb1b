"""One file of a pack, as a question about it needs it."""

from functools import cached_property
from pathlib import Path

from chronos_cli.editor.live_pack import LivePack, encoded
from chronos_cli.editor.repair import without_broken_lines
from chronos_cli.pack.schema.catalog import Schema, linked_schema
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence
from chronos_cli.source.tree import Document, Text
from chronos_cli.workspace.layout import kind_of


class View:
    """`inside` is the path from the pack's root. `kind` is None for a file of MythicMobs, or one that is not loaded."""

    def __init__(self, live: LivePack, path: Path, text: Text) -> None:
        self.live = live
        self.path = path
        self.text = text
        self.inside = live.inside(path)
        self.kind = kind_of(self.inside)

    @cached_property
    def meaning(self) -> Meaning:
        """If the file does not parse, its broken lines count as blank. Every other character keeps its place."""
        meaning = self.live.meaning
        document = meaning.pack.documents.get(self.inside)
        if document is None or document.readable or self.kind == "config":
            return meaning
        return self.with_content(without_broken_lines(self.text))

    @property
    def document(self) -> Document | None:
        return self.meaning.pack.documents.get(self.inside)

    @property
    def schema(self) -> Schema:
        return linked_schema(self.kind, self.kind == "client" and self.live.config.extended) if self.kind else {}

    def with_content(self, content: str) -> Meaning:
        return self.live.supposing({self.inside: encoded(content)})

    def names_at(self, offset: int) -> list[Occurrence]:
        span = self.text.span(offset, offset)
        return self.meaning.names.at(span.file, span.line, span.column)
