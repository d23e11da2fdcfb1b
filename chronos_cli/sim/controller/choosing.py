"""Which move an arriving input starts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from chronos_cli.game.events import InputWindow, Refused, TooLate
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.sim.controller import why_not
from chronos_cli.sim.controller.combat import Combat, Move, Obstacle
from chronos_cli.sim.controller.history import Remembered, completes, remember, time_allowed, time_taken

_MOST_MISSES = 256
_MOST_HEARD = 32
# How late the last input of a chord or a sequence may be and still be told of: if nothing else matches it, and if so.
_STILL_MEANT_MS = 2000
_NEAR_MISS_MS = 300


def take_combo_input(combat: Combat, arriving: Input) -> None:
    """The refusals are told only if the input starts nothing."""
    actor, move, controller = combat.actor, combat.move, combat.controller
    combat.history = remember(combat.history, arriving, actor.world.now, controller.input_buffer)
    combat.heard = (*combat.heard[-_MOST_HEARD:], Remembered(actor.world.now, arriving))

    children = move.node.children if move and move.node else ()
    derived, roots = _matching(combat, children, arriving), _matching(combat, controller.roots, arriving)
    if not derived and not roots:
        actor.events.append(_unmatched(combat, (*children, *controller.roots), arriving))
        return
    _tell_near_misses(combat, children, "derive")
    _tell_near_misses(combat, controller.roots, "cancel")
    refusals: list[Obstacle] = []
    if move and _derive(combat, move, derived, refusals):
        return
    for root in roots:
        if move and move.node and root is move.node.root:
            refusals += [] if root in derived else [partial(why_not.same_tree, root)]
        elif refused := _obstacle(combat, "cancel", root):
            refusals.append(refused)
        else:
            combat.enter_node(root, "cancel" if move else "input")
            return
    actor.events += [refusal() for refusal in refusals]


def _unmatched(combat: Combat, candidates: Sequence[Node], arriving: Input) -> Refused:
    if late := min(_too_late(combat, candidates, _STILL_MEANT_MS), key=lambda it: it.missed_by, default=None):
        return Refused("no_match", late.why, late.span, missed_by=late.missed_by)
    move, controller = combat.move, combat.controller
    chain = controller.chains.get(controller.default_chain)
    return why_not.no_match(
        arriving, candidates, (move.node if move and move.node else chain or controller).source.span
    )


def _tell_near_misses(combat: Combat, nodes: Iterable[Node], window: InputWindow) -> None:
    """A late chord is easily mistaken for a broken one, since its last key often starts a plain move instead."""
    if combat.move is None or combat.runner.is_open(window):
        combat.actor.events += _too_late(combat, nodes, _NEAR_MISS_MS)


def _too_late(combat: Combat, nodes: Iterable[Node], by_at_most: int) -> Iterator[TooLate]:
    buffer = combat.controller.input_buffer
    for node in nodes:
        if node.trigger.mode != "OR" and buffer.enabled and (took := time_taken(node.trigger, combat.heard)):
            allowed = min(time_allowed(node.trigger), buffer.lifetime)
            if 0 < took - allowed <= by_at_most:
                yield why_not.too_late(node, took, allowed)


def _matching(combat: Combat, nodes: Iterable[Node], arriving: Input) -> list[Node]:
    return [
        node for node in nodes if arriving in node.trigger.inputs and completes(node.trigger, arriving, combat.history)
    ]


def _derive(combat: Combat, move: Move, children: list[Node], refusals: list[Obstacle]) -> bool:
    """Whether a child took the input."""
    taken = None
    for child in children:
        refused = _obstacle(combat, "derive", child)
        if refused is None:
            taken = child
            break
        refusals.append(refused)
    if children and move.state.buffer_at >= 0 and combat.runner.is_open("derive"):
        combat.buffer(taken or children[0])
        return True
    if taken:
        combat.enter_node(taken, "derive", move.skill)
    return taken is not None


def _obstacle(combat: Combat, window: InputWindow, candidate: Node) -> Obstacle | None:
    shut = shut_window(combat, window, candidate)
    return (lambda: shut) if shut else combat.obstacle_to(candidate.state)


def shut_window(combat: Combat, window: InputWindow, candidate: Node) -> Refused | None:
    action = combat.runner.action
    if action is None or combat.runner.is_open(window):
        return None
    # Whoever mashes a button misses in the same way again and again, and wording a miss is slow.
    elapsed, misses = combat.runner.elapsed, combat.misses
    key = candidate.state, window, action.name, action.speed, action.duration, elapsed
    if key not in misses:
        if len(misses) == _MOST_MISSES:
            misses.clear()
        misses[key] = why_not.window_closed(candidate.state, window, action.origin.state, action, elapsed)
    return misses[key]
