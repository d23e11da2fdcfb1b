"""A bot's own chance, apart from that of the scripts."""

from zlib import crc32

from chronos_cli.sim.state.copying import stateful

_MASK = 2**64 - 1


@stateful
class Dice:
    """Knuth's 64-bit generator, whose whole state is one number and so is cheap to copy."""

    _state: int

    def __init__(self, seed: int, name: str) -> None:
        self._state = crc32(ascii((seed, name)).encode())

    def roll(self, lowest: int, highest: int) -> int:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) & _MASK
        return lowest + (self._state >> 33) % (highest - lowest + 1)
