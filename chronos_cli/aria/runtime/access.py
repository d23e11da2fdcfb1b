"""Reaching into a value: members, indexes, methods, and functions called by a bare name."""

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.library.catalogue import GLOBALS, methods_of
from chronos_cli.aria.runtime.machine import Function, Machine
from chronos_cli.aria.runtime.operators import find_key
from chronos_cli.aria.values import Value, to_int
from chronos_cli.base.message import msg


def read_member(holder: Value, name: str) -> Value:
    if isinstance(holder, dict):
        return holder.get(name)
    return float(len(holder)) if name == "length" and isinstance(holder, (str, list)) else None


def read_index(machine: Machine, holder: Value, key: Value) -> Value:
    if isinstance(holder, dict):
        return holder.get(find_key(machine, holder, key))
    if not isinstance(holder, (list, str)):
        return None
    index = to_int(key)
    if 0 <= index < len(holder):
        return holder[index]
    if holder is machine.args:
        return None
    raise AriaRuntimeError(
        msg("there is no position {index}: the length is {length}, counted from 0", index=index, length=len(holder))
    )


def write_index(machine: Machine, holder: Value, key: Value, value: Value) -> None:
    if isinstance(holder, dict):
        machine.reserve_items(len(holder), 1)
        holder[machine.key(key)] = value
    elif isinstance(holder, list):
        index = to_int(key)
        if index < 0:
            raise AriaRuntimeError(msg("a list has no position {index}: positions start at 0", index=index))
        missing = max(0, index + 1 - len(holder))
        machine.reserve_items(len(holder), missing)
        holder += [None] * missing
        holder[index] = value


def call_method(machine: Machine, receiver: Value, name: str, args: list[Value]) -> Value:
    """On one of Aria's own values."""
    own = receiver.get(name) if isinstance(receiver, dict) else None
    method = methods_of(receiver).get(name)
    if method and not isinstance(own, Function):
        return method.call(machine, args, receiver)
    return None if own is None else machine.call(own, args)


def call_name(machine: Machine, name: str, held: Value, args: list[Value]) -> Value:
    """`name(args)`, where `held` is what the bare name holds."""
    if held is None:
        held = machine.scope.variables.get(name)
        if not isinstance(held, Function) and name in GLOBALS:
            return GLOBALS[name].call(machine, args)
    if held is not None:
        return machine.call(held, args)
    if not machine.host.call_declared(name, args):
        machine.host.not_modelled(name)
    return None
