"""Mixer weights. Each function gives one weight a child, in the children's order; they sum to 1."""

import math
from collections.abc import Callable, Sequence

Point = tuple[float, float]

_TIE = 1e-9


def linear(places: Sequence[float], value: float) -> list[float]:
    """Between the two places around `value`; all to the end child beyond them. Places need not be sorted."""
    weights = [0.0] * len(places)
    below = max((place for place in places if place <= value), default=min(places))
    above = min((place for place in places if place >= value), default=max(places))
    progress = (value - below) / (above - below) if above > below else 0.0
    weights[places.index(below)] += 1 - progress
    weights[places.index(above)] += progress
    return weights


def extrapolated_speed(places: Sequence[float], value: float) -> float:
    """How much faster a linear mixer's end child plays when `value` lies beyond it, away from 0."""
    end = min(max(value, min(places)), max(places))
    return max(1.0, value / end) if end else 1.0


def cartesian(places: Sequence[Point], point: Point) -> list[float]:
    return _gradient_bands(places, point, lambda start, _, to: (to[0] - start[0], to[1] - start[1]))


def directional(places: Sequence[Point], point: Point) -> list[float]:
    return _gradient_bands(places, point, _polar_offset)


def nearest(places: Sequence[Point], point: Point) -> list[float]:
    """All to the child closest in direction, the first on a tie. A child at (0, 0) is for standing still."""
    if any(point):
        turns = [abs(_angle(place, point)) if any(place) else math.inf for place in places]
    else:
        turns = [float(any(place)) for place in places]
    least = min(turns)
    chosen = next((index for index, turn in enumerate(turns) if turn <= least + _TIE), 0)
    return [float(index == chosen) for index in range(len(places))]


def manual(weights: Sequence[float]) -> list[float]:
    """Normalised, with negative weights read as 0. If all are 0, the first child has 1."""
    kept = [max(0.0, weight) for weight in weights]
    total = sum(kept)
    if not 0 < total < math.inf:
        return [float(index == 0) for index in range(len(kept))]
    return [weight / total for weight in kept]


def _gradient_bands(
    places: Sequence[Point], point: Point, offset: Callable[[Point, Point, Point], Point]
) -> list[float]:
    def band(own: Point, other: Point) -> float:
        (ux, uy), (vx, vy) = offset(own, other, point), offset(own, other, other)
        reach = vx * vx + vy * vy
        return 1 - (ux * vx + uy * vy) / reach if reach else math.inf

    weights = [min(band(own, other) for other in places) for own in places]
    return manual(weights)


def _polar_offset(start: Point, other: Point, to: Point) -> Point:
    mean = (math.hypot(*start) + math.hypot(*other)) / 2
    return (math.hypot(*to) - math.hypot(*start)) / mean if mean else 0.0, 2 * _angle(start, to)


def _angle(start: Point, to: Point) -> float:
    if not any(start) or not any(to):
        return 0.0
    # Adding 0.0 turns -0.0 into 0.0, so that opposite directions are always +π apart.
    return math.atan2(start[0] * to[1] - start[1] * to[0] + 0.0, start[0] * to[0] + start[1] * to[1])
