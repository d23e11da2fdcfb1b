"""Penner's easing curves and GeckoLib's, which bend a progress from 0 to 1."""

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


def _penner(family: str, way: str) -> Easing:
    return _curve((_HALVES if way == "in_out" else _INWARD)[family], way)


def _curve(inward: Easing, way: str) -> Easing:
    def ease(t: float) -> float:
        if t <= 0 or t >= 1:
            return float(t >= 1)
        if way == "in_out":
            return inward(2 * t) / 2 if t < 0.5 else 1 - inward(2 - 2 * t) / 2
        return inward(t) if way == "in" else 1 - inward(1 - t)

    return ease


def _held(ease: Easing) -> Easing:
    return lambda t: min(1.0, max(0.0, ease(t)))


_WAYS = {"in": "In", "out": "Out", "in_out": "InOut"}

# For fades, whose weights must stay within 0…1.
EASINGS: Mapping[str, Easing] = {
    "linear": _held(lambda t: t),
    **{f"{family}_{way}": _held(_penner(family, way)) for family in _INWARD for way in _WAYS},
}

_NAMES = {
    f"ease{_WAYS[way]}{_ABBREVIATIONS.get(family, family.title())}": (family, way)
    for family in _INWARD
    for way in _WAYS
}
_LOWER_NAMES = {name.lower(): parts for name, parts in _NAMES.items()}

# For Molang's `math.ease_*`. Back and elastic overshoot here.
MOLANG_EASINGS: Mapping[str, Easing] = {name: _penner(*parts) for name, parts in _NAMES.items()}


def _swinging(swings: float) -> Easing:
    return lambda t: 1 - math.cos(t * math.pi / 2) ** 3 * math.cos(t * swings * math.pi)


def _bouncing(rebound: float) -> Easing:
    """A fall, then three arcs, each `rebound` times as high as the last. Their places are in elevenths."""
    arcs = [(1.0, 0.0, 4.0), (rebound, 6.0, 2.0), (rebound**2, 9.0, 1.0), (rebound**3, 10.5, 0.5)]
    return lambda t: min(1 - height * (1 - ((11 * t - middle) / radius) ** 2) for height, middle, radius in arcs)


def _stairs(steps: int) -> Easing:
    return lambda t: math.floor(t * steps + 1e-9) / steps


# Where GeckoLib's curve is not Penner's: the curve for an argument, and that argument's default.
_ADJUSTABLE: Mapping[str, tuple[Callable[[float], Easing], float]] = {
    "back": (lambda factor: _back(_OVERSHOOT * factor), 1.0),
    "elastic": (_swinging, 1.0),
    "bounce": (_bouncing, 0.5),
}


def keyframe_easing(name: str, argument: float | None) -> Easing | None:
    """GeckoLib's curve of that lower-case name, if it has one. `argument` is the first of `easingArgs`."""
    if name == "step":
        return _stairs(2 if argument is None else max(1, int(argument)))
    if name not in _LOWER_NAMES:
        return None
    family, way = _LOWER_NAMES[name]
    if family not in _ADJUSTABLE:
        return _curve(_INWARD[family], way)
    build, default = _ADJUSTABLE[family]
    return _curve(build(default if argument is None else argument), way)
