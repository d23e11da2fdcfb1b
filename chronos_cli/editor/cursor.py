"""Where a cursor stands in a file that may not parse.

A mark is typed at the cursor and the file is repaired. The ordinary readers then say what the mark is part of.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from chronos_cli.editor.repair import endings, with_line, without_broken_lines
from chronos_cli.editor.schemas import applying, below, said, takes_map
from chronos_cli.editor.view import View
from chronos_cli.pack.schema.catalog import Schema
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.source.edits.apply import CannotEditError
from chronos_cli.source.edits.outline import Node, Outline
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.unquoted_values import resolve

MARK = "zzcursorzz"
# How far below a value the conditions of the schemas look.
_CONDITION_DEPTH = 3


class Cursor:
    """`word` is the key or the value that holds the mark, and `path` leads to it: for a key, to the map around it.

    `schemas` are those of `path`. `lacks_colon` is true of a key that has nothing after it yet.
    """

    def __init__(self, view: View, offset: int, word: str, path: list[str | int], schemas: list[Schema]) -> None:
        self.view = view
        self.offset = offset
        self.word = word
        self.path = path
        self.schemas = schemas
        self.is_key = self.lacks_colon = self.in_flow = False
        self.style = ""
        self.siblings: list[str] = []
        self.content: str | None = None

    @cached_property
    def meaning(self) -> Meaning:
        """Of the pack with the mark in it."""
        return self.view.live.meaning if self.content is None else self.view.with_content(self.content)

    def extent(self, marked: str) -> tuple[int, int]:
        """The offsets in the real file of a word that holds the mark."""
        before, _, after = marked.partition(MARK)
        line = self.view.text.span(self.offset, self.offset)
        start = self.offset - line.column + 1
        end = start + len(self.view.text.line(line.line))
        return max(start, self.offset - len(before)), min(end, self.offset + len(after))


def cursor_at(view: View, offset: int) -> Cursor | None:
    """None in a comment, and where the file cannot be repaired."""
    span = view.text.span(offset, offset)
    typed = view.text.line(span.line)
    line = typed[: span.column - 1] + MARK + typed[span.column - 1 :]
    if view.kind == "config":
        return _in_toml(view, offset, line)
    for text in _surroundings(view.text, span.line):
        for ending in endings(line):
            marked = Text(text.file, with_line(text, span.line, line + ending))
            try:
                nodes = Outline(marked).nodes
            except CannotEditError:
                continue
            node = next((each for each in nodes if each.is_scalar and MARK in each.value), None)
            if node is None:
                return None
            cursor = _in_yaml(view, offset, marked, node, ending == ":")
            starts_line = not line.partition(node.value)[0].strip(" -")
            # Alone on its line, a word is read as a value until it gets its colon.
            if node.is_key or node.style or ending == ":" or not (starts_line and takes_map(cursor.schemas)):
                return cursor
    return None


def _surroundings(text: Text, line: int) -> Iterator[Text]:
    yield text
    yield Text(text.file, without_broken_lines(Text(text.file, with_line(text, line, ""))))


def _in_yaml(view: View, offset: int, marked: Text, node: Node, colon_added: bool) -> Cursor:
    path, schemas = _descend(view.schema, node.parent if node.is_key and node.parent else node)
    cursor = Cursor(view, offset, node.value, path, schemas)
    cursor.is_key, cursor.style, cursor.in_flow, cursor.content = node.is_key, node.style, node.in_flow, marked.content
    if not (node.is_key and node.parent):
        return cursor
    cursor.siblings = [key.value for key, _ in node.parent.entries]
    for part in _parts(node.value, schemas):
        if MARK in part:
            cursor.word = part
            break
        cursor.path.append(part)
        cursor.schemas, cursor.siblings = applying(below(cursor.schemas, part), {}), []
    value = dict(node.parent.entries)[node]
    has_colon = marked.content[node.end : value.end + 1].lstrip(" ").startswith(":")
    cursor.lacks_colon = colon_added or not has_colon
    if value.start == value.end:
        # A key with no value is dropped when the file is read.
        filler = " {}" if takes_map(below(cursor.schemas, cursor.word)) else " x"
        at = marked.content.index(":", node.end) + 1 if has_colon else node.end
        cursor.content = marked.content[:at] + ":" * (not has_colon) + filler + marked.content[at:]
    return cursor


def _descend(top: Schema, node: Node) -> tuple[list[str | int], list[Schema]]:
    if node.parent is None:
        return [], applying([top], _plain(node))
    path, schemas = _descend(top, node.parent)
    index, key = next((index, entry[0]) for index, entry in enumerate(node.parent.entries) if node in entry)
    if key.value == "<<" and node.parent.is_map:
        return path, schemas
    steps: list[str | int] = [*_parts(key.value, schemas)] if node.parent.is_map else [index]
    for number, step in enumerate(steps, 1):
        schemas = applying(below(schemas, step), _plain(node) if number == len(steps) else {})
    return path + steps, schemas


def _parts(key: str, schemas: list[Schema]) -> list[str]:
    return [key] if said(schemas, "x-whole-keys") else key.split(".")


def _plain(node: Node, depth: int = _CONDITION_DEPTH) -> object:
    node = node.target or node
    if node.is_scalar:
        return node.value if node.style else resolve(node.value)
    entries = node.entries if depth else []
    if node.is_map:
        return {key.value: _plain(value, depth - 1) for key, value in entries}
    return [_plain(item, depth - 1) for item, _ in entries]


def _in_toml(view: View, offset: int, line: str) -> Cursor | None:
    """chronos.toml has flat tables only, so the headings and keys above the cursor say enough."""
    word = re.search(rf"[\w-]*{MARK}[\w-]*", line)
    before = line.partition(MARK)[0]
    if word is None or "#" in before:
        return None
    above = view.text.content[:offset]
    is_heading = before.lstrip().startswith("[")
    path: list[str | int] = [] if is_heading else [*re.findall(r"(?m)^\s*\[([\w-]+)\]", above)[-1:]]
    is_key = is_heading or not re.search("[=\"']", before)
    if not is_key:
        path += re.findall(r"(?m)^\s*([\w-]+)\s*=", above)[-1:]
    schemas = applying([view.schema], {})
    for step in path:
        schemas = applying(below(schemas, step), {})
    cursor = Cursor(view, offset, word[0], path, schemas)
    cursor.is_key, cursor.lacks_colon = is_key, is_key and not is_heading and "=" not in line
    cursor.style = next((quote for quote in "\"'" if before.count(quote) % 2), "")
    return cursor
