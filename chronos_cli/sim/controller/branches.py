"""What may follow each move of a combo, sorted by what starts it."""

from collections.abc import Sequence
from typing import NamedTuple

from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller


class Listeners(NamedTuple):
    """The siblings whose trigger has one input: `all` of them, those that it starts `alone`, and the rest.

    Each of those `chords` needs one of the `partners` too. A double tap is its own partner.
    """

    all: Sequence[Node]
    alone: Sequence[Node]
    chords: Sequence[Node]
    partners: frozenset[Input]


class Choices(dict[Input, Listeners]):
    """Sibling nodes, by input. Each list keeps the order in which they are written."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._nodes = nodes
        self.forced = [node for node in nodes if node.trigger.is_force]
        self.automatic = [node for node in nodes if node.trigger.is_auto]

    def __missing__(self, arriving: Input) -> Listeners:
        nodes = [node for node in self._nodes if arriving in node.trigger.inputs]
        chords = [node for node in nodes if node.trigger.mode != "OR"]
        partners = frozenset(each for node in chords for each in set(node.trigger.inputs) - {arriving} or {arriving})
        self[arriving] = Listeners(nodes, [node for node in nodes if node not in chords], chords, partners)
        return self[arriving]


class Branches(dict[Node | None, Choices]):
    """Node → its children, sorted when it is first asked about. `roots` are those of the default chain."""

    def __init__(self, controller: Controller) -> None:
        self.roots = Choices(controller.roots)

    def __missing__(self, node: Node | None) -> Choices:
        self[node] = Choices(node.children if node else ())
        return self[node]
