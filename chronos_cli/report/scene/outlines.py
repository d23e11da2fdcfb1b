"""A selector's shape seen from above: where on its caller's level a body's feet must be to be found."""

import math

from chronos_cli.game.selectors import Selection
from chronos_cli.game.space import BODY_WIDTH, along

Point = tuple[float, float]
Loop = tuple[Point, ...]

_CIRCLE_POINTS = 64
# An endless selector is drawn this large.
_LARGEST = 1000.0


def outline(selection: Selection) -> tuple[Loop, ...]:
    """Closed loops of (x, z) along the world's axes, from the caller's feet. A loop inside another is a hole."""
    yaw, loops = selection.origin.yaw, []
    first, *others = (max(-_LARGEST, min(size, _LARGEST)) for size in selection.sizes)
    match selection.shape:
        case "radius":
            loops = [_wedge(first + BODY_WIDTH, yaw, 360)]
        case "cone" | "level_cone":
            loops = [_wedge(first + BODY_WIDTH, yaw, others[0])]
        case "box" | "hit_box" if min(first, *others) >= 0:
            side, length = first / 2, others[0]
            loops = [[_level(yaw, *corner) for corner in ((0, -side), (length, -side), (length, side), (0, side))]]
        case "ring" if first <= others[0]:
            loops = [_circle(others[0]), _circle(first)]
        case "circle":
            loops = [_circle(first)]
    return tuple(tuple((round(x, 3), round(z, 3)) for x, z in loop) for loop in loops if loop)


def _level(yaw: float, ahead: float, aside: float = 0) -> Point:
    x, _, z = along(yaw, ahead, aside)
    return x, z


def _circle(radius: float) -> list[Point]:
    return [_level(360 * step / _CIRCLE_POINTS, radius) for step in range(_CIRCLE_POINTS)] if radius > 0 else []


def _wedge(reach: float, yaw: float, angle: float) -> list[Point]:
    """The part of a square, which does not turn with the caller, that lies within the angle."""
    if reach <= 0 or angle < 0:
        return []
    if angle >= 360:
        return [_on_square(reach, corner) for corner in range(45, 360, 90)]
    left, right = yaw - angle / 2, yaw + angle / 2
    corners = range(math.ceil((left - 45) / 90) * 90 + 45, math.ceil(right), 90)
    return [(0, 0), *(_on_square(reach, turn) for turn in (left, *corners, right))]


def _on_square(reach: float, yaw: float) -> Point:
    return _level(yaw, reach / max(map(abs, _level(yaw, 1))))
