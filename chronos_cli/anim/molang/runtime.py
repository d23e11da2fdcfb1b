"""What compiled Molang is made of: small functions of a `Moment`. None of them can fail."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b

Value = float | str


class Moment:
    """One sampling of one channel. Variables that a value assigns last no longer than this."""

    __slots__ = ("draws", "life_time", "returned", "seed", "time", "unknown", "variables")

    def __init__(self, time: float, life_time: float, unknown: set[str], seed: str) -> None:
        self.time = time
        self.life_time = life_time
        self.unknown = unknown
        self.seed = seed
        self.variables: dict[str, Value] = {}
        self.returned: Value | None = None
        self.draws = 0

    def draw(self) -> float:
        """A number in 0…1 that depends only on the channel, the time and the draws before it."""
        self.draws += 1
        digest = blake2b(f"{self.seed} {self.life_time:.6f} {self.draws}".encode(), digest_size=6).digest()
        return int.from_bytes(digest) / 2**48


Code = Callable[[Moment], Value]

_TIMES: Mapping[str, Code] = {
    "query.anim_time": lambda moment: moment.time,
    "query.life_time": lambda moment: moment.life_time,
}
_NUMERIC: Mapping[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def number(value: Value) -> float:
    return 0.0 if isinstance(value, str) else value


def _finite(function: Callable[..., float], *arguments: object) -> float:
    """What has no answer, such as a division by zero, is 0."""
    try:
        result = float(function(*arguments))
    except (ArithmeticError, ValueError):
        return 0.0
    return result if math.isfinite(result) else 0.0


def constant(value: Value) -> Code:
    return lambda _: value


def unknown(name: str) -> Code:
    def run(moment: Moment) -> Value:
        moment.unknown.add(name)
        return 0.0

    return run


class Name:
    """A variable that was assigned, else the clip's time, else a placeholder, else unknown."""

    __slots__ = ("definition", "name")

    def __init__(self, name: str, placeholder: Code | None) -> None:
        self.name = name
        self.definition = _TIMES.get(name, placeholder)

    def is_known(self, moment: Moment) -> bool:
        return self.definition is not None or self.name in moment.variables

    def __call__(self, moment: Moment) -> Value:
        if self.name not in moment.variables:
            if self.definition is None:
                moment.unknown.add(self.name)
                return 0.0
            # Kept, so that placeholders built on one another are each worked out once.
            moment.variables[self.name] = self.definition(moment)
        return moment.variables[self.name]


def assign(name: str, value: Code) -> Code:
    def run(moment: Moment) -> Value:
        moment.variables[name] = result = value(moment)
        return result

    return run


def coalesce(first: Code, otherwise: Code) -> Code:
    if not isinstance(first, Name):
        return first
    return lambda moment: first(moment) if first.is_known(moment) else otherwise(moment)


def choose(condition: Code, then: Code, otherwise: Code) -> Code:
    return lambda moment: then(moment) if condition(moment) else otherwise(moment)


def prefix(sign: str, operand: Code) -> Code:
    if sign == "!":
        return lambda moment: float(not operand(moment))
    return operand if sign == "+" else lambda moment: -number(operand(moment))


def chain(first: Code, rest: Sequence[tuple[str, Code]]) -> Code:
    """Operators applied from left to right, in a loop, so that a long sum needs no deep stack."""

    def run(moment: Moment) -> Value:
        value = first(moment)
        for sign, operand in rest:
            if sign == "&&":
                value = float(bool(value and operand(moment)))
            elif sign == "||":
                value = float(bool(value or operand(moment)))
            elif sign in ("==", "!="):
                value = float((value == operand(moment)) == (sign == "=="))
            else:
                value = _finite(_NUMERIC[sign], number(value), number(operand(moment)))
        return value

    return run if rest else first


def call(function: Callable[..., float], arguments: Sequence[Code], *, random: bool) -> Code:
    def run(moment: Moment) -> Value:
        values = [number(argument(moment)) for argument in arguments]
        return _finite(function, moment.draw, *values) if random else _finite(function, *values)

    return run


def give_back(value: Code) -> Code:
    def run(moment: Moment) -> Value:
        moment.returned = result = value(moment)
        return result

    return run


def block(statements: Sequence[Code], *, outermost: bool) -> Code:
    """The value that is returned, else that of the last statement."""

    def run(moment: Moment) -> Value:
        value: Value = 0.0
        for statement in statements:
            value = statement(moment)
            if moment.returned is not None:
                value = moment.returned
                break
        if outermost:
            moment.returned = None
        return value

    return run
