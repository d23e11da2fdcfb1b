"""`math`, and the methods of a number. Where Python raises, Java gives NaN or an infinity."""

import math
from collections.abc import Callable

from chronos_cli.aria.library.native import Native, pure
from chronos_cli.aria.runtime.machine import Machine
from chronos_cli.aria.values import to_int, to_text


def _java(params: str, function: Callable[..., float], overflow: Callable[..., float] = lambda *_: math.inf) -> Native:
    def behaviour(_: Machine, *args: float) -> float:
        try:
            return float(function(*args))
        except ValueError:
            return math.nan
        except OverflowError:
            return overflow(*args)

    return Native(params, behaviour)


def _whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def _logarithm(function: Callable[[float], float], pole: float = 0) -> Callable[[float], float]:
    return lambda x: -math.inf if x == pole else function(x)


def _round(x: float) -> float:
    if math.isnan(x):
        return 0
    x = max(-(2.0**63), min(2.0**63, x))
    return math.floor(x) + (x - math.floor(x) >= 0.5)


def _signed_infinity(x: float, y: float = 1) -> float:
    return math.copysign(math.inf, x) if y % 2 == 1 else math.inf


def _pow(x: float, y: float) -> float:
    return _signed_infinity(x, y) if x == 0 and y < 0 else math.pow(x, y)


def _exponent(x: float) -> float:
    return 1024 if not math.isfinite(x) else max(math.frexp(x)[1] - 1, -1023) if x else -1023


def _cbrt(x: float) -> float:
    """The C library is one digit out for some perfect cubes."""
    root = math.cbrt(x)
    return round(root) if math.isfinite(root) and round(root) ** 3 == x else root


def _extreme(pick: Callable[[float, float], float]) -> Callable[[float, float], float]:
    return lambda a, b: math.nan if math.isnan(a) or math.isnan(b) else pick(a, b)


def _fixed(x: float, places: int = 0) -> str:
    from decimal import ROUND_HALF_UP, Context, Decimal

    if not math.isfinite(x):
        return to_text(x)
    unit = Decimal(1).scaleb(-max(0, min(places, 100)))
    return f"{Decimal(repr(x)).quantize(unit, ROUND_HALF_UP, Context(prec=500)):f}"


_OF_ONE: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "cosh", "tanh")},
    "abs": abs,
    "floor": _whole(math.floor),
    "ceil": _whole(math.ceil),
    "rint": _whole(round),
    "round": _round,
    "cbrt": _cbrt,
    "signum": lambda x: 1 if x > 0 else -1 if x < 0 else x,
    "log": _logarithm(math.log),
    "log10": _logarithm(math.log10),
    "log1p": _logarithm(math.log1p, -1),
    "exp": math.exp,
    "expm1": math.expm1,
    "toDegrees": math.degrees,
    "toRadians": math.radians,
    "ulp": math.ulp,
    "nextUp": lambda x: math.nextafter(x, math.inf),
    "nextDown": lambda x: math.nextafter(x, -math.inf),
    "getExponent": _exponent,
}

MATH = {
    **{name: _java("x:number", function) for name, function in _OF_ONE.items()},
    "PI": pure("", lambda: math.pi),
    "pi": pure("", lambda: math.pi),
    "E": pure("", lambda: math.e),
    "random": Native("", lambda machine: (machine.scope.engine.random_bits() >> 11) / 2**53),
    "sinh": _java("x:number", math.sinh, _signed_infinity),
    "min": _java("a:number, b:number", _extreme(min)),
    "max": _java("a:number, b:number", _extreme(max)),
    "hypot": _java("a:number, b:number", math.hypot),
    "nextAfter": _java("a:number, b:number", math.nextafter),
    "IEEEremainder": _java("a:number, b:number", math.remainder),
    "pow": _java("x:number, y:number", _pow, _signed_infinity),
    "atan2": _java("y:number, x:number", math.atan2),
    "copySign": _java("mag:number, sign:number", math.copysign),
    "scalb": _java("x:number, exp:number", lambda x, exp: math.ldexp(x, to_int(exp)), lambda x, _: _signed_infinity(x)),
}

METHODS = {
    "toInt": pure("", _whole(math.trunc)),
    "abs": pure("", abs),
    "ceil": pure("", _whole(math.ceil)),
    "floor": pure("", _whole(math.floor)),
    "isNaN": pure("", math.isnan),
    "isInfinite": pure("", math.isinf),
    "toFixed": pure("places:int", _fixed),
    "round": pure("places?:int", _fixed),
}
