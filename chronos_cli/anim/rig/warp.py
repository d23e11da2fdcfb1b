"""When, along a clip, a correction to its root motion is made."""

import math
from itertools import accumulate, pairwise

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.clips.sample import displacement
from chronos_cli.anim.model import Clip

_SAMPLES_A_SECOND = 200
_MOST_SAMPLES = 4000
# In a model's units.
_STILL = 1e-6


class RootPath:
    """The distance that a bone covers in one lap of a clip. Times are seconds into that lap."""

    def __init__(self, clip: Clip, root: str) -> None:
        self._length = clip.length
        count = max(1, min(_MOST_SAMPLES, round(clip.length * _SAMPLES_A_SECOND)))
        times = (clip.length * index / count for index in range(count + 1))
        steps = (math.hypot(*displacement(clip, root, start, end)) for start, end in pairwise(times))
        self._covered = list(accumulate(steps, initial=0.0))

    def share(self, previous: float, time: float, start: float, end: float) -> float:
        """How much of the correction that is still owed falls to this step, in the window from `start` to `end`."""
        if time >= end - SLACK:
            return 1.0
        previous = max(previous, start)
        if time <= previous:
            return 0.0
        ahead = self._distance(end) - self._distance(previous)
        if ahead > _STILL:
            return (self._distance(time) - self._distance(previous)) / ahead
        return (time - previous) / (end - previous)

    def _distance(self, time: float) -> float:
        steps = len(self._covered) - 1
        position = time / self._length * steps
        index = min(steps - 1, int(position))
        return self._covered[index] + (self._covered[index + 1] - self._covered[index]) * (position - index)
