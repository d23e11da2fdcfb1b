"""Finds and sets a value of a YAML file by its path of keys and list positions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chronos_cli.base.edit import Edit
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.source.edits.apply import CannotEditError
from chronos_cli.source.edits.entries import insert_entry
from chronos_cli.source.edits.outline import Node, outline
from chronos_cli.source.edits.scalars import replace_node
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.unquoted_values import resolve

KeyPath = Sequence[str | int]


class Origin(NamedTuple):
    """Where a value is typed. `anchor` names the `&` mark through which other places share it, if any do."""

    span: Span
    anchor: str | None


class _Step(NamedTuple):
    """`rest` is what remains of the path below `node`. A `copied` node came through a merge."""

    node: Node
    rest: KeyPath
    copied: bool = False


def origin_of(text: Text, path: KeyPath) -> Origin | None:
    """None if the path is not written."""
    steps = _follow(text, path)
    if not steps or steps[-1].rest:
        return None
    node = steps[-1].node.target or steps[-1].node
    return Origin(text.span(node.body, node.end), _shared_through(text, node))


def set_value(text: Text, path: KeyPath, value: object, *, shared: bool = False) -> list[Edit]:
    """Missing keys are added. An alias of the value, or a merged key, gives way to a value of its own.

    Where other places would change too, it raises `CannotEditError`. With `shared`, it edits the anchor instead.
    """
    steps = _follow(text, path)
    if not steps:
        return insert_entry(text, None, str(path[0]), _nested(path[1:], value))
    node, rest, copied = steps[-1]
    if copied and not rest and not shared:
        node, rest, _ = steps[-2]
        node = node.target or node
    elif rest or shared:
        node = node.target or node
    if not shared and (anchor := _shared_through(text, node)):
        message = msg('this is shared with other places through "&{name}", so they would change too', name=anchor)
        raise CannotEditError(message, text.span(node.start, node.end))
    if not rest:
        return replace_node(text, node, value)
    empty = node.is_scalar and not node.style and resolve(node.value) is None
    if not (node.is_map or empty) or any(isinstance(part, int) for part in rest):
        message = msg('there is no place for "{path}" here', path=".".join(map(str, path)))
        raise CannotEditError(message, text.span(node.start, node.end))
    if empty and node.in_flow:
        return replace_node(text, node, _nested(rest, value))
    return insert_entry(text, node, str(rest[0]), _nested(rest[1:], value))


def _follow(text: Text, path: KeyPath) -> list[_Step]:
    """From the top of the file, as far as the path is written."""
    steps = [_Step(root, path) for root in outline(text).nodes[:1]]
    while steps and steps[-1].rest:
        node, rest, _ = steps[-1]
        step = min(_below(node.target or node, rest, set()), key=lambda each: len(each.rest), default=None)
        if step is None:
            break
        steps.append(step)
    return steps


def _below(node: Node, path: KeyPath, seen: set[Node]) -> Iterator[_Step]:
    """The one that the server would keep comes first."""
    seen.add(node)
    if not node.is_map:
        yield from (_Step(item, path[1:]) for at, item in enumerate(node.children) if str(at) == str(path[0]))
        return
    for key, value in reversed(node.entries):
        parts = 1 if key.name == str(path[0]) else key.name.count(".") + 1
        if key.name == ".".join(map(str, path[:parts])):
            yield _Step(value, path[parts:])
    for key, value in node.entries:
        if key.value == "<<" and not key.style:
            merged = value.target or value
            for source in (each.target or each for each in ([merged] if merged.is_map else merged.children)):
                if source not in seen:
                    yield from (step._replace(copied=True) for step in _below(source, path, seen))


def _shared_through(text: Text, node: Node | None) -> str | None:
    copied = {each.target for each in outline(text).nodes}
    while node and node not in copied:
        node = node.parent
    return str(node.event.anchor) if node else None


def _nested(path: KeyPath, value: object) -> object:
    return {str(path[0]): _nested(path[1:], value)} if path else value
