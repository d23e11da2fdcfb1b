"""One channel of one bone: its keyframes, and the value between them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple, cast

from chronos_cli.anim.clips.easing import Easing
from chronos_cli.anim.molang.runtime import MolangCode, MolangContext, number
from chronos_cli.anim.rotations import pose_angles, quaternion, slerp
from chronos_cli.anim.vectors import NUMBER_LIMIT, ONE, ZERO, Vector

# In seconds. A clip's time is a sum of decimals, and must still land on its keyframe.
SLACK = 1e-9

Point = tuple[float | MolangCode, ...]


class BezierHandle(NamedTuple):
    """A Bézier handle for each axis, measured from its keyframe."""

    time: Vector
    value: Vector


LEFT_HANDLE = BezierHandle((-0.1, -0.1, -0.1), ZERO)
RIGHT_HANDLE = BezierHandle((0.1, 0.1, 0.1), ZERO)


class Keyframe(NamedTuple):
    time: float
    pre: Point
    post: Point
    interpolation: str = "linear"
    easing: Easing | None = None
    left: BezierHandle = LEFT_HANDLE
    right: BezierHandle = RIGHT_HANDLE


# A straight part of a curve: when it starts, how long it lasts, its first value and its rise.
_Line = tuple[float, float, Vector, Vector]


class Curve:
    """`signs` turns the file's values into Blockbench 4's.

    With `slerp_rest`, its bone's rest rotation in those signs, a rotation takes the shortest arc between keyframes.
    """

    __slots__ = ("_keys", "_lines", "_signs", "_slerp_rest", "_times", "_wraps", "has_molang")

    def __init__(
        self, keys: Iterable[Keyframe], signs: Vector = ONE, *, loops: bool = False, slerp_rest: Vector | None = None
    ) -> None:
        self._keys = sorted(keys, key=attrgetter("time"))
        self._times = [key.time for key in self._keys]
        self._signs = signs
        self._lines: dict[int, _Line | None] = {}
        self._slerp_rest = slerp_rest
        self._wraps = loops and len(self._keys) > 2
        self.has_molang = any(map(callable, chain.from_iterable([key.pre + key.post for key in self._keys])))

    def at(self, context: MolangContext, *, arriving: bool = False) -> Vector:
        """Exactly on a keyframe the value is its `post`, or its `pre` when `arriving`."""
        keys, times = self._keys, self._times
        after = bisect_left(times, context.time - SLACK) if arriving else bisect_right(times, context.time + SLACK)
        if after == 0:
            x, y, z = _values(keys[0].pre, context)
        elif after == len(keys) or keys[after - 1].interpolation == "step":
            x, y, z = _values(keys[after - 1].post, context)
        else:
            x, y, z = self._between(after, context)
        if self._slerp_rest is not None:
            # Where a keyframe holds too, or the angle would leap by a whole turn on reaching it.
            x, y, z = (math.remainder(angle, 360) for angle in (x, y, z))
        return self._signed(x, y, z)

    def straight_at(self, time: float) -> Vector | None:
        """What `at` gives, but much sooner; None unless the curve is plain numbers on a straight line there."""
        after = bisect_right(self._times, time + SLACK)
        if after not in self._lines:
            self._lines[after] = self._line(after)
        line = self._lines[after]
        if line is None:
            return None
        start, span, (x, y, z), (dx, dy, dz) = line
        progress = (time - start) / span if time > start else 0.0
        return x + dx * progress, y + dy * progress, z + dz * progress

    def polyline(self) -> list[tuple[float, ...]] | None:
        """Each keyframe's time, x, y and z, if the whole curve is plain numbers joined by straight lines."""
        keys, (x, y, z) = self._keys, self._signs
        if self.has_molang or self._slerp_rest is not None or any(b - a <= SLACK for a, b in pairwise(self._times)):
            return None
        times, pres, posts, interpolations, easings, _, _ = zip(*keys, strict=True)
        if pres != posts or set(interpolations) != {"linear"} or any(easings):
            return None
        return [(time, a * x, b * y, c * z) for time, (a, b, c) in zip(times, posts, strict=True)]

    def _line(self, after: int) -> _Line | None:
        keys = self._keys
        if self.has_molang or self._slerp_rest is not None:
            return None
        if after in (0, len(keys)) or keys[after - 1].interpolation == "step":
            return 0.0, math.inf, self._signed(*cast(Vector, keys[after - 1].post if after else keys[0].pre)), ZERO
        start, end = keys[after - 1], keys[after]
        if end.easing or {start.interpolation, end.interpolation} - {"linear", "step"}:
            return None
        first, last = self._signed(*cast(Vector, start.post)), self._signed(*cast(Vector, end.pre))
        return start.time, end.time - start.time, first, (last[0] - first[0], last[1] - first[1], last[2] - first[2])

    def _signed(self, x: float, y: float, z: float) -> Vector:
        return x * self._signs[0] + 0.0, y * self._signs[1] + 0.0, z * self._signs[2] + 0.0

    def _between(self, after: int, context: MolangContext) -> Sequence[float]:
        keys = self._keys
        start, end = keys[after - 1], keys[after]
        progress = min(1.0, max(0.0, (context.time - start.time) / (end.time - start.time)))
        if end.easing:
            progress = end.easing(progress)
        first, last = _values(start.post, context), _values(end.pre, context)
        if self._slerp_rest is not None:
            return self._signed(*_arc(self._slerp_rest, self._signed(*first), self._signed(*last), progress))
        modes = (start.interpolation, end.interpolation)
        if "catmullrom" in modes:
            # A keyframe that jumps ends the curve. In a loop the first and last keyframes are one moment.
            lead, trail = first, last
            if start.pre == start.post and (after > 1 or self._wraps):
                lead = _values(keys[after - 2 if after > 1 else -2].post, context)
            if end.pre == end.post and (after + 1 < len(keys) or self._wraps):
                trail = _values(keys[after + 1 if after + 1 < len(keys) else 1].pre, context)
            return [_catmull_rom(a, b, c, d, progress) for a, b, c, d in zip(lead, first, last, trail, strict=True)]
        if "bezier" in modes:
            return [_bezier(start, end, axis, first[axis], last[axis], progress) for axis in range(3)]
        return [a + (b - a) * progress for a, b in zip(first, last, strict=True)]


def _values(point: Point, context: MolangContext) -> list[float]:
    return [
        part if isinstance(part, float) else max(-NUMBER_LIMIT, min(number(part(context)), NUMBER_LIMIT))
        for part in point
    ]


def _arc(rest: Vector, first: Vector, last: Vector, progress: float) -> Vector:
    x, y, z = (a + math.remainder(b - a, 360) * progress for a, b in zip(first, last, strict=True))
    return pose_angles(slerp(quaternion(rest, first), quaternion(rest, last), progress), rest, (x, y, z))


def _catmull_rom(a: float, b: float, c: float, d: float, t: float) -> float:
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2


def _cubic(a: float, b: float, c: float, d: float, t: float) -> float:
    rest = 1 - t
    return rest**3 * a + 3 * rest * t * (rest * b + t * c) + t**3 * d


def _bezier(start: Keyframe, end: Keyframe, axis: int, first: float, last: float, progress: float) -> float:
    """Handles are held inside the segment, so time never runs backward along it and halving finds the place."""
    gap = end.time - start.time
    leave = min(1.0, max(0.0, start.right.time[axis] / gap))
    arrive = min(1.0, max(0.0, 1 + end.left.time[axis] / gap))
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _cubic(0.0, leave, arrive, 1.0, middle) < progress else (low, middle)
    return _cubic(first, first + start.right.value[axis], last + end.left.value[axis], last, low)
