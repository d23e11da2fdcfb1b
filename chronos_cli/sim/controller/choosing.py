"""Which move an arriving input starts."""

from collections.abc import Iterable, Iterator, Sequence

from chronos_cli.game.events.server import InputWindow, Refused, TooLate
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.sim.controller import why_not
from chronos_cli.sim.controller.branches import Listeners
from chronos_cli.sim.controller.combat import Combat, Move, Obstacle
from chronos_cli.sim.controller.history import completes, time_allowed, time_taken

# How late the last input of a chord or a sequence may be and still be told of: if nothing else matches it, and if so.
_STILL_MEANT_MS = 2000
_NEAR_MISS_MS = 300


def take_combo_input(combat: Combat, arriving: Input) -> None:
    """The refusals are told only if the input starts nothing."""
    actor, move, heard = combat.actor, combat.move, combat.ever_heard
    combat.hear(arriving)

    children, firsts = combat.branches[move.node if move else None][arriving], combat.branches.roots[arriving]
    derived, roots = children.alone, firsts.alone
    # A chord is neither made nor missed before another of its inputs has come.
    if chords := not (heard.isdisjoint(children.partners) and heard.isdisjoint(firsts.partners)):
        derived, roots = _completed(combat, children), _completed(combat, firsts)
    if not derived and not roots:
        actor.events.append(_unmatched(combat, (*children.all, *firsts.all), arriving))
        return
    if chords:
        _tell_near_misses(combat, children.chords, "derive")
        _tell_near_misses(combat, firsts.chords, "cancel")
    refusals: list[Refused | Obstacle] = []
    if move and derived and _derive(combat, move, derived, refusals):
        return
    for root in roots:
        if move and move.node and root is move.node.root:
            if root not in derived:
                refusals.append(why_not.same_tree(root))
        elif refused := shut_window(combat, "cancel", root) or combat.obstacle_to(root.state):
            refusals.append(refused)
        else:
            combat.enter_node(root, "cancel" if move else "input")
            return
    for refusal in refusals:
        actor.events.append(refusal if isinstance(refusal, Refused) else refusal())


def _completed(combat: Combat, listeners: Listeners) -> list[Node]:
    return [node for node in listeners.all if completes(node.trigger, combat.history)]


def _unmatched(combat: Combat, candidates: Sequence[Node], arriving: Input) -> Refused:
    if late := min(_too_late(combat, candidates, _STILL_MEANT_MS), key=lambda it: it.missed_by, default=None):
        return Refused("no_match", late.why, late.span, missed_by=late.missed_by)
    move, controller = combat.move, combat.controller
    chain = controller.chains.get(controller.default_chain)
    return why_not.no_match(
        arriving, candidates, (move.node if move and move.node else chain or controller).source.span
    )


def _tell_near_misses(combat: Combat, nodes: Sequence[Node], window: InputWindow) -> None:
    """A late chord is easily mistaken for a broken one, since its last key often starts a plain move instead."""
    if nodes and (combat.runner.action is None or combat.runner.is_open(window)):
        combat.actor.events += _too_late(combat, nodes, _NEAR_MISS_MS)


def _too_late(combat: Combat, nodes: Iterable[Node], by_at_most: int) -> Iterator[TooLate]:
    buffer = combat.controller.input_buffer
    for node in nodes:
        if node.trigger.mode != "OR" and buffer.enabled:
            allowed = min(time_allowed(node.trigger), buffer.lifetime)
            took = time_taken(node.trigger, combat.heard, allowed + by_at_most)
            if took and took > allowed:
                yield why_not.too_late(node, took, allowed)


def _derive(combat: Combat, move: Move, children: Sequence[Node], refusals: list[Refused | Obstacle]) -> bool:
    """Whether a child took the input."""
    taken = None
    for child in children:
        refused = shut_window(combat, "derive", child) or combat.obstacle_to(child.state)
        if refused is None:
            taken = child
            break
        refusals.append(refused)
    if move.state.buffer_at >= 0 and combat.runner.is_open("derive"):
        combat.buffer(taken or children[0])
        return True
    if taken:
        combat.enter_node(taken, "derive", move.skill)
    return taken is not None


def shut_window(combat: Combat, window: InputWindow, candidate: Node) -> Refused | None:
    runner = combat.runner
    action = runner.action
    if action is None or window in runner.open_windows():
        return None
    elapsed = runner.elapsed
    key = candidate.state, window, action.name, action.speed, action.duration, elapsed
    return combat.misses.get(key) or combat.keep_miss(
        key, why_not.window_closed(candidate.state, window, action.origin.state, action, elapsed)
    )
