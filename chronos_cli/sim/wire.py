"""One direction of the network."""

import random
from collections import deque
from typing import Generic, TypeVar

from chronos_cli.base.clock import TICK_MS, first_tick_at

Payload = TypeVar("Payload")


class Wire(Generic[Payload]):
    """A message never overtakes an earlier one."""

    def __init__(self, delay: float, jitter: float, seed: str) -> None:
        self.delay = delay
        self.jitter = jitter
        self.seed = seed
        self.sent = 0
        self.on_the_way: deque[tuple[int, Payload]] = deque()

    def fork(self) -> "Wire[Payload]":
        twin: Wire[Payload] = Wire(self.delay, self.jitter, self.seed)
        twin.sent, twin.on_the_way = self.sent, self.on_the_way.copy()
        return twin

    def send(self, payload: Payload, tick: int) -> None:
        self.sent += 1
        jitter = random.Random(f"{self.seed} {self.sent}").uniform(-self.jitter, self.jitter) if self.jitter else 0
        self.on_the_way.append((first_tick_at(tick * TICK_MS + self.delay + jitter), payload))

    def arrivals(self, tick: int) -> list[Payload]:
        arrived = []
        while self.on_the_way and self.on_the_way[0][0] <= tick:
            arrived.append(self.on_the_way.popleft()[1])
        return arrived
