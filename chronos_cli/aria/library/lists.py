"""The methods of a list. Searches compare text forms."""

from collections.abc import Iterable, Iterator

from chronos_cli.aria.library.native import Native, check_bounds, pure
from chronos_cli.aria.runtime.machine import ITEMS_PER_STEP, Machine
from chronos_cli.aria.values import Value, to_int, to_number, truthy

Items = list[Value]


def forms(machine: Machine, items: Iterable[Value]) -> list[str]:
    texts = [machine.text(item, short=True) for item in items]
    machine.spend(len(texts) // ITEMS_PER_STEP)
    return texts


def _positions(machine: Machine, items: Items, wanted: Value) -> list[int]:
    form = machine.text(wanted, short=True)
    return [at for at, text in enumerate(forms(machine, items)) if text == form]


def _set(machine: Machine, items: Items, index: int, value: Value) -> None:
    machine.reserve_items(len(items), 0)
    if 0 <= index < len(items):
        items[index] = value


def _add(machine: Machine, items: Items, *args: Value) -> None:
    index = to_int(args[0]) if len(args) > 1 else len(items)
    check_bounds(index, index, len(items))
    machine.reserve_items(len(items), 1)
    items.insert(index, args[-1])


def _add_all(machine: Machine, items: Items, others: Items) -> None:
    machine.reserve_items(len(items), len(others))
    items += others


def _remove(machine: Machine, items: Items, value: Value) -> Value:
    found = _positions(machine, items, value)
    return items.pop(found[0]) if found else None


def _keep(machine: Machine, items: Items, others: Items, shared: bool) -> None:
    named = set(forms(machine, others))
    items[:] = [item for item, form in zip(items, forms(machine, items), strict=True) if (form in named) is shared]


def _sub_list(machine: Machine, items: Items, start: int, end: int | None = None) -> Items:
    check_bounds(start, len(items) if end is None else end, len(items))
    return _copy(machine, items[start:end])


def _copy(machine: Machine, items: Items) -> Items:
    machine.reserve_items(0, len(items))
    return items.copy()


def _sort(machine: Machine, items: Items, function: Value = None) -> None:
    keyed = [(to_number(machine.call(function, [item]) if function else item), item) for item in _copy(machine, items)]
    items[:] = [item for _, item in sorted(keyed, key=lambda pair: pair[0])]


def _reverse(machine: Machine, items: Items) -> None:
    items[:] = _copy(machine, items)[::-1]


def _join(machine: Machine, items: Items, separator: str = ",") -> str:
    return machine.join(_copy(machine, items), separator)


def _results(machine: Machine, items: Items, function: Value) -> Iterator[tuple[int, Value, Value]]:
    for at, item in enumerate(_copy(machine, items)):
        yield at, item, machine.call(function, [item, float(at)])


def _passing(machine: Machine, items: Items, function: Value) -> Iterator[tuple[int, Value]]:
    return ((at, item) for at, item, result in _results(machine, items, function) if truthy(result))


def _for_each(machine: Machine, items: Items, function: Value) -> None:
    for _ in _results(machine, items, function):
        pass


def _flat_map(machine: Machine, items: Items, function: Value) -> Items:
    flat: Items = []
    for _, _, result in _results(machine, items, function):
        _add_all(machine, flat, machine.items(result))
    return flat


def _reduce(machine: Machine, items: Items, function: Value, *start: Value) -> Value:
    total, *rest = [*start, *_copy(machine, items)] or [None]
    for item in rest:
        total = machine.call(function, [total, item])
    return total


METHODS = {
    "size": pure("", len),
    "length": pure("", len),
    "isEmpty": pure("", lambda items: not items),
    "get": pure("index:int", lambda items, index: items[index] if 0 <= index < len(items) else None),
    "set": Native("index:int, value", _set),
    "add": Native("first, second?", _add),
    "addAll": Native("others:list", _add_all),
    "remove": Native("value", _remove),
    "removeIndex": pure("index:int", lambda items, index: items.pop(index) if 0 <= index < len(items) else None),
    "removeAll": Native("others:list", lambda machine, items, others: _keep(machine, items, others, shared=False)),
    "retainAll": Native("others:list", lambda machine, items, others: _keep(machine, items, others, shared=True)),
    "clear": pure("", list.clear),
    "contains": Native("value", lambda *args: bool(_positions(*args))),
    "containsAll": Native(
        "others:list", lambda machine, items, others: set(forms(machine, others)) <= set(forms(machine, items))
    ),
    "indexOf": Native("value", lambda *args: min(_positions(*args), default=-1)),
    "lastIndexOf": Native("value", lambda *args: max(_positions(*args), default=-1)),
    "subList": Native("start:int, end?:int", _sub_list),
    "sort": Native("", _sort),
    "sortBy": Native("fn:function", _sort),
    "reverse": Native("", _reverse),
    "join": Native("separator?:string", _join),
    "map": Native("fn:function", lambda *args: [result for _, _, result in _results(*args)]),
    "filter": Native("fn:function", lambda *args: [item for _, item in _passing(*args)]),
    "forEach": Native("fn:function", _for_each),
    "reduce": Native("fn:function, start?", _reduce),
    "find": Native("fn:function", lambda *args: next(_passing(*args), (-1, None))[1]),
    "findIndex": Native("fn:function", lambda *args: next(_passing(*args), (-1, None))[0]),
    "every": Native("fn:function", lambda *args: all(truthy(result) for _, _, result in _results(*args))),
    "some": Native("fn:function", lambda *args: any(_passing(*args))),
    "flatMap": Native("fn:function", _flat_map),
}
