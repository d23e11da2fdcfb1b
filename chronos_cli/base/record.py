"""Record declarations that can be read without the cost of building their classes."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform, get_origin

Result = TypeVar("Result")


@dataclass_transform()
class Record:
    """A dataclass that is made when its first instance is. `validate` reads dozens of these and needs few."""

    _kw_only: ClassVar[bool]

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        cls._kw_only = kw_only
        cls.__init__ = _first_init  # type: ignore[method-assign]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


def per_class(work_out: Callable[[type], Result]) -> Callable[[type], Result]:
    """`cache`, for a function of a class: mypy doubts that a class can be hashed."""
    return cache(work_out)


@per_class
def declared_fields(record: type) -> dict[str, Any]:
    """Each field's annotation, those of base classes first."""
    annotations = {
        name: hint for each in reversed(record.__mro__) for name, hint in getattr(each, "__annotations__", {}).items()
    }
    return {name: hint for name, hint in annotations.items() if get_origin(hint) is not ClassVar}


def _first_init(self: Any, *args: object, **kwargs: object) -> None:
    from dataclasses import dataclass

    record: Any = type(self)
    for each in reversed(record.__mro__):
        if vars(each).get("__init__") is _first_init:
            del each.__init__
            dataclass(each, eq=False, repr=False, match_args=False, kw_only=each._kw_only)
    record.__init__(self, *args, **kwargs)
