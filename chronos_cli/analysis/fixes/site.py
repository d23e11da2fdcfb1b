"""A diagnostic in its file: what every kind of fix starts from."""

from functools import cached_property

from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.edit import Edit, Fix
from chronos_cli.base.message import msg
from chronos_cli.pack.schema.catalog import Schema, linked_schema, schema_at
from chronos_cli.source.edits.apply import offsets, replace
from chronos_cli.source.key_paths import Entry, KeyPaths
from chronos_cli.source.tree import Document, Map
from chronos_cli.workspace.layout import kind_of


class File:
    """`path` is from the pack's root, or None for a file of MythicMobs."""

    def __init__(self, path: str | None, document: Document) -> None:
        self.kind, self.document = kind_of(path) if path else None, document

    @cached_property
    def key_paths(self) -> KeyPaths:
        return KeyPaths(self.document)


class Site:
    """`typed` is the underlined text, and `start` and `end` are its offsets."""

    def __init__(self, file: File, diagnostic: Diagnostic) -> None:
        self.file, self.diagnostic, self.text = file, diagnostic, file.document.text
        self.start, self.end = offsets(self.text, diagnostic.span)
        self.typed = self.text.content[self.start : self.end]
        self.is_yaml = file.kind != "config"

    @cached_property
    def entry(self) -> Entry | None:
        """The key or the item whose own text is underlined."""
        entry = self.file.key_paths.at(self.start)
        return entry if entry and self.start < self.end <= entry.place[3] else None

    @property
    def is_key(self) -> bool:
        return bool(self.entry and isinstance(self.entry.owner, Map) and self.end <= self.entry.place[1])

    @property
    def is_whole_value(self) -> bool:
        return bool(self.entry and (self.start, self.end) == self.entry.place[2:])

    @property
    def is_alias(self) -> bool:
        return self.is_whole_value and self.typed.startswith("*")

    @cached_property
    def schema(self) -> Schema:
        if not (self.entry and self.file.kind):
            return {}
        schema = linked_schema(self.file.kind, True)
        for step in self.entry.path:
            schema = schema_at(schema, step) or {}
        return schema

    def takes(self, *types: str) -> bool:
        allowed = self.schema.get("type", ())
        return not set(types).isdisjoint([allowed] if isinstance(allowed, str) else allowed)

    def edit(self, start: int, end: int, new: str) -> Edit:
        return replace(self.text, start, end, new)


def writing(new: object, edits: list[Edit], *, safe: bool) -> Fix:
    return Fix(safe, msg('write "{name}"', name=new), tuple(edits))
