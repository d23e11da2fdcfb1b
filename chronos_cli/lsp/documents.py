"""The open files, and the protocol's way to name a place.

pygls could keep the text, but it also ends a line at characters such as U+2028, and editors do not.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from chronos_cli.base.span import Span
from chronos_cli.base.system_names import can_be_path, for_system, from_system
from chronos_cli.editor.live_pack import path_of
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import shown

# A codec, and the bytes in one column.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def path_at(uri: str) -> Path | None:
    """None for what is not a file, such as the old side of a diff."""
    try:
        name = to_fs_path(uri)
    except ValueError:
        return None
    return Path(os.path.normpath(for_system(name))) if name and os.path.isabs(name) and can_be_path(name) else None  # noqa: PTH117


class Document(NamedTuple):
    """Some editors send the BOM, and count it in the first line's columns. `text` is without it."""

    uri: str
    version: int
    bom: str
    text: Text


class Documents:
    def __init__(self) -> None:
        self.open: dict[Path, Document] = {}
        self.encoding = "utf-16"

    def put(self, path: Path, uri: str, version: int, content: str) -> None:
        bare = content.lstrip("\ufeff")
        self.open[path] = Document(uri, version, content[: len(content) - len(bare)], Text(shown(path), bare))

    def change(self, path: Path, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        uri, _, bom, text = self.open[path]
        content = bom + text.content
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                whole = Text("", content)
                start, end = self._offset(whole, change.range.start), self._offset(whole, change.range.end)
                content = content[:start] + change.text + content[end:]
            else:
                content = change.text
        self.put(path, uri, version, content)

    def uri(self, path: Path) -> str:
        """An open file's is spelt as the editor spelt it."""
        return self.open[path].uri if path in self.open else from_fs_path(from_system(str(path))) or path.as_uri()

    def offset(self, text: Text, position: types.Position) -> int:
        return self._offset(text, position, 0 if position.line else self._bom_units(text.file))

    def range(self, text: Text, span: Span) -> types.Range:
        def position(line: int, column: int) -> types.Position:
            before = text.line(line)[: column - 1]
            return types.Position(line - 1, self._units(before) + (self._bom_units(text.file) if line == 1 else 0))

        return types.Range(position(span.line, span.column), position(span.end_line, span.end_column))

    def location(self, text_of: Callable[[str], Text], span: Span) -> types.Location:
        return types.Location(self.uri(path_of(span.file)), self.range(text_of(span.file), span))

    def _offset(self, text: Text, position: types.Position, skipped: int = 0) -> int:
        """A place past the end of its line, or of the file, is that end."""
        size = len(text.content)
        if position.line >= text.span(size, size).line:
            return size
        codec, unit = _UNITS[self.encoding]
        line, wanted = text.line(position.line + 1), max(0, position.character - skipped) * unit
        column = 0
        while column < len(line) and (wanted := wanted - len(line[column].encode(codec, "surrogatepass"))) >= 0:
            column += 1
        return text.line_start(position.line + 1) + column

    def _units(self, characters: str) -> int:
        codec, unit = _UNITS[self.encoding]
        return len(characters.encode(codec, "surrogatepass")) // unit

    def _bom_units(self, file: str) -> int:
        document = self.open.get(path_of(file))
        return self._units(document.bom) if document else 0
