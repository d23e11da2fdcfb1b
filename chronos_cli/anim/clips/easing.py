"""Penner's easing curves, which bend a progress from 0 to 1."""

import math
from collections.abc import Callable, Mapping

Easing = Callable[[float], float]

_OVERSHOOT = 1.70158


def _back(overshoot: float) -> Easing:
    return lambda t: t * t * ((overshoot + 1) * t - overshoot)


def _elastic(period: float) -> Easing:
    return lambda t: -(2.0 ** (10 * t - 10)) * math.sin((t - 1 - period / 4) * math.tau / period)


def _bounce(t: float) -> float:
    t = (1 - t) * 2.75
    for end, middle, height in ((1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375)):
        if t < end:
            return 1 - (t - middle) ** 2 - height
    return 1 - (t - 2.625) ** 2 - 0.984375


_INWARD: Mapping[str, Easing] = {
    "quadratic": lambda t: t**2,
    "cubic": lambda t: t**3,
    "quartic": lambda t: t**4,
    "quintic": lambda t: t**5,
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "exponential": lambda t: 2.0 ** (10 * t - 10),
    "circular": lambda t: 1 - math.sqrt(1 - t * t),
    "back": _back(_OVERSHOOT),
    "bounce": _bounce,
    "elastic": _elastic(0.3),
}
# Penner widens these two when they run in and out.
_HALVES: Mapping[str, Easing] = {**_INWARD, "back": _back(_OVERSHOOT * 1.525), "elastic": _elastic(0.45)}
_ABBREVIATIONS = {
    "quadratic": "Quad",
    "quartic": "Quart",
    "quintic": "Quint",
    "exponential": "Expo",
    "circular": "Circ",
}


def _curve(family: str, way: str) -> Easing:
    inward, half = _INWARD[family], _HALVES[family]

    def ease(t: float) -> float:
        if t <= 0 or t >= 1:
            return float(t >= 1)
        if way == "in_out":
            return half(2 * t) / 2 if t < 0.5 else 1 - half(2 - 2 * t) / 2
        return inward(t) if way == "in" else 1 - inward(1 - t)

    return ease


def _held(ease: Easing) -> Easing:
    return lambda t: min(1.0, max(0.0, ease(t)))


_WAYS = {"in": "In", "out": "Out", "in_out": "InOut"}

# For fades, whose weights must stay within 0…1.
EASINGS: Mapping[str, Easing] = {
    "linear": _held(lambda t: t),
    **{f"{family}_{way}": _held(_curve(family, way)) for family in _INWARD for way in _WAYS},
}

# For keyframes, by GeckoLib's names. Back and elastic overshoot here, as the animator meant them to.
KEYFRAME_EASINGS: Mapping[str, Easing] = {
    f"ease{_WAYS[way]}{_ABBREVIATIONS.get(family, family.title())}": _curve(family, way)
    for family in _INWARD
    for way in _WAYS
}
