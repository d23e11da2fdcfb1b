"""FABRIK and CCD, on a row of points that starts at the origin."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from chronos_cli.anim.rig.geometry import TINY, UP, about, across, any_across, arc, corner, cross, direction, turned
from chronos_cli.anim.rotations import NO_ROTATION, multiply
from chronos_cli.anim.vectors import ZERO, Vector, minus, plus

Points = list[Vector]
# In radians, at each joint of a straight chain.
_FIRST_BEND = 0.2


class Chain:
    """No joint may turn over `limit` radians from where `points` have it. Where nothing decides, it bends to `back`."""

    def __init__(self, points: Sequence[Vector], target: Vector, limit: float, back: Vector) -> None:
        self._points = list(points)
        self._segments = [minus(end, start) for start, end in pairwise(points)]
        self._lengths = [math.hypot(*segment) for segment in self._segments]
        self._target = target
        self._limit = limit
        self._back = back

    def solve(self, sweep: "Sweep", tolerance: float, iterations: int) -> Points:
        if self._miss(self._points) <= tolerance:
            return self._points
        if math.hypot(*self._target) >= sum(self._lengths):
            straight = self._closed(self._points)
            if self._limit >= math.pi:
                return straight
            points = self._limited(straight)
        else:
            points = self._bent_if_straight()
        points = self._repeat(sweep, points, tolerance, iterations)
        if self._miss(points) > tolerance:
            # Both methods crawl near full stretch and when folded, so what is left is closed exactly.
            points = min(points, self._limited(self._closed(points)), key=self._miss)
        # A limit can stall FABRIK far from the answer, and CCD never loses ground.
        return self._repeat(Chain.ccd, points, tolerance, iterations if self._limit < math.pi else 0)

    def fabrik(self, points: Points) -> Points:
        pulled = [*points[:-1], self._target]
        for at in reversed(range(len(self._lengths))):
            towards = direction(minus(pulled[at], pulled[at + 1])) or direction(minus(points[at], points[at + 1]))
            pulled[at] = plus(pulled[at + 1], towards or UP, self._lengths[at])
        pulled[0] = ZERO
        for at, length in enumerate(self._lengths):
            towards = direction(minus(pulled[at + 1], pulled[at])) or direction(self._segments[at])
            pulled[at + 1] = plus(pulled[at], towards or UP, length)
        return self._limited(pulled)

    def ccd(self, points: Points) -> Points:
        for at in reversed(range(len(self._lengths))):
            pivot = points[at]
            turn = arc(minus(points[-1], pivot), minus(self._target, pivot))
            swung = [plus(pivot, turned(turn, minus(point, pivot))) for point in points[at + 1 :]]
            points = self._limited(points[: at + 1] + swung)
        return points

    def _repeat(self, sweep: "Sweep", points: Points, tolerance: float, iterations: int) -> Points:
        best = points
        for _ in range(iterations):
            if self._miss(best) <= tolerance:
                break
            points, before = sweep(self, points), points
            best = min(best, points, key=self._miss)
            if max(map(math.dist, points, before)) < TINY:
                break
        return best

    def _miss(self, points: Points) -> float:
        return math.dist(points[-1], self._target)

    def _bent_if_straight(self) -> Points:
        """A straight chain that is aimed along itself has no reason to bend one way or another."""
        axis = next(filter(None, map(direction, self._segments)), None)
        if axis is None or any(across(point, axis) for point in (*self._points, self._target)):
            return self._points
        hinge, middle = cross(axis, any_across(axis, self._back)), (len(self._segments) - 1) / 2
        bent = (turned(about(hinge, (middle - at) * _FIRST_BEND), each) for at, each in enumerate(self._segments))
        return self._limited(list(accumulate(bent, plus, initial=ZERO)))

    def _limited(self, points: Points) -> Points:
        if self._limit >= math.pi:
            return points
        limited, carried = [ZERO], NO_ROTATION
        for segment, (start, end) in zip(self._segments, pairwise(points), strict=True):
            carried = multiply(arc(turned(carried, segment), minus(end, start), self._limit), carried)
            limited.append(plus(limited[-1], turned(carried, segment)))
        return limited

    def _closed(self, points: Points) -> Points:
        """Each bone turns as little as it can, while leaving the target within reach of those after it."""
        closed = [ZERO]
        for at, length in enumerate(self._lengths):
            rest, segment = self._lengths[at + 1 :], minus(points[at + 1], points[at])
            farthest = sum(rest)
            nearest = max(0.0, 2 * max(rest, default=0.0) - farthest)
            left = minus(self._target, closed[-1])
            gap = math.dist(segment, left)
            if not nearest <= gap <= farthest and (axis := direction(left)):
                side = across(segment, axis) or any_across(axis, self._back)
                segment = corner(length, min(farthest, max(nearest, gap)), math.hypot(*left), axis, side)
            closed.append(plus(closed[-1], segment))
        return closed


Sweep = Callable[[Chain, Points], Points]
SWEEPS: dict[str, Sweep] = {"fabrik": Chain.fabrik, "ccd": Chain.ccd}
