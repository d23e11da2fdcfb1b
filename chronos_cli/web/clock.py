"""When the next tick is due."""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from time import perf_counter

_OBJECTS_BEFORE_COLLECTING = 5000


def collect_in_small_bites() -> None:
    """The other commands collect garbage rarely and at length, which here would be felt as a stutter."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)


class Clock:
    """It keeps a steady beat, and never makes up for a tick that it has missed, as after the computer has slept."""

    def __init__(
        self, now: Callable[[], float] = perf_counter, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._now, self._sleep = now, sleep
        self._due = now()

    async def wait(self, seconds: float) -> None:
        """Until this long after the last tick was due. A late tick shortens the next wait by half at most."""
        now = self._now()
        self._due = max(self._due + seconds, now + seconds / 2)
        await self._sleep(self._due - now)
