"""What can refuse a node of a combo tree, so that siblings can be compared."""

from typing import Generic, NamedTuple, TypeVar

from chronos_cli.aria.usage import usage
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.triggers import ON_END

Key = TypeVar("Key")

_GUARDING_KEYS = (("conditions", "expression"), ("conditions", "blocked_group"), ("cooldown", "enable"))


class Guard(NamedTuple):
    """The text of a condition, the group of a cooldown, and the blocked groups that can be running."""

    condition: str | None = None
    cooldown: str | None = None
    groups: frozenset[str] = frozenset()


UNGUARDED = Guard()


class Takers(Generic[Key]):
    """The siblings seen so far, by what they take."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[Key, str | None, str | None], list[tuple[frozenset[str], Node]]] = {}

    def add(self, key: Key, guard: Guard, node: Node) -> None:
        self._nodes.setdefault((key, guard.condition, guard.cooldown), []).append((guard.groups, node))

    def before(self, key: Key, guard: Guard) -> list[Node]:
        """Those that are refused only when a node with this guard is refused too."""
        return [
            node
            for condition in dict.fromkeys((None, guard.condition))
            for cooldown in dict.fromkeys((None, guard.cooldown))
            for groups, node in self._nodes.get((key, condition, cooldown), ())
            if groups <= guard.groups
        ]


def guard_of(controller: Controller, parent: Node | None, node: Node) -> Guard | None:
    """None where it cannot be compared with another. `parent` is None for a root."""
    state = controller.states.get(node.state)
    if state is None or any(in_doubt(state.source, *path) for path in _GUARDING_KEYS):
        return None
    condition = state.condition if state.condition and (state.condition.constant or 0) <= 0 else None
    if (condition and not _only_reads(condition)) or (state.cooldown and in_doubt(state.cooldown.source, "group")):
        return None
    # No state is running when AUTO nodes are tried, so no group blocks them.
    blocks = state.blocked_groups and node.trigger.inputs != (ON_END,)
    groups = _blocking_groups(controller, parent, state) if blocks else frozenset()
    if groups is None:
        return None
    return Guard(
        condition.text.strip() if condition else None, state.cooldown.group if state.cooldown else None, groups
    )


def _blocking_groups(controller: Controller, parent: Node | None, state: State) -> frozenset[str] | None:
    """A child is tried while its parent runs, and a root while any state does."""
    states = controller.states
    if not (parent.state in states if parent else states.whole):
        return None
    running = [states[parent.state]] if parent else states.values()
    if any(in_doubt(each.source, "group") for each in running):
        return None
    return frozenset(each.group for each in running if each.group in state.blocked_groups)


def _only_reads(condition: Script) -> bool:
    """Whether it gives the same answer when it is asked twice at one moment."""
    if condition.program is None:
        return False
    used = usage(condition.program)
    asked = (SELF.entries.get(call.name) if call.receiver == "self" else None for call in used.calls)
    # A placeholder is another plugin's, and may be a throw of dice.
    steady = all(entry and not entry.is_effect and "papi" not in entry.reads for entry in asked)
    return steady and not used.writes and not used.changed
