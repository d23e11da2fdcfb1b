"""Records by name, remembering what could not be read, so that one mistake gives one diagnostic."""

from typing import TypeVar

Record = TypeVar("Record")


class Registry(dict[str, Record]):
    """`unreadable` names exist but have no record. Unless `complete`, there may be names that nobody knows.

    `empty` are those of the unreadable names whose file holds nothing, so that no reference to them can work.
    """

    __slots__ = ("complete", "empty", "unreadable")

    def __init__(self, complete: bool = True) -> None:
        self.complete = complete
        self.unreadable: set[str] = set()
        self.empty: set[str] = set()

    def lacks(self, name: str) -> bool:
        """Whether a reference to this name is surely wrong."""
        return name not in self and (name in self.empty or (self.complete and name not in self.unreadable))

    @property
    def whole(self) -> bool:
        """Whether everything that was written has a record."""
        return self.complete and not self.unreadable

    @property
    def hides_nothing(self) -> bool:
        """Whether every file that has no record is merely empty, and so defines no id."""
        return self.complete and self.unreadable <= self.empty
