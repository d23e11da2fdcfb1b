"""Counts the steps that scripts take, for a caller that has a budget of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_running: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Meter:
    def __init__(self) -> None:
        self.steps = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        token = _running.set(self)
        try:
            yield
        finally:
            _running.reset(token)


def count_steps(steps: int) -> None:
    if meter := _running.get():
        meter.steps += steps
