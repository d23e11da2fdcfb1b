"""Game time."""

import math
from functools import lru_cache

TICK_MS = 50
TICK_SECONDS = TICK_MS / 1000
# Times are products and quotients of decimal speeds, so 3 * 50 * 1.1 must still count as 165.
EPSILON = 1e-6
# Later than any run. A time divided by a tiny speed can be infinite, and no tick has that number.
NEVER_MS = 1e18


def first_tick_at(ms: float) -> int:
    """The first tick at or after this time."""
    return math.ceil(_finite(ms) / TICK_MS - EPSILON)


def last_tick_at(ms: float) -> int:
    """The last tick at or before this time."""
    return math.floor(_finite(ms) / TICK_MS + EPSILON)


def _finite(ms: float) -> float:
    return ms if -NEVER_MS <= ms <= NEVER_MS else math.copysign(NEVER_MS, ms)


@lru_cache(maxsize=1024, typed=True)
def state_time(elapsed: int, speed: float) -> float:
    """A state's own ms after this many real ones. Rounding is slow, and every entry passes through the same times."""
    return round(elapsed * speed, 6)
