"""What one change of state sends to a viewer."""

from typing import NamedTuple

from chronos_cli.sim.client.plan import PLAY
from chronos_cli.sim.client.showing import Showing

PACKET_BYTES = 4
_BYTE = 255
_HUNDREDTHS = 100


class StatePacket(NamedTuple):
    """A byte each: two indexes, the time in 255ths of the clip, and the speed in hundredths."""

    sub: int
    state: int
    time: int
    speed: int

    @classmethod
    def of(cls, index: int, sub: Showing) -> "StatePacket":
        newest = sub.player.blend.newest
        fraction = newest.fraction() if newest.part.segment == PLAY else newest.following[0].start
        speed = round(min(_BYTE, sub.state.speed * sub.player.pace * _HUNDREDTHS))
        return cls(index, list(sub.sub.states).index(sub.state.name), round(fraction * _BYTE), speed)

    @property
    def fraction(self) -> float:
        return self.time / _BYTE

    @property
    def pace(self) -> float:
        return self.speed / _HUNDREDTHS
