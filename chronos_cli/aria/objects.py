"""The values that are neither data nor changeable: functions, ranges, and what a host provides."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from chronos_cli.aria.values import Opaque, Value, to_text

if TYPE_CHECKING:
    from chronos_cli.aria.runtime.machine import Machine

Code = Callable[["Machine"], Value]

# The key of the `Host` among a run's names. No script can spell it.
HOST = "<host>"


class Function(Opaque):
    """It sees no bare names from outside, so its code is all there is to it."""

    __slots__ = ("code",)
    type_name = "function"

    def __init__(self, source: str, code: Code) -> None:
        super().__init__("function", source)
        self.code = code


class Range(Opaque):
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


class HostObject(Opaque):
    """Something with methods. It may be kept in a variable, so it finds its world through `machine.host`."""

    __slots__ = ()

    def call(self, machine: "Machine", method: str, args: list[Value]) -> Value:
        raise NotImplementedError

    def is_query(self, method: str) -> bool:
        """Whether the answer helps to explain a script's result."""
        return False


class Host(Opaque):
    """Hears what a script does beyond its own values. This one lets it all pass."""

    __slots__ = ()

    def effect(self, function: str, args: list[Value]) -> None:
        """`print` and its kin."""

    def not_modelled(self, function: str) -> None:
        """The script called something whose real answer or effect is unknown."""

    def call_declared(self, function: str, args: list[Value]) -> bool:
        """Call a function that the user has declared, such as `Mana.take`. False if there is none."""
        return False
