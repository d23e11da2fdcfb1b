"""The refusals of a controller, each with the place of what refused and by how much."""

import json
from collections.abc import Iterable
from functools import lru_cache

from chronos_cli.aria.values import to_json
from chronos_cli.base.clock import TICK_MS, last_tick_at
from chronos_cli.base.message import Message, msg, shortened
from chronos_cli.base.rounding import rounded
from chronos_cli.base.span import Span
from chronos_cli.game.events.server import InputWindow, Refused, TooLate
from chronos_cli.pack.records.combo import Input, Node
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.sim.actor.scripts import Reads
from chronos_cli.sim.controller.history import AND_WINDOW_MS, time_allowed
from chronos_cli.sim.runner import Action

_LONGEST_VALUE = 60
_MOST_READS = 8
_as_text = json.JSONEncoder(ensure_ascii=False).encode


def blocked(state: State, running: State) -> Refused:
    why = msg(
        '"{running}" is running, and its group "{group}" blocks this move', running=running.id, group=running.group
    )
    return Refused("blocked_group", why, state.source.section("conditions").value_span("blocked_group"), state.id)


def cooling(state: State, group: str, left: float) -> Refused:
    why = msg('the cooldown of group "{group}" has {left} ms left', group=group, left=left)
    return Refused("cooldown", why, state.source.key_span("cooldown"), state.id, left=rounded(left))


def condition_false(state: State, condition: Script, reads: Reads) -> Refused:
    values = {source: "none" if value is None else _as_text(to_json(value)) for source, value in reads}
    read = [msg("{name} was {value}", name=_brief(name), value=_brief(value)) for name, value in values.items()]
    why = msg("{condition} is false", condition=_brief(condition.text))
    if read and values != {condition.text.strip(): "false"}:
        why = msg("{condition} is false: {values}", condition=_brief(condition.text), values=read[:_MOST_READS])
    return Refused("condition", why, condition.span, state.id)


@lru_cache(maxsize=64)
def same_tree(root: Node) -> Refused:
    return Refused("same_tree", msg("a combo cannot be cancelled by its own first move"), root.source.span, root.state)


def window_closed(candidate: str, window: InputWindow, running: State, action: Action[object], elapsed: int) -> Refused:
    """Times are real ms since the running state began. The nearest edge is the one that was missed."""
    edges: list[tuple[float, Span]] = []
    for part in running.windows.get(window, ()):
        if part.start <= min(part.end, action.duration):
            early = elapsed * action.speed < part.start
            edges.append(((part.start if early else part.end) / action.speed, part.source.span))
    if window == "cancel" and 0 < running.buffer_at < action.duration:
        first_tick_past = last_tick_at(running.buffer_at / action.speed) + 1
        edges.append((first_tick_past * TICK_MS, running.source.key_span("buffer_at")))
    values = {"window": window, "state": running.id}
    if not edges:
        left = max(0, round(action.duration / action.speed - elapsed, 1))
        why = msg('"{state}" has no {window} window; it ends {gap} ms after this input', gap=left, **values)
        return Refused("window_closed", why, running.source.span, candidate, window=window)
    edge, span = min(edges, key=lambda found: abs(found[0] - elapsed))
    gap = round(abs(edge - elapsed), 1)
    if edge > elapsed:
        why = msg(
            '{window} opens at {at} ms of "{state}", {gap} ms after this input', at=round(edge, 1), gap=gap, **values
        )
    else:
        why = msg(
            '{window} closed at {at} ms of "{state}", {gap} ms before this input', at=round(edge, 1), gap=gap, **values
        )
    return Refused("window_closed", why, span, candidate, window=window, missed_by=rounded(gap))


def no_match(arriving: Input, candidates: Iterable[Node], span: Span) -> Refused:
    for node in candidates:
        if arriving in node.trigger.inputs:
            return Refused("no_match", _incomplete(node), node.source.key_span("input"))
    return Refused("no_match", msg("no move that can start now takes {input}", input=str(arriving)), span)


def too_late(node: Node, took: int, allowed: float) -> TooLate:
    """Less is `allowed` than the trigger says where the input buffer forgets sooner."""
    inputs = [str(member) for member in node.trigger.inputs]
    values = {
        "state": node.state,
        "inputs": inputs,
        "took": took,
        "ms": rounded(allowed),
        "gap": rounded(took - allowed),
    }
    if allowed < time_allowed(node.trigger):
        why = msg(
            '{gap} ms too late for "{state}": {inputs} took {took} ms, and the input buffer keeps an input for {ms} ms',
            **values,
        )
    else:
        why = msg('{gap} ms too late for "{state}": {inputs} took {took} ms, and must come within {ms} ms', **values)
    return TooLate(node.state, rounded(took - allowed), why, node.source.key_span("input"))


def _incomplete(node: Node) -> Message:
    trigger = node.trigger
    values = {"state": node.state, "inputs": [str(member) for member in trigger.inputs]}
    if trigger.mode == "AND":
        return msg('"{state}" needs all of {inputs} within {ms} ms', ms=AND_WINDOW_MS, **values)
    return msg(
        '"{state}" needs {inputs} in this order within {ms} ms, all still in the input buffer',
        ms=trigger.time_window,
        **values,
    )


def _brief(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_VALUE)
