"""A script's steps, handed out tick by tick. Repeats are never written out, so a long run costs no memory."""

import heapq
from collections.abc import Iterable

from chronos_cli.base.clock import first_tick_at
from chronos_cli.pack.records.scenario import Step


class Timeline:
    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = list(steps)
        self._waiting = sorted((first_tick_at(step.at), index, 0) for index, step in enumerate(self._steps))

    def due(self, tick: int) -> list[Step]:
        """In script order. Ask for each tick in turn."""
        due = []
        while self._waiting and self._waiting[0][0] <= tick:
            _, index, repeats = heapq.heappop(self._waiting)
            step = self._steps[index]
            due.append(step)
            if step.times is None or repeats + 1 < step.times:
                heapq.heappush(self._waiting, (first_tick_at(step.at + (repeats + 1) * step.every), index, repeats + 1))
        return due
