"""From a quantity to a place in a chart."""

import math
from typing import NamedTuple

from chronos_cli.report.balance.words import number


class Scale(NamedTuple):
    """`low` is drawn at `start` and `high` at `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + share * (self.end - self.start), 1)

    def marks(self, most: int = 5) -> list[tuple[float, str]]:
        """The place and text of each round value in the range."""
        step = round_step(self.high - self.low, most)
        counts = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [(self(count * step), number(count * step)) for count in counts]

    def widened(self, most: int = 4) -> "Scale":
        """To round values at both ends."""
        step = round_step(self.high - self.low, most)
        low = math.floor(self.low / step + 1e-9) * step
        return self._replace(low=low, high=max(math.ceil(self.high / step - 1e-9) * step, low + step))


def round_step(span: float, most: int) -> float:
    """The least of 1, 2 or 5 times a power of ten that cuts the span into `most` parts or fewer. At least 0.01."""
    least = max(span / most, 0.01) if span > 0 else 1
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
