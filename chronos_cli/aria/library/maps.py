"""The methods of a map."""

from chronos_cli.aria.library.lists import forms
from chronos_cli.aria.library.native import Native, pure
from chronos_cli.aria.runtime.machine import Machine
from chronos_cli.aria.runtime.operators import find_key
from chronos_cli.aria.values import Value, truthy

Entries = dict[Value, Value]


def _pairs(machine: Machine, entries: Entries) -> list[tuple[Value, Value]]:
    machine.reserve_items(0, len(entries))
    return list(entries.items())


def _get(machine: Machine, entries: Entries, key: Value, default: Value = None) -> Value:
    return entries.get(find_key(machine, entries, key), default)


def _put_all(machine: Machine, entries: Entries, others: Entries) -> None:
    machine.reserve_items(len(entries), len(others))
    entries |= others


def _put(machine: Machine, entries: Entries, key: Value, value: Value) -> None:
    _put_all(machine, entries, {machine.key(key): value})


def _put_if_absent(machine: Machine, entries: Entries, key: Value, value: Value) -> None:
    if _get(machine, entries, key) is None:
        _put(machine, entries, key, value)


def _filter(machine: Machine, entries: Entries, function: Value) -> Entries:
    return {key: item for key, item in _pairs(machine, entries) if truthy(machine.call(function, [key, item]))}


def _for_each(machine: Machine, entries: Entries, function: Value) -> None:
    for key, item in _pairs(machine, entries):
        machine.call(function, [key, item])


def _map_values(machine: Machine, entries: Entries, function: Value) -> Entries:
    return {key: machine.call(function, [item, key]) for key, item in _pairs(machine, entries)}


METHODS = {
    "size": pure("", len),
    "isEmpty": pure("", lambda entries: not entries),
    "get": Native("key", _get),
    "getOrDefault": Native("key, default", _get),
    "put": Native("key, value", _put),
    "putAll": Native("others:map", _put_all),
    "putIfAbsent": Native("key, value", _put_if_absent),
    "remove": Native("key", lambda machine, entries, key: entries.pop(find_key(machine, entries, key), None)),
    "clear": pure("", dict.clear),
    "containsKey": Native("key", lambda machine, entries, key: find_key(machine, entries, key) in entries),
    "containsValue": Native(
        "value", lambda machine, entries, value: machine.text(value, short=True) in forms(machine, entries.values())
    ),
    "keys": Native("", lambda *args: [key for key, _ in _pairs(*args)]),
    "values": Native("", lambda *args: [item for _, item in _pairs(*args)]),
    "entries": Native("", lambda *args: [list(pair) for pair in _pairs(*args)]),
    "forEach": Native("fn:function", _for_each),
    "filter": Native("fn:function", _filter),
    "mapValues": Native("fn:function", _map_values),
}
