"""How sure a share of wins is."""

import math

# 95% of a normal distribution lies within this many standard deviations.
_Z = 1.959964


def wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval. With no trials, anything is possible."""
    if not trials:
        return 0, 1
    middle = (wins + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(wins * (trials - wins) / trials + _Z**2 / 4) / (trials + _Z**2)
    return (middle - half if wins else 0), (middle + half if wins < trials else 1)
