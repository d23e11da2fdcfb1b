"""Molang's `math.*`. Angles are in degrees."""

import math
import re
from collections.abc import Callable, Mapping

from chronos_cli.anim.clips.easing import MOLANG_EASINGS, Easing

_DICE_LIMIT = 100


def _min_angle(angle: float) -> float:
    return (angle + 180) % 360 - 180


def _eased(ease: Easing) -> Callable[[float, float, float], float]:
    return lambda start, end, progress: start + (end - start) * ease(progress)


# name → number of arguments, function
FUNCTIONS: Mapping[str, tuple[int, Callable[..., float]]] = {
    "abs": (1, abs),
    "acos": (1, lambda x: math.degrees(math.acos(x))),
    "asin": (1, lambda x: math.degrees(math.asin(x))),
    "atan": (1, lambda x: math.degrees(math.atan(x))),
    "atan2": (2, lambda y, x: math.degrees(math.atan2(y, x))),
    "ceil": (1, math.ceil),
    "clamp": (3, lambda x, low, high: max(low, min(x, high))),
    "copy_sign": (2, math.copysign),
    "cos": (1, lambda x: math.cos(math.radians(x))),
    "exp": (1, math.exp),
    "floor": (1, math.floor),
    "hermite_blend": (1, lambda t: 3 * t**2 - 2 * t**3),
    "inverse_lerp": (3, lambda start, end, x: (x - start) / (end - start)),
    "lerp": (3, lambda start, end, t: start + (end - start) * t),
    "lerprotate": (3, lambda start, end, t: start + _min_angle(end - start) * t),
    "ln": (1, math.log),
    "max": (2, max),
    "min": (2, min),
    "min_angle": (1, _min_angle),
    "mod": (2, math.fmod),
    "pi": (0, lambda: math.pi),
    "pow": (2, math.pow),
    "round": (1, lambda x: math.floor(x + 0.5)),
    "sign": (1, lambda x: (x > 0) - (x < 0)),
    "sin": (1, lambda x: math.sin(math.radians(x))),
    "sqrt": (1, math.sqrt),
    "tan": (1, lambda x: math.tan(math.radians(x))),
    "trunc": (1, math.trunc),
    **{re.sub("(?=[A-Z])", "_", name).lower(): (3, _eased(ease)) for name, ease in MOLANG_EASINGS.items()},
}

# The queries that need no game. They take any number of arguments.
QUERIES: Mapping[str, Callable[..., float]] = {
    "query.all": lambda first=0.0, *rest: all(each == first for each in rest),
    "query.any": lambda first=0.0, *rest: first in rest,
    "query.approx_eq": lambda first=0.0, *rest: all(abs(each - first) <= 1e-7 for each in rest),
    "query.in_range": lambda x=0.0, low=0.0, high=0.0, *_: low <= x <= high,
}

Draw = Callable[[], float]


def _between(draw: Draw, low: float, high: float) -> float:
    return low + (high - low) * draw()


def _whole_between(draw: Draw, low: float, high: float) -> float:
    return math.floor(_between(draw, low, high + 1))


def _dice(roll: Callable[[Draw, float, float], float]) -> Callable[[Draw, float, float, float], float]:
    return lambda draw, count, low, high: sum(roll(draw, low, high) for _ in range(min(int(count), _DICE_LIMIT)))


# These take a source of numbers in 0…1 before their arguments.
RANDOM_FUNCTIONS: Mapping[str, tuple[int, Callable[..., float]]] = {
    "die_roll": (3, _dice(_between)),
    "die_roll_integer": (3, _dice(_whole_between)),
    "random": (2, _between),
    "random_integer": (2, _whole_between),
}
