"""Numbers as results show them."""

from functools import lru_cache


@lru_cache(maxsize=4096)
def rounded(number: float) -> float:
    """A number as frames show it: four decimals at most, and whole numbers without a fraction.

    Rounding is slow, and a run shows the same weights and times again and again.
    """
    number = round(number, 4)
    return int(number) if number % 1 == 0 else number
