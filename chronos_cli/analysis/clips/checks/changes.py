"""The changes of client state that a player can cause, and when."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chronos_cli.anim.model import Model
from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.records.client import ClientState, SubController, Transition
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.hits import constant_speed, fastest_handover
from chronos_cli.semantics.links import followers, forced_child, nodes_from_root
from chronos_cli.sim.client.routes import Routes

# A state that can be left at any time is tried at these shares of its clip.
_ANY_TIME = (0.25, 0.5, 1.0)
_LONGEST_TICKS = 200


class StateChange(NamedTuple):
    """`ticks` after `old` was entered. The paces are the server's speeds, and `fired` is the transition, if any."""

    old: ClientState
    new: ClientState
    ticks: int
    old_pace: float = 1.0
    new_pace: float = 1.0
    fired: Transition | None = None


def changes_of(sub: SubController, controller: Controller | None, model: Model) -> list[StateChange]:
    found: dict[object, StateChange] = {}
    if idle := sub.leaf(sub.initial_state):
        by_server = _by_server(sub, idle, controller, model) if controller else ()
        for change in (*_by_client(sub, idle, model), *by_server):
            if 0 < change.ticks <= _LONGEST_TICKS:
                found.setdefault((change.old.name, change.new.name, *change[2:5], id(change.fired)), change)
    return list(found.values())


def _by_client(sub: SubController, idle: ClientState, model: Model) -> Iterator[StateChange]:
    if sub.follows_transitions:
        routes = Routes(sub)
        for old in sub.states.values():
            for transition, new, _ in routes[old.name].firing:
                least = transition.exit_time or 0
                shares = [least] if transition.when is None else [max(least, share) for share in _ANY_TIME]
                yield from (StateChange(old, new, ticks, fired=transition) for ticks in _ticks(old, model, shares))
        return
    for state in sub.states.values():
        if state.name in RESERVED and state is not idle:
            for old, new in ((idle, state), (state, idle))[: 1 if state.name == "die" else 2]:
                yield from (StateChange(old, new, ticks) for ticks in _ticks(old, model, _ANY_TIME))


def _by_server(sub: SubController, idle: ClientState, controller: Controller, model: Model) -> Iterator[StateChange]:
    def shown(state: State) -> ClientState:
        return (sub.leaf(state.client_state) if state.sub_controller == sub.name else None) or idle

    def change(old: State | None, new: State | None, ticks: int) -> Iterator[StateChange]:
        states = [shown(each) if each else idle for each in (old, new)]
        paces = [constant_speed(each) or 1.0 if each else 1.0 for each in (old, new)]
        if any(each is not idle for each in states):
            yield StateChange(states[0], states[1], ticks, paces[0], paces[1])

    states = controller.states
    roots = [states[root.state] for root in controller.roots if root.state in states]
    for root in roots:
        for ticks in _ticks(idle, model, _ANY_TIME):
            yield from change(None, root, ticks)
    trees = {each.state for root in nodes_from_root(controller).values() for each in root.with_descendants()}
    for node in (node for node in controller.nodes() if node.state in states and node.state in trees):
        state, pace = states[node.state], constant_speed(states[node.state]) or 1.0
        end = first_tick_at(state.constant_duration / pace) if state.constant_duration else 0
        children = [child for child in followers(node) if child.state in states]
        for child in children:
            if handover := fastest_handover(state, child):
                later = _window(state, "derive", pace, end) if child.trigger.needs_input else ()
                for ticks in {handover[0], *(each for each in later if each > handover[0])}:
                    yield from change(state, states[child.state], ticks)
        if not forced_child(controller, node) and not any(child.trigger.is_auto for child in children):
            yield from change(state, None, end)
        for root in roots:
            for ticks in _window(state, "cancel", pace, end) if root.id != node.root.state else ():
                yield from change(state, root, ticks)


def _window(state: State, name: str, pace: float, end: int) -> list[int]:
    """Its first, middle and last tick."""
    ticks = []
    for part in state.windows.get(name, ()):
        first, last = (
            first_tick_at(max(part.start, 0) / pace),
            int(min(part.end / pace / TICK_MS, end or _LONGEST_TICKS)),
        )
        ticks += [first, (first + last) // 2, last] if first <= last else []
    return ticks


def _ticks(state: ClientState, model: Model, shares: Iterable[float]) -> list[int]:
    lengths = [model.clips[name.text].length for name in state.clip_names() if name.text in model.clips]
    ms = max(lengths, default=0) * 1000 / (state.speed or 1)
    return sorted({max(state.in_tick + 1, min(first_tick_at(ms * share), _LONGEST_TICKS)) for share in shares})
