"""The recent inputs, and whether an arriving one completes a trigger."""

from typing import NamedTuple

from chronos_cli.pack.records.combo import Input, Trigger
from chronos_cli.pack.records.controller import InputBuffer

AND_WINDOW_MS = 100


class Remembered(NamedTuple):
    at: int
    input: Input


History = tuple[Remembered, ...]


def remember(history: History, arriving: Input, now: int, buffer: InputBuffer) -> History:
    if not buffer.enabled or buffer.max_size < 1:
        return ()
    fresh = [entry for entry in history if now - entry.at <= buffer.lifetime]
    return (*fresh, Remembered(now, arriving))[-buffer.max_size :]


def time_allowed(trigger: Trigger) -> float:
    return AND_WINDOW_MS if trigger.mode == "AND" else trigger.time_window


def time_taken(trigger: Trigger, inputs: History) -> int | None:
    """From the first member of an AND or a SEQUENCE to the newest input. None if that completes it at no speed."""
    now, arriving = inputs[-1]
    in_order = trigger.mode == "SEQUENCE"
    missing = list(trigger.inputs if in_order else set(trigger.inputs))
    if arriving not in (missing[-1:] if in_order else missing):
        return None
    for at, made in reversed(inputs):
        if in_order and made == missing[-1]:
            missing.pop()
        elif not in_order and made in missing:
            missing.remove(made)
        if not missing:
            return now - at
    return None


def completes(trigger: Trigger, arriving: Input, history: History) -> bool:
    """`history` already holds the arriving input."""
    if arriving not in trigger.inputs:
        return False
    if trigger.mode == "OR":
        return True
    took = time_taken(trigger, history) if history else None
    return took is not None and took <= time_allowed(trigger)
