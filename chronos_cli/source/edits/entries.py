"""Edits that add, remove and move the entries of YAML maps and lists, and comments. A `place` is the tree's."""

import re
from collections.abc import Mapping

from chronos_cli.base.edit import Edit
from chronos_cli.base.message import msg
from chronos_cli.source.edits.apply import CannotEditError, edited, newline_of, replace
from chronos_cli.source.edits.outline import Node, outline
from chronos_cli.source.edits.scalars import drop_anchors
from chronos_cli.source.edits.spelling import spelt
from chronos_cli.source.tree import Place, Text

_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMA = re.compile(r"(?:\s++|#.*+)*+(,) *")
_DEFAULT_STEP = 2


def insert_entry(text: Text, owner: Node | None, key: str, value: object) -> list[Edit]:
    """After the last entry of the map `owner`. That may also be an empty value, or None in an empty file."""
    content, newline = text.content, newline_of(text)
    if owner and owner.style == "{":
        entry = spelt({key: value})[1:-1]
        if not owner.children:
            at = owner.body + 1
            return [replace(text, at, at, entry)]
        last, at = owner.children[-2], owner.children[-1].end
        before = _before(text, last.start)
        return [replace(text, at, at, f", {entry}" if before.strip() else f",{newline}{before}{entry}")]
    if owner is None or (owner.parent is None and not owner.is_map):
        opening = newline if content and content[-1] not in "\r\n" else ""
        return [replace(text, len(content), len(content), opening + newline.join(_lines(text, key, value)) + newline)]
    if owner.is_map:
        indent = outline(text).column(owner.children[0].start)
    else:
        indent = outline(text).column(_entry(text, owner)[0]) + _step(text)
    at = _line_end(text, owner.end)
    added = "".join(newline + " " * indent + line for line in _lines(text, key, value))
    emptied = [replace(text, owner.body, owner.end, "")] if not owner.is_map and owner.value else []
    return [*emptied, replace(text, at, at, added)]


def remove_entry(text: Text, place: Place) -> list[Edit]:
    """A key with its value, or an item. Comments stay. The only entry of a map or list leaves `{}` or `[]`."""
    node = outline(text).at(*place[:2])
    start, end, owner = _entry(text, node)
    content = text.content
    if node.in_flow:
        comma = _COMMA.match(content, end)
        earlier = [value.end for _, value in owner.entries if value.end <= start]
        if comma and comma.start(1) == end:
            edits = [_erase(text, start, comma.end())]
        elif comma := comma or (_COMMA.match(content, earlier[-1]) if earlier else None):
            both = comma.end() == start
            edits = [replace(text, comma.start(1), end if both else comma.end(1), "")]
            edits += [] if both else [_erase(text, start, end)]
        else:
            edits = [_erase(text, start, end)]
    elif len(owner.entries) == 1:
        flush = owner.parent and outline(text).column(start) <= outline(text).column(_entry(text, owner)[0])
        edits = [replace(text, start, end, ("  " if flush else "") + ("{}" if owner.is_map else "[]"))]
    elif _before(text, start).strip() and not content[end : _line_end(text, end)].strip():
        # It shares its line with a list's dash, which must stay.
        edits = [replace(text, start, len(content) - len(content[end:].lstrip()), "")]
    else:
        edits = [_erase(text, start, end)]
    gone = (each for child in owner.children if start <= child.start <= end for each in child.with_descendants())
    return _checked(text, edits + drop_anchors(text, gone))


def move_entry(text: Text, place: Place, before: Place | None) -> list[Edit]:
    """In front of another entry of the same map or list, or to its end. The comments above it go with it."""
    node = outline(text).at(*place[:2])
    owner = _entry(text, node)[2]
    keys = [key for key, _ in owner.entries]
    other = outline(text).at(*before[:2]) if before else None
    if other and other not in keys:
        raise CannotEditError(msg("these two entries are not written in the same section"), text.span(*place[:2]))
    if other is node:
        return []
    slots = {key: _entry(text, key)[:2] for key in keys}
    if not node.in_flow:
        slots = {key: (_with_comments(text, start), _line_end(text, end)) for key, (start, end) in slots.items()}
    order = [key for key in keys if key is not node]
    order.insert(order.index(other) if other else len(order), node)
    pairs = [(old, new) for old, new in zip(keys, order, strict=True) if old is not new]
    return _checked(text, [replace(text, *slots[old], text.content[slice(*slots[new])]) for old, new in pairs])


def add_comment(text: Text, offset: int, comment: str, *, above: bool = False) -> list[Edit]:
    """At the end of the line that holds `offset`, or above it. Inside a script, that line is the script's first."""
    nodes = [node for node in outline(text).nodes if node.is_scalar]
    start = offset - len(_before(text, offset))
    while around := next((node for node in nodes if node.start < start < node.end), None):
        start = around.start - len(_before(text, around.start))
    end = _line_end(text, start)
    line, comment = text.content[start:end], " ".join(comment.splitlines())
    if above or any(node.start <= end < node.end and node.style not in ("|", ">") for node in nodes):
        indent = line[: len(line) - len(line.lstrip(" "))]
        return [replace(text, start, start, f"{indent}# {comment}{newline_of(text)}")]
    return [replace(text, end, end, f"  # {comment}")]


def _entry(text: Text, node: Node) -> tuple[int, int, Node]:
    """Where the entry of a key, a value or an item starts and ends, and its map or list."""
    owner = node.parent
    if owner is None:
        raise CannotEditError(msg("this is the whole file, not one entry of it"), text.span(node.start, node.start))
    entries = owner.entries
    at = next(at for at, entry in enumerate(entries) if node in entry)
    key, value = entries[at]
    if owner.is_map or node.in_flow:
        return key.start, value.end, owner
    dash = re.compile(r"(?:\s++|#.*+)*+").match(text.content, entries[at - 1][1].end if at else owner.body)
    return dash.end() if dash else key.start, value.end, owner


def _erase(text: Text, start: int, end: int) -> Edit:
    """With its line, if nothing else is on it."""
    before, line_end = _before(text, start), _line_end(text, end)
    after = text.content[end:line_end]
    if before.strip() or after.strip():
        return replace(text, start, line_end - len(after.lstrip()), "")
    ending = 2 if text.content.startswith("\r\n", line_end) else len(text.content[line_end : line_end + 1])
    return replace(text, start - len(before), line_end + ending, "")


def _with_comments(text: Text, start: int) -> int:
    if _before(text, start).strip():
        return start
    span = text.span(start, start)
    line, opening = span.line, " " * (span.column - 1) + "#"
    while text.line(line - 1).startswith(opening):
        line -= 1
    # Comments at the very top are about the file.
    return start if line == 1 else text.line_start(line) + span.column - 1


def _checked(text: Text, edits: list[Edit]) -> list[Edit]:
    """An alias must still come after its anchor."""
    try:
        outline(Text(text.file, edited(text, edits)))
    except CannotEditError:
        message = msg('this part is marked with "&" or copied with "*", so it cannot be changed on its own')
        raise CannotEditError(message, edits[0].span) from None
    return edits


def _lines(text: Text, key: str, value: object) -> list[str]:
    name = spelt(key, is_key=True)
    if not (isinstance(value, Mapping) and value):
        return [f"{name}: {spelt(value)}"]
    return [f"{name}:", *(" " * _step(text) + line for pair in value.items() for line in _lines(text, *pair))]


def _step(text: Text) -> int:
    """How far this file indents."""
    whole = outline(text)
    for node in whole.nodes:
        if node.is_map and not node.style and not node.in_flow and node.parent and node.parent.is_map:
            return max(1, whole.column(node.children[0].start) - whole.column(node.parent.children[0].start))
    return _DEFAULT_STEP


def _before(text: Text, offset: int) -> str:
    return text.content[offset - text.span(offset, offset).column + 1 : offset]


def _line_end(text: Text, offset: int) -> int:
    found = _REST_OF_LINE.match(text.content, offset)
    return found.end() if found else offset
