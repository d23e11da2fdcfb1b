"""The recent inputs, and whether an arriving one completes a trigger."""

from collections.abc import Sequence

from chronos_cli.pack.records.combo import Input, Trigger
from chronos_cli.pack.records.controller import InputBuffer

AND_WINDOW_MS = 100

# When an input came, and the input.
Remembered = tuple[int, Input]
History = tuple[Remembered, ...]


def remember(history: History, newest: Remembered, buffer: InputBuffer) -> History:
    room, oldest = buffer.max_size - 1, newest[0] - buffer.lifetime
    if room < 0 or not buffer.enabled:
        return ()
    while history and (history[0][0] < oldest or len(history) > room):
        history = history[1:]
    return (*history, newest)


def time_allowed(trigger: Trigger) -> float:
    return AND_WINDOW_MS if trigger.mode == "AND" else trigger.time_window


def time_taken(trigger: Trigger, inputs: Sequence[Remembered], longest: float) -> int | None:
    """From the first member of an AND or a SEQUENCE to the newest input. None if not all came within `longest`."""
    now, arriving = inputs[-1]
    in_order = trigger.mode == "SEQUENCE"
    missing = list(trigger.inputs if in_order else set(trigger.inputs))
    if arriving not in (missing[-1:] if in_order else missing):
        return None
    for at, made in reversed(inputs):
        if now - at > longest:
            break
        if in_order and made == missing[-1]:
            missing.pop()
        elif not in_order and made in missing:
            missing.remove(made)
        if not missing:
            return now - at
    return None


def completes(trigger: Trigger, history: History) -> bool:
    """The trigger has the arriving input, and `history` already holds it."""
    return trigger.mode == "OR" or (bool(history) and time_taken(trigger, history, time_allowed(trigger)) is not None)
