"""The value of `1..5`."""

from collections.abc import Iterator

from chronos_cli.aria.values import Opaque, to_text


class NumberRange(Opaque):
    """Both ends are included."""

    __slots__ = ("first", "last", "step")

    def __init__(self, first: float, last: float, step: float = 1.0) -> None:
        super().__init__(f"{to_text(first, short=True)}..{to_text(last, short=True)}", step)
        self.first, self.last, self.step = first, last, step

    def __iter__(self) -> Iterator[float]:
        number = self.first
        while (self.step > 0 and number <= self.last) or (self.step < 0 and number >= self.last):
            yield number
            number += self.step

    def holds(self, number: float) -> bool:
        return self.first <= number <= self.last if self.step >= 0 else self.last <= number <= self.first
