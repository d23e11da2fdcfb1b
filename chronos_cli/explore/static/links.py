"""Why one node of a combo tree can never follow, whatever the player does."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.pack.records.combo import AUTO, FORCE, Input, Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.state import State
from chronos_cli.sim.runner import Action, Runner
from chronos_cli.sim.stage import Stage


class Cause(NamedTuple):
    why: Message
    span: Span


def closing_inputs(node: Node) -> set[Input]:
    """Those whose arrival can start the node."""
    inputs = node.trigger.inputs[-1:] if node.trigger.mode == "SEQUENCE" else node.trigger.inputs
    return {each for each in inputs if each.type not in (AUTO, FORCE)}


class Links:
    def __init__(self, controller: Controller, skill_slots: Collection[str], forces: bool) -> None:
        """`forces` says that a script may force a state, which skips its cooldown."""
        self._controller = controller
        self._slots = skill_slots
        self._forces = forces

    def dead_root(self, root: Node) -> Cause | None:
        # While a tree runs, its own root is passed over, so a later root gets its turn if the tree can be cancelled.
        rivals = [each for each in _before(root, self._controller.roots) if not self._can_be_cancelled(each)]
        return self._never_sent(root) or self._shadowed(root, rivals)

    def dead_child(self, parent: Node, child: Node) -> Cause | None:
        state, trigger = self._controller.states[parent.state], child.trigger
        earlier = _before(child, parent.children)
        if cause := self._forced_past(parent, earlier if trigger.is_force else parent.children):
            return cause
        if cause := self._still_cooling(state, child):
            return cause
        causes: list[Cause | None] = []
        if trigger.is_auto:
            first = next((each for each in earlier if each.trigger.is_auto and self._always_allowed(each)), None)
            causes.append(_taken_by(first) if first else None)
        if trigger.is_force:
            causes.append(self._blocked(state, child) or (_never_open(state) if child.force_in_derive else None))
        if closing_inputs(child) or not causes:
            blocked = self._blocked(state, child) if _lands_while_running(state) else None
            causes.append(self._never_sent(child) or _never_open(state) or blocked or self._shadowed(child, earlier))
        return causes[0] if all(causes) else None

    def _forced_past(self, parent: Node, rivals: Sequence[Node]) -> Cause | None:
        # A long run of forced moves stops for a tick somewhere, so a parent that is forced itself may take an input.
        for rival in () if parent.trigger.is_force else rivals:
            if rival.trigger.is_force and not rival.force_in_derive and self._always_allowed(rival):
                why = msg('"{parent}" is always left at once for "{rival}"', parent=parent.state, rival=rival.state)
                return Cause(why, rival.source.span)
        return None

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
        needed = {"AND": len(set(trigger.inputs)), "SEQUENCE": len(trigger.inputs)}.get(trigger.mode, 0)
        kept = buffer.max_size if buffer.enabled else 0
        if needed > kept:
            return Cause(
                msg("it needs {needed} inputs, and the input buffer keeps {kept}", needed=needed, kept=kept), place
            )
        return None

    def _shadowed(self, node: Node, earlier: Sequence[Node]) -> Cause | None:
        left = closing_inputs(node)
        for rival in earlier:
            if rival.trigger.mode == "OR" and self._always_allowed(rival):
                left -= closing_inputs(rival)
                if not left:
                    return _taken_by(rival)
        return None

    def _always_allowed(self, node: Node) -> bool:
        state = self._controller.states.get(node.state)
        if state is None or state.cooldown or state.blocked_groups:
            return False
        return state.condition is None or state.condition.constant is True

    def _can_be_cancelled(self, root: Node) -> bool:
        states = [self._controller.states.get(node.state) for node in root.with_descendants()]
        return any(state and (state.buffer_at > 0 or state.windows.get("cancel")) for state in states)

    def _blocked(self, running: State, child: Node) -> Cause | None:
        state = self._controller.states.get(child.state)
        if state is None or running.group not in state.blocked_groups:
            return None
        why = msg('it follows "{parent}", whose group "{group}" blocks it', parent=running.id, group=running.group)
        return Cause(why, state.source.section("conditions").value_span("blocked_group"))


def _before(node: Node, nodes: Sequence[Node]) -> Sequence[Node]:
    return nodes[: nodes.index(node)]


def _taken_by(rival: Node) -> Cause:
    why = msg('"{rival}" is written before it and may always be entered, so it always goes first', rival=rival.state)
    return Cause(why, rival.source.span)


def _lands_while_running(state: State) -> bool:
    """A pre-input that is still waiting when the state ends is judged with no state running."""
    if state.buffer_at < 0:
        return True
    return state.buffer_at <= (state.constant_duration or 0) and all(
        step.on_error != "END_STATE" for step in state.executes
    )


def _never_open(state: State) -> Cause | None:
    """Asks the real runner about the ticks around the start of each range of the derive window."""
    ranges = state.windows.get("derive")
    if not ranges:
        return Cause(msg('it follows "{parent}", which has no derive window', parent=state.id), state.source.span)
    speed = state.speed.constant if state.speed else 1
    if speed is None or speed <= 0:
        return None
    duration = float("inf") if state.constant_duration is None else state.constant_duration
    stage = Stage(Scenario(""), {})
    runner: Runner[None] = Runner(stage)
    runner.start(Action(state.id, None, "", "", duration, speed, state.windows), "input")
    too_late = False
    for part in ranges:
        first = max(0, first_tick_at(part.start / speed))
        for tick in range(max(0, first - 1), first + 2):
            stage.now = (tick - 1) * TICK_MS
            # A state that is entered after a tick's inputs always sees the inputs of the next.
            ended = tick > 1 and runner.is_over
            stage.now = tick * TICK_MS
            if runner.is_open("derive"):
                if not ended:
                    return None
                too_late = True
    if too_late or ranges[0].start > duration:
        why = msg('it follows "{parent}", which ends before its derive window opens', parent=state.id)
    else:
        why = msg('it follows "{parent}", whose derive window falls between two ticks', parent=state.id)
    return Cause(why, ranges[0].source.span)
