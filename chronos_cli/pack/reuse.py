"""Keeps what one load made, for the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Made = TypeVar("Made")


class Reuse:
    """Holds one result for each function and key, so memory does not grow with the number of loads."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}
        self._asked: set[Hashable] = set()

    def call(self, key: Hashable, make: Callable[..., Made], *arguments: Any) -> Made:
        """`make(*arguments)`: the same object as last time, if the arguments are equal to last time's."""
        slot = (make, key)
        self._asked.add(slot)
        if slot not in self._kept or self._kept[slot][0] != arguments:
            self._kept[slot] = (arguments, make(*arguments))
        made: Made = self._kept[slot][1]
        return made

    def forget_unused(self) -> None:
        """Drops whatever was not asked for since this was last called."""
        self._kept = {slot: kept for slot, kept in self._kept.items() if slot in self._asked}
        self._asked = set()
