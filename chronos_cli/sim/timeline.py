"""Steps, handed out tick by tick. Repeats are never written out, so a long run costs no memory."""

import heapq
import math
from collections.abc import Iterable

from chronos_cli.base.clock import first_tick_at
from chronos_cli.pack.records.steps.step import Step, TimedStep
from chronos_cli.sim.state.copying import stateful


@stateful
class Timeline:
    """`_waiting` is a heap of: the tick, the step's position in the script, how often it has come, and the step."""

    _added: int
    _waiting: list[tuple[int, int, int, TimedStep]]

    def __init__(self, steps: Iterable[TimedStep] = ()) -> None:
        self._added, self._waiting = 0, []
        for timed in steps:
            self.add(timed)

    def add(self, timed: TimedStep) -> None:
        heapq.heappush(self._waiting, (first_tick_at(timed.at), self._added, 0, timed))
        self._added += 1

    @property
    def next_tick(self) -> float:
        return self._waiting[0][0] if self._waiting else math.inf

    def due(self, tick: int) -> list[Step]:
        """In script order. Ask for each tick in turn."""
        due, waiting = [], self._waiting
        while waiting and waiting[0][0] <= tick:
            _, index, repeats, timed = waiting[0]
            at, step, every, times = timed
            due.append(step)
            if times is None or repeats + 1 < times:
                heapq.heapreplace(waiting, (first_tick_at(at + (repeats + 1) * every), index, repeats + 1, timed))
            else:
                heapq.heappop(waiting)
        return due
