"""Aria's values and their conversions. A number is always a float."""

import math
import re
from collections.abc import Hashable, Mapping
from itertools import repeat
from typing import Any, TypeAlias

from chronos_cli.aria.errors import AriaStopError
from chronos_cli.base.message import msg

MAX_SIZE = 1024 * 1024
ITEM_SIZE = 8
MAX_NESTING = 100


class Opaque:
    """A value that never changes and that a script cannot look into: a function, a range or a host's object."""

    __slots__ = ("identity", "name")
    type_name = "object"

    def __init__(self, name: str, identity: Hashable = None) -> None:
        self.name = name
        self.identity = identity

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (other.name, other.identity) == (self.name, self.identity)

    def __hash__(self) -> int:
        return hash((self.name, self.identity))


Value: TypeAlias = bool | float | str | list["Value"] | dict["Value", "Value"] | Opaque | None

_JAVA_DOUBLE = r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[dDfF]?[\x00- ]*|([+-](?:Infinity|NaN))"
_TYPE_NAMES = {type(None): "none", bool: "boolean", float: "number", str: "string", list: "list", dict: "map"}
_OWN_TYPES = (float, Opaque, bool, str)


def type_name(value: Value) -> str:
    return value.type_name if isinstance(value, Opaque) else _TYPE_NAMES[type(value)]


def truthy(value: Value) -> bool:
    if value is True or value is False:
        return value
    if isinstance(value, float):
        return value > 0
    if isinstance(value, str):
        return value == "true"
    return not isinstance(value, Opaque) and bool(value)


def numeric(text: str) -> float | None:
    """The number that a string stands for, if it is a numeric one."""
    if len(text) > 30 or text[:1] not in "0123456789+-.":
        return None
    match = re.fullmatch(_JAVA_DOUBLE, text)
    return float(match[1] or match[2]) if match else None


def to_number(value: Value) -> float:
    if isinstance(value, float):
        return value
    if isinstance(value, str):
        return numeric(value) or 0.0
    if isinstance(value, (list, dict)):
        return float(len(value))
    return 1.0 if value is True else 0.0


def to_int(value: Value) -> int:
    """As Java casts to `int`."""
    number = to_number(value)
    return 0 if math.isnan(number) else int(max(-(2.0**31), min(2.0**31 - 1, number)))


def to_text(value: Value, *, short: bool = False) -> str:
    """`short` gives the older release's forms, `3` and `none`, by which lists and maps are searched."""
    if isinstance(value, str):
        return value
    if isinstance(value, (list, dict)):
        weigh(value)
    return _text(value, short, ())


def _text(value: Value, short: bool, within: tuple[int, ...]) -> str:
    if isinstance(value, float):
        return str(int(value)) if short and value.is_integer() and abs(value) < 2**63 else _java_double(value)
    if isinstance(value, (list, dict)):
        if id(value) in within:
            return "..."
        within = (*within, id(value))
        if isinstance(value, list):
            return "[" + ", ".join([_text(item, short, within) for item in value]) + "]"
        pairs = [f"{_text(key, short, within)}={_text(item, short, within)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None:
        return "none" if short else ""
    return value if isinstance(value, str) else value.name


def _java_double(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    digits = repr(abs(number)).partition("e")[0].replace(".", "").strip("0")
    exponent = int(f"{number:.{len(digits) - 1}e}".partition("e")[2])
    return f"{'-' if number < 0 else ''}{digits[0]}.{digits[1:] or '0'}E{exponent}"


def to_key(value: Value) -> Value:
    """What a map files this under. Python would take `true` for 1, and cannot hash a list."""
    if isinstance(value, (bool, list, dict)) or value != value:
        return to_text(value)
    return value


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise AriaStopError(msg("the script was stopped because a value grew past 1 MB"))


def weigh(value: Value) -> int:
    """Its size when written out in full. Raises for a value too big or too deep, so that other walks are safe."""
    if type(value) is not list:
        return _weigh(value, 0, set())
    # Most lists are the few numbers or entities of a call.
    size = ITEM_SIZE * len(value)
    for item in value:
        if type(item) is not float:
            if not isinstance(item, Opaque):
                return _weigh(value, 0, set())
            size += len(item.name)
    check_size(size)
    return size


def _weigh(value: Value, size: int, within: set[int]) -> int:
    if isinstance(value, str):
        size += len(value)
    elif isinstance(value, Opaque):
        size += len(value.name)
    elif isinstance(value, (list, dict)) and id(value) not in within:
        if len(within) >= MAX_NESTING:
            raise AriaStopError(
                msg("the script was stopped because a value is nested more than {limit} levels deep", limit=MAX_NESTING)
            )
        within.add(id(value))
        size += ITEM_SIZE * len(value)
        for item in value if isinstance(value, list) else (*value, *value.values()):
            if type(item) is not float:
                size = _weigh(item, size, within)
        within.remove(id(value))
    check_size(size)
    return size


def to_json(value: Value) -> Any:
    """Plain JSON data. NaN, the infinities, host objects and a list inside itself become text."""
    weigh(value)
    return _json(value, ())


def arguments_to_json(arguments: list[Value]) -> list[Any]:
    """`to_json`, for a call's list that has just been weighed."""
    return [item.name if isinstance(item, Opaque) else _json(item, ()) for item in arguments]


def _json(value: Value, within: tuple[int, ...]) -> Any:
    if isinstance(value, float):
        if value.is_integer():
            return int(value) if -(2.0**63) < value < 2.0**63 else value
        return value if math.isfinite(value) else _java_double(value)
    if isinstance(value, (list, dict)):
        if id(value) in within:
            return "..."
        within = (*within, id(value))
        if isinstance(value, list):
            return list(map(_json, value, repeat(within)))
        return {to_text(key, short=True): _json(item, within) for key, item in value.items()}
    return value.name if isinstance(value, Opaque) else value


def from_json(data: object) -> Value:
    if data is None or isinstance(data, _OWN_TYPES):
        return data
    if isinstance(data, int):
        return float(data) if data.bit_length() < 1024 else math.inf if data > 0 else -math.inf
    if isinstance(data, (list, tuple)):
        return list(map(from_json, data))
    if isinstance(data, Mapping):
        return {to_key(from_json(key)): from_json(item) for key, item in data.items()}
    return str(data)


def freeze(value: Value | dict[str, Value]) -> Hashable:
    """Equal for values that no script can tell apart: types, order and shared lists all count."""
    if not isinstance(value, (list, dict)):
        return _freeze_scalar(value)
    flat: list[Hashable] = []
    seen: dict[int, int] = {}
    pending: list[Any] = [value]
    while pending:
        item = pending.pop()
        if not isinstance(item, (list, dict)):
            flat.append(_freeze_scalar(item))
        elif id(item) in seen:
            flat.append(("again", seen[id(item)]))
        else:
            seen[id(item)] = len(seen)
            flat.append((type(item).__name__, len(item)))
            pending += item if isinstance(item, list) else (*item, *item.values())
    return tuple(flat)


def _freeze_scalar(value: Hashable) -> Hashable:
    return (str(value),) if isinstance(value, bool) or value != value else value


def clone(value: Any, copies: dict[int, Any]) -> Any:
    """A deep copy. What was shared stays shared among all calls that are given the same `copies`."""
    if id(value) not in copies:
        copy = copies[id(value)] = value.copy()
        for key, item in enumerate(value) if type(value) is list else value.items():
            if type(item) is list or type(item) is dict:
                copy[key] = clone(item, copies)
    return copies[id(value)]
