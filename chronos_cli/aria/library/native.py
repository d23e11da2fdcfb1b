"""A function of the standard library: its signature and its behaviour in one entry."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.runtime.machine import Function, Machine
from chronos_cli.aria.signature import Signature, signature
from chronos_cli.aria.values import Value, to_int, to_number, truthy, type_name
from chronos_cli.base.message import msg


class Native(NamedTuple):
    """`behaviour` takes the machine, then the receiver if it is a method, then the arguments as their types say.

    A missing argument is none and a surplus one is dropped, but an optional one that is missing is not passed.
    """

    params: str
    behaviour: Callable[..., Any]

    @property
    def signature(self) -> Signature:
        return signature(self.params)

    def call(self, machine: Machine, args: list[Value], *receiver: Value) -> Value:
        _, types, least, most = signature(self.params)
        given = args if most is None else convert(machine, types, (args + [None] * (least - len(args)))[:most])
        result: Value | int = self.behaviour(machine, *receiver, *given)
        if isinstance(result, str):
            machine.reserve_text(len(result))
        return result if isinstance(result, bool) or not isinstance(result, int) else float(result)


def convert(machine: Machine, types: tuple[str, ...], args: list[Value]) -> list[Any]:
    """`args` itself if they all have their types already, as they mostly do."""
    if len(args) <= len(types):
        for at, value in enumerate(args):
            if types[at] != "any" and not (types[at] == "number" and type(value) is float):
                break
        else:
            return args
    return [_convert(machine, kind, value) for kind, value in zip(types, args, strict=False)]


def _convert(machine: Machine, kind: str, value: Value) -> object:
    if kind == "number":
        return to_number(value)
    if kind == "int":
        return to_int(value)
    if kind == "string":
        return machine.text(value)
    if kind == "boolean":
        return truthy(value)
    if kind == "list":
        return machine.items(value)
    if kind == "map":
        return value if isinstance(value, dict) else {}
    if kind == "function" and not isinstance(value, Function):
        raise AriaRuntimeError(msg("a function is needed here, not a value of type {type}", type=type_name(value)))
    return value


def pure(params: str, function: Callable[..., Any]) -> Native:
    """For a behaviour that has no use for the machine."""
    return Native(params, lambda _, *args: function(*args))


def check_bounds(start: int, end: int, length: int) -> None:
    if not 0 <= start <= end <= length:
        raise AriaRuntimeError(
            msg("positions {start} to {end} do not fit a length of {length}", start=start, end=end, length=length)
        )
