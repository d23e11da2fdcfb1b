"""Why one node of a combo tree can never follow, whatever the player does."""

from collections.abc import Collection
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS, first_tick_at, state_time
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.links import Rivals, forced_child, may_open, rivals_among
from chronos_cli.semantics.triggers import AT_ONCE, IN_DERIVE, ON_END, closing_inputs, inputs_to_keep


class Cause(NamedTuple):
    why: Message
    span: Span


class DeadLinks:
    def __init__(self, controller: Controller, skill_slots: Collection[str], forces: bool) -> None:
        """`forces` says that a script may force a state, which skips its cooldown."""
        self._controller = controller
        self._slots = skill_slots
        self._forces = forces
        self._rivals: dict[Node | None, dict[Node, Rivals]] = {}
        self._forced: dict[Node, Node | None] = {}

    def dead_root(self, root: Node) -> Cause | None:
        return self._never_sent(root) or self._shadowed(None, root)

    def dead_child(self, parent: Node, child: Node) -> Cause | None:
        state, trigger = self._controller.states[parent.state], child.trigger
        if cause := self._forced_past(parent, child) or self._still_cooling(state, child):
            return cause
        rivals = self._rivals_of(parent, child)
        causes: list[Cause | None] = []
        if trigger.is_auto:
            causes.append(_taken_by(rivals.get(ON_END)))
        if trigger.is_force:
            shut = _never_open(state) if child.force_in_derive else None
            taken = _taken_by(rivals.get(IN_DERIVE if child.force_in_derive else AT_ONCE))
            causes.append(self._blocked(state, child) or shut or taken)
        if closing_inputs(child) or not causes:
            blocked = self._blocked(state, child) if _lands_while_running(state) else None
            causes.append(self._never_sent(child) or _never_open(state) or blocked or self._shadowed(parent, child))
        return causes[0] if all(causes) else None

    def _rivals_of(self, parent: Node | None, node: Node) -> Rivals:
        if parent not in self._rivals:
            self._rivals[parent] = dict(rivals_among(self._controller, parent, self._siblings(parent)))
        return self._rivals[parent].get(node, {})

    def _siblings(self, parent: Node | None) -> tuple[Node, ...]:
        return parent.children if parent else self._controller.roots

    def _forced_past(self, parent: Node, child: Node) -> Cause | None:
        if parent not in self._forced:
            # A long run of forced moves stops for a tick somewhere, so a parent that is forced may take an input.
            self._forced[parent] = None if parent.trigger.is_force else forced_child(self._controller, parent)
        rival = self._forced[parent]
        if rival is None or (child.trigger.is_force and parent.children.index(child) <= parent.children.index(rival)):
            return None
        why = msg('"{parent}" always changes to "{rival}" at once', parent=parent.state, rival=rival.state)
        return Cause(why, rival.source.span)

    def _still_cooling(self, running: State, child: Node) -> Cause | None:
        state, started = self._controller.states.get(child.state), running.cooldown
        if self._forces or not (started and state and state.cooldown and state.cooldown.group == started.group):
            return None
        time, speed = started.time and started.time.constant, running.speed.constant if running.speed else 1
        if not time or not speed or running.constant_duration is None:
            return None
        # The parent ends on the first tick at or after its duration, and on its second tick at the earliest.
        if time <= running.constant_duration / speed + TICK_MS:
            return None
        why = msg(
            'it follows "{parent}", which starts their cooldown group "{group}" and ends before that is ready',
            parent=running.id,
            group=started.group,
        )
        return Cause(why, state.source.key_span("cooldown"))

    def _never_sent(self, node: Node) -> Cause | None:
        trigger, buffer, place = node.trigger, self._controller.input_buffer, node.source.key_span("input")
        slots = [each.value for each in trigger.inputs if each.type.startswith("KEY_") and each.value in self._slots]
        if not closing_inputs(node):
            return Cause(msg("it waits for no input, and nothing starts it by itself"), place)
        if slots and (trigger.mode != "OR" or len(slots) == len(trigger.inputs)):
            return Cause(msg('its key "{key}" is a skill slot, which never reaches a combo', key=slots[0]), place)
        needed = inputs_to_keep(trigger)
        kept = buffer.max_size if buffer.enabled else 0
        if needed > kept:
            return Cause(
                msg("it needs {needed} inputs, and the input buffer keeps {kept}", needed=needed, kept=kept), place
            )
        return None

    def _shadowed(self, parent: Node | None, node: Node) -> Cause | None:
        rivals, inputs = self._rivals_of(parent, node), closing_inputs(node)
        if not all(each in rivals for each in inputs):
            return None
        return _taken_by(max((rivals[each] for each in inputs), key=self._siblings(parent).index))

    def _blocked(self, running: State, child: Node) -> Cause | None:
        state = self._controller.states.get(child.state)
        if state is None or running.group not in state.blocked_groups:
            return None
        why = msg('it follows "{parent}", whose group "{group}" blocks it', parent=running.id, group=running.group)
        return Cause(why, state.source.section("conditions").value_span("blocked_group"))


def _taken_by(rival: Node | None) -> Cause | None:
    if rival is None:
        return None
    why = msg('"{rival}" is written before it and may be entered whenever it may, so it goes first', rival=rival.state)
    return Cause(why, rival.source.span)


def _lands_while_running(state: State) -> bool:
    """A pre-input that is still waiting when the state ends is judged with no state running."""
    if state.buffer_at < 0:
        return True
    return state.buffer_at <= (state.constant_duration or 0) and all(
        step.on_error != "END_STATE" for step in state.executes
    )


def _never_open(state: State) -> Cause | None:
    """Tries the ticks around the start of each range of the derive window."""
    if not may_open(state, "derive"):
        return Cause(msg('it follows "{parent}", which has no derive window', parent=state.id), state.source.span)
    ranges, speed = state.windows.get("derive"), state.speed.constant if state.speed else 1
    if not ranges or speed is None or speed <= 0:
        return None
    duration = float("inf") if state.constant_duration is None else state.constant_duration
    too_late = False
    for part in ranges:
        first = max(0, first_tick_at(part.start / speed))
        for tick in range(max(0, first - 1), first + 2):
            now = state_time(tick * TICK_MS, speed)
            if any(each.start <= now <= each.end for each in ranges):
                # A state that is entered after a tick's inputs always sees the inputs of the next.
                if tick <= 1 or state_time((tick - 1) * TICK_MS, speed) < duration:
                    return None
                too_late = True
    if too_late or ranges[0].start > duration:
        why = msg('it follows "{parent}", which ends before its derive window opens', parent=state.id)
    else:
        why = msg('it follows "{parent}", whose derive window falls between two ticks', parent=state.id)
    return Cause(why, ranges[0].source.span)
