"""Drops the keys of one channel that its other keys can stand in for."""

import math

import numpy as np

from chronos_cli.anim.editing.draft import Keys
from chronos_cli.anim.editing.sampling import Channel
from chronos_cli.anim.pose.skeleton import Array


class Thinner:
    """`values` are those that the channel should have at `times`. A limit is a distance in the channel's own units."""

    def __init__(self, channel: Channel, times: Array, values: Array) -> None:
        self.channel = channel
        self.times = times
        self.values = values

    def error(self, keys: Keys) -> float:
        return float(np.linalg.norm(self.channel.values(keys, self.times) - self.values, axis=-1).max())

    def thinned(self, keys: Keys, limit: float) -> Keys:
        """From each kept key it leaps as far as the limit allows. The first and the last are kept."""
        pinned, straight = self._pinned(keys), self.channel.is_straight(keys)
        kept = [0]
        for stop in sorted(pinned - {0}):
            while kept[-1] < stop:
                good, bad, stride = kept[-1] + 1, stop + 1, 1
                while good + 1 < bad:
                    trial = min(good + stride, stop) if bad > stop else (good + bad) // 2
                    if (self._line_fits if straight else self._curve_fits)(keys, kept, trial, limit):
                        good, stride = trial, stride * 2
                    else:
                        bad = trial
                kept.append(good)
        return tuple(keys[index] for index in kept)

    def _pinned(self, keys: Keys) -> set[int]:
        """In the game, Molang may give other values than here, so the keys that shape its curve stay too."""
        last, smooth = len(keys) - 1, any(key.interpolation == "catmullrom" or key.is_eased for key in keys)
        reach = 2 if smooth else 1
        pinned = {0, last, *((1, last - 1) if smooth and self.channel.loops else ())}
        for index, key in enumerate(keys):
            if key.has_molang:
                pinned.update(range(index - reach, index + reach + 1))
        return {index for index in pinned if 0 <= index <= last}

    def _between(self, start: float, end: float) -> slice:
        return slice(self.times.searchsorted(start), self.times.searchsorted(end, "right"))

    def _line_fits(self, keys: Keys, kept: list[int], trial: int, limit: float) -> bool:
        start, end = keys[kept[-1]], keys[trial]
        span, first = self._between(start.time, end.time), np.array(start.post)
        progress = (self.times[span, None] - start.time) / (end.time - start.time)
        off = first + progress * (np.array(end.pre) - first) - self.values[span]
        return bool((off * off).sum(axis=1).max(initial=0) <= limit * limit)

    def _curve_fits(self, keys: Keys, kept: list[int], trial: int, limit: float) -> bool:
        """A Catmull-Rom key shapes two gaps on each side, and in a loop the ends shape each other."""
        last = len(keys) - 1
        near = {*kept[:2], *kept[-3:], *range(trial, min(trial + 2, last) + 1), max(trial, last - 1), last}
        curve = self.channel.curve(keys[index] for index in sorted(near))
        span = self._between(keys[kept[-2:][0]].time, keys[min(trial + 1, last)].time)
        pairs = list(zip(self.times[span].tolist(), self.values[span].tolist(), strict=True))
        # A few spread-out times first, since most trials fail.
        return all(
            math.dist(curve.at(self.channel.context(time)), value) <= limit for time, value in (*pairs[3::7], *pairs)
        )
