"""The executes that deal a blow, and when."""

from typing import NamedTuple

from chronos_cli.aria.usage import usage
from chronos_cli.base.clock import EPSILON, first_tick_at
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.state import Execute, State
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.receivers import Receiver, receivers

# The runs of a loop are evenly spaced, so more would show nothing new.
_MOST_RUNS = 200


class Attack(NamedTuple):
    """One run of a step that calls `attack`, on this tick of its state."""

    tick: int
    state: str
    step: Execute


def _attacks(step: Execute) -> bool:
    """Whether it calls `attack`, to which Minecraft's own rules of damage apply."""
    program = step.expression.program if step.expression else None
    return program is not None and any(call.name == "attack" for call in usage(program).calls)


def ever_attacks(controller: Controller) -> bool:
    return any(_attacks(step) for state in controller.states.values() for step in state.executes)


def is_hit(step: Execute) -> bool:
    """Whether it attacks, or sets the health of anything but the player."""
    program = step.expression.program if step.expression else None
    if program is None:
        return False
    setting = (call for call in usage(program).calls if call.name == "setHealth" and call.receiver)
    return _attacks(step) or any(receivers(program).get(call.start) is not Receiver.PLAYER for call in setting)


def attacks_of(state: State) -> list[Attack]:
    """In order. Empty where a script works out the speed."""
    steps, speed, duration = list(filter(_attacks, state.executes)), constant_speed(state), state.constant_duration
    found = []
    for step in steps:
        for run in range(min(step.runs, _MOST_RUNS) if speed else 0):
            ms = (step.at + run * step.interval) / (1 if step.real_time else speed)
            if duration is None or ms <= duration / speed + EPSILON:
                found.append(Attack(first_tick_at(ms), state.id, step))
    return sorted(found, key=lambda each: each.tick)


def fastest_handover(state: State, child: Node) -> tuple[int, bool] | None:
    """The first tick of the state on which the child can start, and whether that is after the tick's executes."""
    speed, duration, trigger = constant_speed(state), state.constant_duration, child.trigger
    opens = min((max(0, part.start) for part in state.windows.get("derive", ())), default=None)
    if trigger.is_force and not child.force_in_derive:
        at, late = 0.0, False
    elif trigger.is_auto and duration is not None:
        at, late = duration, True
    elif opens is None or trigger.is_auto:
        return None
    elif trigger.needs_input and state.buffer_at >= 0:
        at, late = max(opens, state.buffer_at if duration is None else min(state.buffer_at, duration)), True
    else:
        at, late = opens, trigger.is_force
    return (first_tick_at(at / speed), late) if speed else None


def constant_speed(state: State) -> float:
    """0 where it is not known."""
    return 0 if in_doubt(state.source, "speed") else max(0, state.speed.constant or 0) if state.speed else 1
