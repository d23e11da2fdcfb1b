"""What compiled Molang is made of: small functions of a `MolangContext`. None of them can fail."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b

from chronos_cli.base.clock import TICK_MS, TICK_SECONDS

MolangValue = float | str

# Molang's own limit on one `loop`, and ours on all the loops of one sampling.
_LOOP_TURNS = 1024
_ALL_TURNS = 4096


class MolangContext:
    """One sampling of one channel. Variables that a value assigns last no longer than this."""

    __slots__ = (
        "delta_time",
        "draws",
        "jump",
        "life_time",
        "returned",
        "seed",
        "time",
        "turns",
        "unknown",
        "variables",
    )

    def __init__(
        self, time: float, life_time: float, unknown: set[str], seed: str, delta_time: float = TICK_SECONDS
    ) -> None:
        self.delta_time = delta_time
        self.time = time
        self.life_time = life_time
        self.unknown = unknown
        self.seed = seed
        self.variables: dict[str, MolangValue] = {}
        self.jump = ""
        self.returned: MolangValue = 0.0
        self.draws = self.turns = 0

    def draw(self) -> float:
        """A number in 0…1 that depends only on the channel, the time and the draws before it."""
        self.draws += 1
        digest = blake2b(f"{self.seed} {self.life_time:.6f} {self.draws}".encode(), digest_size=6).digest()
        return int.from_bytes(digest) / 2**48


MolangCode = Callable[[MolangContext], MolangValue]

_TIMES: Mapping[str, MolangCode] = {
    "query.anim_time": lambda context: context.time,
    "query.life_time": lambda context: context.life_time,
    "query.delta_time": lambda context: context.delta_time,
    "query.time_stamp": lambda context: float(math.floor(context.life_time * 1000 / TICK_MS + 1e-6)),
    "time": lambda context: context.life_time,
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


def number(value: MolangValue) -> float:
    return 0.0 if isinstance(value, str) else value


def _finite(function: Callable[..., float], *arguments: object) -> float:
    """What has no answer, such as a division by zero, is 0."""
    try:
        result = float(function(*arguments))
    except (ArithmeticError, ValueError):
        return 0.0
    return result if math.isfinite(result) else 0.0


def constant(value: MolangValue) -> MolangCode:
    return lambda _: value


def unknown(name: str) -> MolangCode:
    def run(context: MolangContext) -> MolangValue:
        context.unknown.add(name)
        return 0.0

    return run


class MolangName:
    """A variable that was assigned, else the clip's time, else a placeholder, else unknown."""

    __slots__ = ("definition", "name")

    def __init__(self, name: str, placeholder: MolangCode | None) -> None:
        self.name = name
        self.definition = _TIMES.get(name, placeholder)

    def is_known(self, context: MolangContext) -> bool:
        return self.definition is not None or self.name in context.variables

    def __call__(self, context: MolangContext) -> MolangValue:
        if self.name not in context.variables:
            if self.definition is None:
                context.unknown.add(self.name)
                return 0.0
            # Kept, so that placeholders built on one another are each worked out once.
            context.variables[self.name] = self.definition(context)
        return context.variables[self.name]


def assign(name: str, value: MolangCode) -> MolangCode:
    def run(context: MolangContext) -> MolangValue:
        context.variables[name] = value(context)
        return 0.0

    return run


def coalesce(first: MolangCode, otherwise: MolangCode) -> MolangCode:
    if not isinstance(first, MolangName):
        return first
    return lambda context: first(context) if first.is_known(context) else otherwise(context)


def choose(condition: MolangCode, then: MolangCode, otherwise: MolangCode) -> MolangCode:
    return lambda context: then(context) if condition(context) else otherwise(context)


def prefix(sign: str, operand: MolangCode) -> MolangCode:
    if sign == "!":
        return lambda context: float(not operand(context))
    return operand if sign == "+" else lambda context: -number(operand(context))


def chain(first: MolangCode, rest: Sequence[tuple[str, MolangCode]]) -> MolangCode:
    """Operators applied from left to right, in a loop, so that a long sum needs no deep stack."""

    def run(context: MolangContext) -> MolangValue:
        value = first(context)
        for sign, operand in rest:
            if sign == "&&":
                value = float(bool(value and operand(context)))
            elif sign == "||":
                value = float(bool(value or operand(context)))
            elif sign in ("==", "!="):
                value = float((value == operand(context)) == (sign == "=="))
            else:
                value = _finite(_NUMERIC[sign], number(value), number(operand(context)))
        return value

    return run if rest else first


def call(function: Callable[..., float], arguments: Sequence[MolangCode], *, random: bool) -> MolangCode:
    def run(context: MolangContext) -> MolangValue:
        values = [number(argument(context)) for argument in arguments]
        return _finite(function, context.draw, *values) if random else _finite(function, *values)

    return run


def jump(keyword: str, value: MolangCode) -> MolangCode:
    """`return`, `break` or `continue`."""

    def run(context: MolangContext) -> MolangValue:
        context.returned = value(context)
        context.jump = keyword
        return context.returned

    return run


def loop(count: MolangCode, body: MolangCode) -> MolangCode:
    def run(context: MolangContext) -> MolangValue:
        value: MolangValue = 0.0
        for _ in range(math.ceil(min(max(0.0, number(count(context))), _LOOP_TURNS))):
            context.turns += 1
            if context.turns > _ALL_TURNS:
                context.unknown.add("loop")
                return 0.0
            result = body(context)
            if context.jump == "return":
                return result
            keyword, context.jump = context.jump, ""
            if keyword == "break":
                break
            value = value if keyword else result
        return value

    return run


def block(statements: Sequence[MolangCode], *, outermost: bool) -> MolangCode:
    """The value that is returned, else that of the last statement."""
    if len(statements) == 1 and not outermost:
        return statements[0]

    def run(context: MolangContext) -> MolangValue:
        value: MolangValue = 0.0
        for statement in statements:
            value = statement(context)
            if context.jump:
                value = context.returned
                break
        if outermost:
            context.jump = ""
        return value

    return run
