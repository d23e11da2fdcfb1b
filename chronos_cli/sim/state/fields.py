"""The marks that a field of the simulator's state can carry.

A field with no mark is part of play: a copy gets its own, and a key holds it. Its annotation says how to copy it.
A dict, list or set may be changed in place; a `Mapping`, `Sequence` or tuple never is.
"""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

T = TypeVar("T")


class Mark(Enum):
    FIXED = auto()
    SHARED = auto()
    CACHE = auto()
    SCRATCH = auto()
    COSMETIC = auto()
    BORROWED = auto()
    DEADLINE = auto()
    SINCE = auto()
    SERIAL = auto()


# Set at the start, or settled by the other fields. Copies share it, and keys leave it out.
Fixed = Annotated[T, Mark.FIXED]
# One of the pack's records. Copies share it, and a key says which it is.
Shared = Annotated[T, Mark.SHARED]
# Work that is kept for speed. Copies share it, so what is added in place must be right for all. Keys leave it out.
Cache = Annotated[T, Mark.CACHE]
# A dict of work that is right for this copy alone. A copy starts with an empty one.
Scratch = Annotated[T, Mark.SCRATCH]
# It cannot affect play, or only repeats another field. It is copied, and keys leave it out.
Cosmetic = Annotated[T, Mark.COSMETIC]
# A part that another one owns and keys. A copy points to the copy of it.
Borrowed = Annotated[T, Mark.BORROWED]
# A time on the clock, in ms. A key holds how long is left.
Deadline = Annotated[T, Mark.DEADLINE]
# A time on the clock, in ms. A key holds how long ago it was.
Since = Annotated[T, Mark.SINCE]
# A running number. A key holds only which others it equals.
Serial = Annotated[T, Mark.SERIAL]

# From a field's owner and the time, to what a key holds of the field.
View = Callable[[Any, int], Hashable]


class KeyedAs(NamedTuple):
    """Only this much of the field can affect play."""

    view: View


class KeyedWhen(NamedTuple):
    """The field can affect play only while this is true of its owner."""

    matters: Callable[[Any], object]


def unmarked(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """An annotation's type, and its marks."""
    bare, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    return bare, tuple(marks)
