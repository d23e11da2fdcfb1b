"""Which node of a combo tree can follow which. Where the files leave doubt, a link counts as open."""

from collections.abc import Iterable, Iterator, Mapping

from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.guards import UNGUARDED, Takers, guard_of
from chronos_cli.semantics.triggers import AT_ONCE, IN_DERIVE, occasions

# For each occasion of a node that never reaches it, the earlier sibling that always takes it.
Rivals = Mapping[Input, Node]


def linking_key(parent: Node, child: Node) -> str:
    """The key of `parent` by which `child` follows it."""
    return "derive" if parent.derive else "goto" if child is parent.goto else "back"


def followers(node: Node) -> tuple[Node, ...]:
    """`goto` and `back` would be ignored beside a `derive` that was sound."""
    return () if not node.derive and in_doubt(node.source, "derive") else node.children


def nodes_from_root(controller: Controller) -> dict[str, Node]:
    """Where a script that forces each state lands: at a root of the default chain, else at the first node written."""
    found = {root.state: root for root in controller.roots}
    for root in controller.roots:
        for node in root.with_descendants():
            found.setdefault(node.state, node)
    return found


def may_open(state: State, window: str) -> bool:
    """A window that has a mistake of its own counts as open."""
    if state.windows.get(window):
        return any(part.end >= 0 or part.start > part.end for part in state.windows[window])
    if window in state.windows:
        return state.source.section("windows").section(window).node.get("ranges") != []
    return in_doubt(state.source, "windows", window)


def is_never_refused(controller: Controller, parent: Node | None, node: Node) -> bool:
    """`parent` is None for a root, which may be tried while any state runs."""
    return guard_of(controller, parent, node) == UNGUARDED


def forced_child(controller: Controller, node: Node) -> Node | None:
    """The first child that is sure to be forced at the moment the node is entered, unless an earlier one is."""
    state = controller.states.get(node.state)
    derives_at_once = state and any(part.start <= 0 <= part.end for part in state.windows.get("derive", ()))
    for child in followers(node):
        at_once = child.trigger.is_force and (derives_at_once or not child.force_in_derive)
        if at_once and is_never_refused(controller, node, child):
            return child
    return None


def rivals_among(
    controller: Controller, parent: Node | None, siblings: Iterable[Node], at_rest: bool = False
) -> Iterator[tuple[Node, Rivals]]:
    """Each sibling that loses at least one of its occasions to an earlier one.

    With `at_rest`, a root loses even if it could still cancel the earlier one's tree.
    """
    taken: Takers[Input] = Takers()
    joined: Takers[Iterable[Input]] = Takers()
    for node in siblings:
        trigger, own = node.trigger, occasions(node)
        if not own or node.state not in controller.states:
            continue
        guard = guard_of(controller, parent, node)
        whole = frozenset(trigger.inputs) if trigger.mode == "AND" else trigger.inputs
        twins = [] if trigger.mode == "OR" else joined.before(whole, guard or UNGUARDED)
        if twins := [it for it in twins if trigger.mode == "AND" or it.trigger.time_window >= trigger.time_window]:
            yield node, dict.fromkeys(own, twins[0])
            continue
        if rivals := {each: earlier[0] for each in own if (earlier := taken.before(each, guard or UNGUARDED))}:
            yield node, rivals
            if len(rivals) == len(set(own)):
                continue
        # While a tree runs, its own root is passed over, so a later root gets its turn if the tree can be cancelled.
        if guard is None or (parent is None and not at_rest and _can_be_cancelled(controller, node)):
            continue
        if trigger.mode != "OR":
            joined.add(whole, guard, node)
        else:
            for each in (*own, IN_DERIVE) if AT_ONCE in own else own:
                taken.add(each, guard, node)


def _can_be_cancelled(controller: Controller, root: Node) -> bool:
    states = (controller.states.get(node.state) for node in root.with_descendants())
    return any(
        state is None or state.buffer_at > 0 or may_open(state, "cancel") or in_doubt(state.source, "buffer_at")
        for state in states
    )
