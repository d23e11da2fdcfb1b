"""One direction of the network."""

import random
from collections import deque
from typing import Annotated, Generic, NamedTuple, TypeVar

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Deadline, Fixed, KeyedWhen

Payload = TypeVar("Payload")


class Packet(NamedTuple, Generic[Payload]):
    arrives: Deadline[int]
    payload: Payload


@stateful
class Wire(Generic[Payload]):
    """A message never overtakes an earlier one."""

    delay: Fixed[float]
    jitter: Fixed[float]
    seed: Fixed[str]
    is_instant: Fixed[bool]
    sent: Annotated[int, KeyedWhen(lambda wire: wire.jitter)]
    on_the_way: deque[Packet[Payload]]

    def __init__(self, delay: float, jitter: float, seed: str) -> None:
        self.delay, self.jitter, self.seed = delay, jitter, seed
        self.is_instant = not delay and not jitter
        self.sent, self.on_the_way = 0, deque()

    def send(self, payload: Payload, now: int) -> None:
        self.sent += 1
        jitter = random.Random(f"{self.seed} {self.sent}").uniform(-self.jitter, self.jitter) if self.jitter else 0
        self.on_the_way.append(Packet(first_tick_at(now + self.delay + jitter) * TICK_MS, payload))

    def arrivals(self, now: int) -> list[Payload]:
        arrived = []
        while self.on_the_way and self.on_the_way[0].arrives <= now:
            arrived.append(self.on_the_way.popleft().payload)
        return arrived
