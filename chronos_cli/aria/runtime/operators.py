"""What each operator does with each kind of value."""

import math
import operator
from collections.abc import Callable

from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.number_range import NumberRange
from chronos_cli.aria.runtime.machine import ITEMS_PER_STEP, Machine
from chronos_cli.aria.values import MAX_NESTING, Value, numeric, to_int, to_number, to_text, truthy, type_name
from chronos_cli.base.message import msg

Operator = Callable[[Machine, Value, Value], Value]


def _mismatch(symbol: str, left: Value, right: Value) -> AriaRuntimeError:
    return AriaRuntimeError(
        msg(
            '"{symbol}" cannot be used between a value of type {left} and one of type {right}',
            symbol=symbol,
            left=type_name(left),
            right=type_name(right),
        )
    )


def _is_word(value: Value) -> bool:
    return isinstance(value, str) and numeric(value) is None


def add(machine: Machine, left: Value, right: Value) -> Value:
    if isinstance(left, float):
        if isinstance(right, float):
            return left + right
        if isinstance(right, (list, dict)):
            raise _mismatch("+", left, right)
        adds = not _is_word(right)
    elif left is None:
        return right
    elif isinstance(left, list):
        added = right if isinstance(right, list) else [right]
        machine.reserve_items(len(left), len(added))
        left.extend(added)
        return left
    elif isinstance(left, dict):
        if not isinstance(right, dict):
            raise _mismatch("+", left, right)
        machine.reserve_items(0, len(left) + len(right))
        return left | right
    elif isinstance(left, str):
        adds = not _is_word(left) and isinstance(right, (float, str)) and not _is_word(right)
    else:
        adds = isinstance(right, float)
    return to_number(left) + to_number(right) if adds else machine.join((left, right))


def subtract(machine: Machine, left: Value, right: Value) -> Value:
    if isinstance(left, float) and isinstance(right, float):
        return left - right
    if left is None:
        return None
    if isinstance(left, list):
        return _list_without(machine, left, right)
    if isinstance(left, dict):
        machine.reserve_items(0, len(left))
        machine.visit(right)
        dropped = {machine.key(key) for key in (right if isinstance(right, (list, dict)) else [right])}
        return {key: item for key, item in left.items() if key not in dropped}
    if isinstance(left, float) and isinstance(right, (list, dict)):
        raise _mismatch("-", left, right)
    if isinstance(left, bool) and isinstance(right, float):
        return left + right  # Aria really does give 2 for `true - 1`.
    if _is_word(left) or _is_word(right) or (isinstance(left, bool) and isinstance(right, str)):
        return machine.text(left).replace(machine.text(right), "")
    return to_number(left) - to_number(right)


def _list_without(machine: Machine, items: list[Value], unwanted: Value) -> Value:
    machine.reserve_items(0, len(items))
    if isinstance(unwanted, float):
        index = to_int(unwanted)
        return [item for at, item in enumerate(items) if at != index]
    dropped = unwanted if isinstance(unwanted, list) else [unwanted]
    machine.spend(len(items) * len(dropped) // ITEMS_PER_STEP)
    return [item for item in items if not any(equal(machine, item, other) for other in dropped)]


def equal(machine: Machine, left: Value, right: Value, depth: int = 0) -> bool:
    if left is None or right is None:
        return left is right
    if isinstance(left, (float, bool)) and isinstance(right, (float, bool)):
        return left == right
    if _is_word(left) or _is_word(right):
        return machine.text(left) == machine.text(right)
    if isinstance(left, (float, bool, str)) and isinstance(right, (float, bool, str)):
        return to_number(left) == to_number(right)
    if left is right or depth > MAX_NESTING:  # Only values that hold themselves go this deep.
        return True
    if depth == 0:
        machine.visit(left)
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        pairs = list(zip(left, right, strict=True))
    elif isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        pairs = [(item, right[key]) for key, item in left.items()]
    else:
        return not isinstance(left, (list, dict)) and left == right
    machine.spend(1 + len(pairs) // ITEMS_PER_STEP)
    return all(equal(machine, one, other, depth + 1) for one, other in pairs)


def _contains(machine: Machine, wanted: Value, holder: Value) -> Value:
    if isinstance(holder, dict):
        return find_key(machine, holder, wanted) in holder
    if isinstance(holder, list):
        return isinstance(wanted, float) and 0 <= wanted < len(holder)
    if isinstance(holder, str):
        return machine.text(wanted) in machine.text(holder)
    return _within(machine, wanted, holder)


def _within(_: Machine, number: Value, span: Value) -> Value:
    return isinstance(span, NumberRange) and span.holds(to_number(number))


def find_key(machine: Machine, entries: dict[Value, Value], wanted: Value) -> Value:
    """A key that is not in the map is tried again as text."""
    key = machine.key(wanted)
    if key not in entries:
        for text in (to_text(key, short=True), to_text(key)):
            if text in entries:
                return text
    return key


def _remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


def _on_numbers(apply: Callable[[float, float], Value]) -> Operator:
    return lambda _, left, right: apply(to_number(left), to_number(right))


def _on_bits(apply: Callable[[int, int], int]) -> Operator:
    return lambda _, left, right: float((apply(to_int(left), to_int(right)) + 2**31) % 2**32 - 2**31)


BINARY: dict[str, Operator] = {
    "+": add,
    "-": subtract,
    "*": _on_numbers(operator.mul),
    "/": _on_numbers(lambda left, right: left / right if right else 0.0),
    "%": _on_numbers(_remainder),
    "<": _on_numbers(operator.lt),
    "<=": _on_numbers(operator.le),
    ">": _on_numbers(operator.gt),
    ">=": _on_numbers(operator.ge),
    "..": _on_numbers(NumberRange),
    "==": equal,
    "!=": lambda machine, left, right: not equal(machine, left, right),
    "~~": _within,
    "in": _contains,
    "instanceof": lambda *_: False,  # No class is ever run, so nothing is an instance of one.
    "??": lambda _, left, right: right if left is None else left,
    "&": _on_bits(operator.and_),
    "|": _on_bits(operator.or_),
    "^": _on_bits(operator.xor),
    "<<": _on_bits(lambda left, right: left << (right & 31)),
    ">>": _on_bits(lambda left, right: left >> (right & 31)),
    ">>>": _on_bits(lambda left, right: left % 2**32 >> (right & 31)),
}


def _negate(value: Value) -> Value:
    if isinstance(value, (list, dict)) or _is_word(value):
        raise AriaRuntimeError(msg('"-" needs a number here, not a value of type {type}', type=type_name(value)))
    return -to_number(value)


UNARY: dict[str, Callable[[Value], Value]] = {
    "!": lambda value: not truthy(value),
    "-": _negate,
    "~": lambda value: float(~to_int(value)),
    "await": lambda value: value,
}
