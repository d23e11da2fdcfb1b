"""Copies of declared state. A search makes millions, so each class gets a function written for its fields."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, ForwardRef, Literal, Protocol, TypeVar, Union, get_args, get_origin

from chronos_cli.aria.scope import Scope
from chronos_cli.base.record import Record, declared_fields
from chronos_cli.sim.state.fields import Mark, unmarked

T = TypeVar("T")

_KEPT = (Mark.FIXED, Mark.SHARED, Mark.CACHE)


def stateful(part: type[T]) -> type[T]:
    """Gives a class a slot for each annotation and no other, so that it can hold nothing undeclared."""
    slotted: Any = dataclass(part, slots=True, init=False, repr=False, eq=False, match_args=False)
    slotted.copy_within = _first_copy
    return slotted  # type: ignore[no-any-return]


def is_stateful(part: type) -> bool:
    return hasattr(part, "copy_within")


def copy_of(part: T) -> T:
    """An independent copy of a part and of all that it points to."""
    return part.copy_within({})  # type: ignore[attr-defined, no-any-return]


def _first_copy(part: Any, copies: dict[Any, Any]) -> Any:
    type(part).copy_within = _copier(type(part))
    return part.copy_within(copies)


def _copier(part: type) -> Callable[..., Any]:
    lines = ["def copy_within(self, copies):", "twin = copies[self] = new(part)"]
    for field, hint in declared_fields(part).items():
        lines.append(f"twin.{field} = {_copying(hint, f'self.{field}')}")
    names: dict[str, Any] = {"new": object.__new__, "part": part}
    exec("\n    ".join([*lines, "return twin"]), names)
    copier: Callable[..., Any] = names["copy_within"]
    return copier


def _never_changes(kind: type) -> bool:
    return kind in (Mapping, Sequence) or issubclass(kind, (int, float, str, NoneType, tuple, frozenset, Record))


def _copying(hint: Any, value: str) -> str:
    """The Python that copies `value`, which is just `value` where nothing in it can change."""
    hint, marks = unmarked(hint)
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if any(mark in _KEPT for mark in marks) or kind is Literal or kind is Ellipsis or isinstance(kind, TypeVar):
        return value
    if Mark.SCRATCH in marks:
        return "{}"
    if kind in (Union, UnionType):
        # Members that are copied in different ways are refused here.
        (way,) = {_copying(member, value) for member in inner if member is not NoneType}
        return way if way == value or NoneType not in inner else f"(None if {value} is None else {way})"
    if isinstance(kind, str | ForwardRef) or is_stateful(kind) or Protocol in kind.__mro__:
        return f"(copies.get({value}) or {value}.copy_within(copies))"
    if kind is Scope:
        return f"{value}.copy(copies)"
    if kind in (dict, list, set, deque):
        item = _copying(inner[-1], "item")
        if item == "item":
            return f"{value}.copy()"
        if kind is dict:
            return f"{{key: {item} for key, item in {value}.items()}}"
        if kind is list:
            return f"[{item} for item in {value}]"
    elif _never_changes(kind) and all(_copying(each, "item") == "item" for each in inner):
        return value
    raise TypeError(f"{value}: nothing says how to copy {hint}; make it stateful, or mark the field")
