"""A YAML file as it is typed. The tree has merged, copied and dropped things, which an edit must see as they stand."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.source.edits.apply import CannotEditError
from chronos_cli.source.limits import DEPTH_LIMIT
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.scalar_offsets import PROPERTIES
from chronos_cli.source.yaml.unquoted_values import as_text, resolve

_PROPERTIES = re.compile(PROPERTIES)


@dataclass(eq=False)
class Node:
    """`body` is where it starts without its anchor and tag. A map's `children` are its keys and values in turn.

    `style` is a scalar's quote or block sign, or a flow collection's bracket. `target` is what an alias copies.
    """

    event: Any
    parent: "Node | None"
    start: int
    body: int
    end: int
    style: str = ""
    is_key: bool = False
    target: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    @property
    def is_map(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.event, yaml.ScalarEvent)

    @property
    def in_flow(self) -> bool:
        return self.parent is not None and (self.parent.style != "" or self.parent.in_flow)

    @property
    def value(self) -> str:
        """The characters that a scalar, or the one behind an alias, spells."""
        return str(getattr((self.target or self).event, "value", ""))

    @property
    def name(self) -> str:
        """What the server makes of it as a key."""
        return self.value if (self.target or self).style else as_text(resolve(self.value))

    def with_descendants(self) -> list["Node"]:
        return [self, *(node for child in self.children for node in child.with_descendants())]

    @property
    def entries(self) -> list[tuple["Node", "Node"]]:
        """Keys with their values. An item of a list stands for both."""
        if self.is_map:
            return list(zip(self.children[::2], self.children[1::2], strict=True))
        return [(item, item) for item in self.children]


class Outline:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.nodes: list[Node] = []
        try:
            self._read()
        except (yaml.YAMLError, UnicodeDecodeError, KeyError):
            raise self._unreadable() from None
        self._by_range = {(node.start, node.end): node for node in self.nodes}

    def _read(self) -> None:
        content = self.text.content
        stack: list[Node] = []
        anchors: dict[str, Node] = {}
        events: Any = yaml.parse(content, yaml.CSafeLoader)
        for event in events:
            start, end = event.start_mark.index, event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                node = stack.pop()
                node.end = end if node.style else node.children[-1].end
            elif isinstance(event, yaml.NodeEvent):
                properties = _PROPERTIES.match(content, start, end)
                node = Node(event, stack[-1] if stack else None, start, properties.end() if properties else start, end)
                self.nodes.append(node)
                if node.parent:
                    node.is_key = node.parent.is_map and len(node.parent.children) % 2 == 0
                    node.parent.children.append(node)
                if isinstance(event, yaml.AliasEvent):
                    node.target = anchors[str(event.anchor)]
                elif event.anchor:
                    anchors[event.anchor] = node
                if isinstance(event, yaml.ScalarEvent):
                    node.style = event.style or ""
                    if node.style in ("|", ">"):
                        node.end = start + len(content[start:end].rstrip(" \t\r\n"))
                elif isinstance(event, yaml.CollectionStartEvent):
                    node.style = content[node.body] if event.flow_style and node.body < end else ""
                    stack.append(node)
                    if len(stack) > DEPTH_LIMIT:
                        raise self._unreadable()

    def _unreadable(self) -> CannotEditError:
        message = msg("this file has a YAML mistake, which must be fixed first")
        return CannotEditError(message, Span.of_file(self.text.file))

    def at(self, start: int, end: int) -> Node:
        """The smallest node that holds these offsets."""
        if node := self._by_range.get((start, end)):
            return node
        around = [node for node in self.nodes if node.start <= start and end <= node.end]
        if not around:
            raise self._unreadable()
        return around[-1]

    def column(self, offset: int) -> int:
        """From 0."""
        return self.text.span(offset, offset).column - 1


@lru_cache(maxsize=4)  # A file often has many edits.
def outline(text: Text) -> Outline:
    return Outline(text)
