"""Combo trees, with `goto` and `back` resolved."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Section

AUTO = "AUTO"
FORCE = "FORCE"


class Input(NamedTuple):
    type: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.type} {self.value}".rstrip()

    def without_release(self) -> "Input":
        """For a release, the hold that it ends. Any other input is as it was."""
        return Input(self.type.removesuffix("_RELEASE"), self.value)


_AUTO_INPUT, _FORCE_INPUT = Input(AUTO), Input(FORCE)


class Trigger(NamedTuple):
    """What starts a node. A lone input is an OR of one; a broken one has no `inputs`. `sources` match `inputs`."""

    mode: str
    inputs: tuple[Input, ...]
    time_window: int
    sources: tuple[Section, ...]

    @property
    def is_auto(self) -> bool:
        return self.mode == "OR" and _AUTO_INPUT in self.inputs

    @property
    def is_force(self) -> bool:
        return self.mode == "OR" and _FORCE_INPUT in self.inputs

    @property
    def needs_input(self) -> bool:
        return bool(self.inputs) and not self.is_auto and not self.is_force


class Node:
    """Nodes form cycles and compare by identity. `children` is what may follow: `derive`, else `goto` and `back`."""

    __slots__ = (
        "chain",
        "children",
        "derive",
        "force_in_derive",
        "goto",
        "parent",
        "root",
        "source",
        "state",
        "trigger",
    )

    def __init__(self, state: str, chain: str, parent: "Node | None", trigger: Trigger, source: Section) -> None:
        self.state = state
        self.chain = chain
        self.parent = parent
        self.root: Node = parent.root if parent else self
        self.source = source
        self.trigger = trigger
        self.force_in_derive = source.text("force_window") == "derive"
        self.derive: tuple[Node, ...] = ()
        self.goto: Node | None = None
        self.children: tuple[Node, ...] = ()

    def with_descendants(self) -> Iterator["Node"]:
        """In the order written."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.derive[::-1]

    def path(self) -> list[str]:
        """The state ids from the root down to here."""
        return [*(self.parent.path() if self.parent else ()), self.state]


class Chain(NamedTuple):
    id: str
    roots: Registry[Node]
    source: Section

    def nodes(self) -> Iterator[Node]:
        for root in self.roots.values():
            yield from root.with_descendants()
