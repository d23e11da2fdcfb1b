"""Game time."""

import math
from functools import lru_cache

TICK_MS = 50
# Times are products and quotients of decimal speeds, so 3 * 50 * 1.1 must still count as 165.
EPSILON = 1e-6


def first_tick_at(ms: float) -> int:
    """The first tick at or after this time."""
    return math.ceil(ms / TICK_MS - EPSILON)


def last_tick_at(ms: float) -> int:
    """The last tick at or before this time."""
    return math.floor(ms / TICK_MS + EPSILON)


@lru_cache(maxsize=1024, typed=True)
def state_time(elapsed: int, speed: float) -> float:
    """A state's own ms after this many real ones. Rounding is slow, and every entry passes through the same times."""
    return round(elapsed * speed, 6)
