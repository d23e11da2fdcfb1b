"""Every name of the standard library. The bigger parts are imported when a script first names them."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.library.native import Native, pure
from chronos_cli.aria.number_range import NumberRange
from chronos_cli.aria.runtime.host_object import HostObject
from chronos_cli.aria.runtime.machine import Machine, never_run
from chronos_cli.aria.values import Value, to_number, truthy, type_name
from chronos_cli.base.message import msg


@cache
def _load(module: str, table: str) -> Mapping[str, Native]:
    functions: Mapping[str, Native] = getattr(import_module(f"chronos_cli.aria.library.{module}"), table)
    return functions


def _printing(name: str) -> Native:
    def behaviour(machine: Machine, *values: Value) -> None:
        machine.visit(list(values))
        machine.host.effect(name, list(values))

    return Native("...values", behaviour)


def _refused(construct: str, params: str) -> Native:
    def behaviour(*_: object) -> None:
        raise never_run(construct)

    return Native(params, behaviour)


def _unmodelled(name: str, params: str) -> Native:
    return Native(params, lambda machine, *_: machine.host.not_modelled(name))


def _is(name: str) -> Native:
    return pure("value", lambda value: type_name(value) == name)


def _uuid(machine: Machine, text: str | None = None) -> Value:
    return _load("encodings", "CRYPTO")["uuid"].call(machine, []) if text is None else text


GLOBALS = {
    "print": _printing("print"),
    "println": _printing("println"),
    "Range": pure("start:number, end:number, step?:number", NumberRange),
    "UUID": Native("text?:string", _uuid),
    "use": _refused("use", "className"),
}

_NEVER_RUN: dict[str, dict[str, str]] = {
    "scheduler": {"delay": "millis, fn", "interval": "millis, fn", "cancel": "taskId", "cancelAll": ""},
    "fs": {
        **dict.fromkeys(("read", "exists", "list", "readLines", "info", "mkdir", "delete"), "path"),
        **dict.fromkeys(("write", "append"), "path, content"),
        "copy": "src, dst",
    },
    "net": {
        **dict.fromkeys(("get", "delete"), "url, headers?"),
        **dict.fromkeys(("post", "put"), "url, body, headers?"),
        "request": "options",
        "asyncGet": "url, headers?, callback",
        "asyncPost": "url, body, headers?, callback",
    },
    "Java": {},
}
_EVENTS = {"on": "eventName, handler", "emit": "eventName, ...values", "off": "eventName"}

_TABLES: dict[str, Mapping[str, Native] | tuple[str, str]] = {
    "math": ("numbers", "MATH"),
    "regex": ("patterns", "REGEX"),
    "datetime": ("dates", "DATETIME"),
    **{name: ("encodings", name.upper()) for name in ("crypto", "json", "serial", "template")},
    "type": {
        "typeof": pure("value", type_name),
        "toString": Native("value", Machine.text),
        "toBoolean": pure("value", truthy),
        "toNumber": pure("value", to_number),
        **{f"is{name.capitalize()}": _is(name) for name in ("none", "number", "string", "list", "map", "function")},
    },
    "console": {name: _printing(name) for name in ("log", "error", "warn")},
    "event": {name: _unmodelled(f"event.{name}", params) for name, params in _EVENTS.items()},
    "Promise": {},
    **{space: {name: _refused(space, params) for name, params in rows.items()} for space, rows in _NEVER_RUN.items()},
}


class Namespace(HostObject):
    __slots__ = ()

    @property
    def functions(self) -> Mapping[str, Native]:
        """Empty where the functions are not known."""
        table = _TABLES[self.name]
        return _load(*table) if isinstance(table, tuple) else table

    def call(self, machine: Machine, method: str, args: list[Value]) -> Value:
        if self.name in _NEVER_RUN:
            raise never_run(self.name)
        functions, name = self.functions, f"{self.name}.{method}"
        if method in functions:
            return functions[method].call(machine, args)
        if not functions:
            machine.host.not_modelled(name)
        elif not machine.host.call_declared(name, args):
            raise AriaRuntimeError(msg('there is no function "{name}"', name=name))
        return None

    def is_query(self, method: str) -> bool:
        return method in ("random", "now", "timestamp")


NAMESPACES = {spelling: Namespace(name) for name in _TABLES for spelling in (name, name.capitalize())}
NAMESPACES |= {"DateTime": NAMESPACES["datetime"], "JSON": NAMESPACES["json"]}

_METHOD_MODULES: dict[type, str] = {float: "numbers", str: "strings", list: "lists", dict: "maps"}


def methods_of(value: Value) -> Mapping[str, Native]:
    module = _METHOD_MODULES.get(type(value))
    return _load(module, "METHODS") if module else {}
