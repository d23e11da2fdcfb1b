"""Keys of declared state, by which a search knows a moment that it has seen."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from types import CodeType
from typing import Any

from chronos_cli.aria.scope import Scope
from chronos_cli.aria.values import freeze
from chronos_cli.base.record import Record, declared_fields
from chronos_cli.sim.state.copying import is_stateful
from chronos_cli.sim.state.fields import KeyedAs, KeyedWhen, Mark, View, unmarked

# For a class and one of its fields, what to keep of it instead. None keeps nothing.
Views = Mapping[tuple[type, str], View | None]
Keyer = Callable[[Any], Hashable]

_LEFT_OUT = (Mark.FIXED, Mark.CACHE, Mark.SCRATCH, Mark.COSMETIC, Mark.BORROWED)
_MARKED = {
    Mark.SHARED: "id({})",
    Mark.DEADLINE: "max(0, {} - keys.now)",
    Mark.SINCE: "keys.now - {}",
    Mark.SERIAL: "keys.serial({})",
}
_SCALARS = (int, float, bool, str, str | None, frozenset[str])


class Keys:
    """With no `views` a key is exact: two worlds from one start that have one key play alike from then on.

    That holds unless a script reads the clock or an instance id. `views` narrow the key, field by field, so a field
    that they do not name is always in it.
    """

    def __init__(self, views: Mapping[tuple[type, str], View | None] = {}) -> None:
        if unknown := [(part, field) for part, field in views if field not in declared_fields(part)]:
            raise TypeError(f"no such fields: {unknown}")
        self.now = 0
        self._views = views
        self._serials: dict[int, int] = {}
        self._keyers = _Keyers(self._keyer)

    def of(self, part: object, now: int) -> Hashable:
        self.now, self._serials = now, {}
        return self._of(part)

    def serial(self, number: int | None) -> int | None:
        return None if number is None else self._serials.setdefault(number, len(self._serials))

    def _of(self, value: object) -> Hashable:
        return self._keyers[type(value)](value)

    def _keyer(self, kind: type) -> Keyer:
        if kind is Scope:
            return _scope_key
        if "source" in declared_fields(kind):
            # Whatever was read from a file is one of the pack's records.
            return id
        if is_stateful(kind) or issubclass(kind, Record) or hasattr(kind, "_fields"):
            return self._declared_keyer(kind)
        if issubclass(kind, Mapping):
            return lambda mapping: tuple([(key, self._of(value)) for key, value in mapping.items()])
        if issubclass(kind, list | tuple | deque):
            return lambda items: tuple(map(self._of, items))
        return frozenset if kind is set else lambda value: value

    def _declared_keyer(self, kind: type) -> Keyer:
        names: dict[str, Any] = {"keys": self, "keyers": self._keyers, "kind": kind}
        parts = [self._keying(kind, field, hint, names) for field, hint in declared_fields(kind).items()]
        keyer: Keyer = eval(_compiled(f"lambda self: (kind, {', '.join(filter(None, parts))})"), names)
        return keyer

    def _keying(self, kind: type, field: str, hint: Any, names: dict[str, Any]) -> str | None:
        """The Python that keys one field. What it calls is added to `names`."""
        hint, marks = unmarked(hint)
        value = f"self.{field}"
        view = self._views.get((kind, field), next((mark.view for mark in marks if isinstance(mark, KeyedAs)), None))
        if view:
            names[f"view_{field}"] = view
            return f"view_{field}(self, keys.now)"
        if (kind, field) in self._views or any(mark in _LEFT_OUT for mark in marks):
            return None
        plain = value if hint in _SCALARS else f"keyers[type({value})]({value})"
        keying = next((_MARKED[mark].format(value) for mark in marks if mark in _MARKED), plain)
        for mark in marks:
            if isinstance(mark, KeyedWhen):
                names[f"matters_{field}"] = mark.matters
                keying = f"({keying} if matters_{field}(self) else None)"
        return keying


class _Keyers(dict[type, Keyer]):
    def __init__(self, make: Callable[[type], Keyer]) -> None:
        self._make = make

    def __missing__(self, kind: type) -> Keyer:
        self[kind] = self._make(kind)
        return self[kind]


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<key>", "eval")


def _scope_key(scope: Scope) -> Hashable:
    stores: Any = [scope.variables, *scope.engine.stores.values()]
    return freeze(stores), scope.engine.random_state
