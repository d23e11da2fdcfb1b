"""Edits to one value or key of a YAML file. A `place` is the tree's."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chronos_cli.base.edit import Edit
from chronos_cli.base.message import msg
from chronos_cli.source.edits.apply import CannotEditError, edited, newline_of, offsets, replace
from chronos_cli.source.edits.outline import Node, outline
from chronos_cli.source.edits.spelling import ends_flow_text, escaped, reads_as, spelt, stays_text
from chronos_cli.source.tree import Place, Text
from chronos_cli.source.yaml.scalar_offsets import span_inside


class Stretch(NamedTuple):
    """`new` takes the place of these offsets in a scalar's value, such as a script."""

    start: int
    end: int
    new: str


def replace_value(text: Text, place: Place, value: object) -> list[Edit]:
    """An anchor stays, so its copies change too. An alias gives way to the value."""
    return replace_node(text, outline(text).at(*place[2:]), value)


def rename_key(text: Text, place: Place, name: str) -> list[Edit]:
    key = outline(text).at(*place[:2])
    if key.parent and any(other is not key and other.name == name for other, _ in key.parent.entries):
        raise CannotEditError(msg('"{key}" is already written here', key=name), text.span(key.start, key.end))
    return replace_node(text, key, name)


def replace_inside(text: Text, place: Place, stretches: Iterable[Stretch]) -> list[Edit]:
    """Give all the stretches of one scalar at once, since it may need quotes. Behind an alias, the anchor changes."""
    node = outline(text).at(*place[2:])
    return _replace_stretches(text, node.target or node, stretches)


def aria_string(script: str, start: int, end: int, value: str) -> Stretch:
    """The string that stands at these offsets of a script, quotes included, is to hold `value`.

    Versions of Aria disagree on what a backslash means, so it changes the quotes where others would escape.
    """
    own = '"""' if script.startswith('"""', start) else script[start]
    for quote in (own, "'", '"'):
        if not set(value) & set("\\\r\n" + ("'" if quote == "'" else '"{')):
            if quote == own:
                return Stretch(start + len(own), end - len(own), value)
            return Stretch(start, end, quote + value + quote)
    raise CannotEditError(msg('"{text}" cannot be written as a string in a script', text=value))


def replace_apart(text: Text, wanted: Mapping[Node, Iterable[Stretch]]) -> list[Edit]:
    """Changes just these scalars and aliases. An alias that would then differ from its anchor is written out."""
    values = {node: _spliced(node.value, stretches) for node, stretches in wanted.items()}
    edits = [edit for node in wanted if not node.target for edit in _replace_stretches(text, node, wanted[node])]
    aliases = [
        node
        for node in outline(text).nodes
        if node.target and values.get(node, node.value) != values.get(node.target, node.value)
    ]
    edits += (edit for node in aliases for edit in _retyped(text, node, values.get(node, node.value)))
    return edits + drop_anchors(text, aliases)


def drop_anchors(text: Text, gone: Iterable[Node]) -> list[Edit]:
    """Those of scalars that only `gone` copied. Such an anchor would be reported as text that YAML has swallowed."""
    gone = set(gone)
    targets = {node.target for node in gone} - {node.target for node in outline(text).nodes if node not in gone}
    edits = []
    for node in outline(text).nodes:
        if node in targets and node not in gone and node.is_scalar:
            start = text.content.index(f"&{node.event.anchor}", node.start)
            rest = text.content[start + 1 + len(node.event.anchor) : node.body]
            edits.append(replace(text, start, node.body - len(rest.lstrip(" ")), ""))
    return edits


def replace_node(text: Text, node: Node, value: object) -> list[Edit]:
    if node.style in ("|", ">") and isinstance(value, str):
        kept = len(node.value.rstrip("\n")) if not value.endswith("\n") else len(node.value)
        return _replace_stretches(text, node, [Stretch(0, kept, value)])
    return _retyped(text, node, value) + drop_anchors(text, node.with_descendants())


def _retyped(text: Text, node: Node, value: object) -> list[Edit]:
    typed = spelt(value, node.style, in_flow=node.in_flow, is_key=node.is_key)
    start = node.body
    if getattr(node.event, "tag", None):
        # A tag would force the old type on the new value.
        start, typed = node.start, f"&{node.event.anchor} {typed}" if node.event.anchor else typed
    if node.style in ("|", ">"):
        header = text.content[node.body : node.end].splitlines()[0]
        typed += header.lstrip("|>+-0123456789")
    elif node.children and not node.style and not node.in_flow:
        start = node.children[0].start if node.is_map else text.content.index("-", node.body)
        typed = typed if outline(text).column(start) > _indent(text, node) or not node.parent else f"  {typed}"
    elif start == node.end and text.content[start - 1 : start] != " ":
        typed = f" {typed}"
    return [] if typed == text.content[start : node.end] else [replace(text, start, node.end, typed)]


def _replace_stretches(text: Text, node: Node, stretches: Iterable[Stretch]) -> list[Edit]:
    stretches = set(stretches)
    value, edits = _spliced(node.value, stretches), []
    for start, end, new in sorted(stretches):
        span = span_inside(text, (node.start, node.end) * 2, node.value, start, end)
        typed = escaped(new, node.style)
        if node.style in ("|", ">"):
            line = text.line(span.line)
            typed = typed.replace("\n", newline_of(text) + line[: len(line) - len(line.lstrip(" "))])
        edits.append(Edit(span, typed))
    end = node.event.end_mark.index
    if all(offsets(text, edit.span)[0] >= node.body for edit in edits):
        whole = edited(text, edits)
        typed = whole[node.body : len(whole) - (len(text.content) - end)]
        keeps_type = node.style or stays_text(value, is_key=node.is_key)
        risky = not node.style and node.in_flow and any(ends_flow_text(each.new) for each in stretches)
        fits = reads_as(typed, value, in_flow=node.in_flow, indent=_indent(text, node))
        if fits and keeps_type and not risky:
            return edits
    return _retyped(text, node, value)


def _indent(text: Text, node: Node) -> int:
    parent = node.parent
    if parent is None or node.in_flow:
        return 0
    return outline(text).column(parent.children[0].start if parent.is_map else text.content.index("-", parent.body))


def _spliced(value: str, stretches: Iterable[Stretch]) -> str:
    for start, end, new in sorted(set(stretches), reverse=True):
        value = value[:start] + new + value[end:]
    return value
