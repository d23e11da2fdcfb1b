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


def completes(trigger: Trigger, arriving: Input, history: History, now: int) -> bool:
    """`history` already holds the arriving input."""
    if arriving not in trigger.inputs:
        return False
    if trigger.mode == "OR":
        return True
    if trigger.mode == "AND":
        recent = {entry.input for entry in history if now - entry.at <= AND_WINDOW_MS}
        return recent.issuperset(trigger.inputs)
    # Matching from the newest finds the latest first member, and so the youngest.
    newest_first = (entry.input for entry in reversed(history) if now - entry.at <= trigger.time_window)
    return arriving == trigger.inputs[-1] and all(member in newest_first for member in reversed(trigger.inputs))
