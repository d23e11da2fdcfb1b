"""The shapes with which scripts find bodies in the arena, and by how much each misses a body."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.space import BODY_HEIGHT, BODY_WIDTH, Body, Vector

Shape = Literal["radius", "cone", "level_cone", "box", "ring", "hit_box", "circle"]

# Sines and cosines are inexact, and a body right on an edge is inside.
_SLACK = 1e-6


class Miss(NamedTuple):
    """How far a body is outside a shape's reach, and outside its angle."""

    target: str
    blocks: float
    degrees: float


class Selection(NamedTuple):
    """One run of a selector by the body `origin`, as it stood then. `sizes` are named as `SIZES` says."""

    shape: Shape
    sizes: tuple[float, ...]
    origin: Body
    inside: tuple[str, ...]
    missed: tuple[Miss, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "shape": self.shape,
            **{name: _shown(size) for name, size in zip(SIZES[self.shape], self.sizes, strict=True)},
            "origin": list(map(rounded, self.origin.position)),
            "yaw": rounded(self.origin.yaw),
            "inside": list(self.inside),
            "missed": {name: {"blocks": _shown(far), "degrees": _shown(wide)} for name, far, wide in self.missed},
        }


def select(shape: Shape, sizes: tuple[float, ...], origin: Body, feet: Iterable[tuple[str, Vector]]) -> Selection:
    inside, missed, measure = [], [], _MEASURES[shape]
    sizes = tuple([0 if math.isnan(size) else size for size in sizes])
    for name, point in feet:
        blocks, degrees = measure(origin, point, *sizes)
        if blocks <= _SLACK and degrees <= _SLACK:
            inside.append(name)
        else:
            missed.append(Miss(name, max(0, blocks), max(0, degrees)))
    return Selection(shape, sizes, origin, tuple(inside), tuple(missed))


def _shown(size: float) -> float | None:
    return rounded(size) if math.isfinite(size) else None


def _radius(origin: Body, point: Vector, radius: float) -> tuple[float, float]:
    """Bukkit grows the caller's box along the world's axes, and takes every box that overlaps it."""
    (own_x, own_y, own_z), (x, y, z) = origin.position, point
    return max(abs(x - own_x) - BODY_WIDTH, abs(z - own_z) - BODY_WIDTH, abs(y - own_y) - BODY_HEIGHT) - radius, 0


def _cone(origin: Body, point: Vector, radius: float, angle: float) -> tuple[float, float]:
    ahead, aside, up = origin.offset_of(point)
    return _radius(origin, point, radius)[0], _off_centre(ahead, math.hypot(aside, up)) - angle / 2


def _level_cone(origin: Body, point: Vector, radius: float, angle: float) -> tuple[float, float]:
    ahead, aside, _ = origin.offset_of(point)
    return _radius(origin, point, radius)[0], _off_centre(ahead, abs(aside)) - angle / 2


def _off_centre(ahead: float, across: float) -> float:
    return math.degrees(math.atan2(across, ahead)) if math.hypot(ahead, across) > _SLACK else 0


def _box(origin: Body, point: Vector, width: float, length: float, height: float) -> tuple[float, float]:
    ahead, aside, up = origin.offset_of(point)
    return max(-ahead, ahead - length, abs(aside) - width / 2, abs(up) - height / 2), 0


def _hit_box(origin: Body, point: Vector, width: float, length: float, height: float) -> tuple[float, float]:
    """A form's. It rises from the attacker's feet, and takes a body that reaches into it."""
    up = point.y - origin.position.y
    return max(_box(origin, point, width, length, math.inf)[0], up - height, -up - BODY_HEIGHT), 0


def _ring(origin: Body, point: Vector, inner: float, outer: float) -> tuple[float, float]:
    distance = math.dist(origin.position, point)
    return max(inner - distance, distance - outer), 0


def _circle(origin: Body, point: Vector, radius: float) -> tuple[float, float]:
    return math.hypot(point.x - origin.position.x, point.z - origin.position.z) - radius, 0


_MEASURES: Mapping[Shape, Callable[..., tuple[float, float]]] = {
    "radius": _radius,
    "cone": _cone,
    "level_cone": _level_cone,
    "box": _box,
    "ring": _ring,
    "hit_box": _hit_box,
    "circle": _circle,
}
SIZES: Mapping[Shape, tuple[str, ...]] = {
    "radius": ("radius",),
    "cone": ("radius", "angle"),
    "level_cone": ("radius", "angle"),
    "box": ("width", "length", "height"),
    "ring": ("inner", "outer"),
    "hit_box": ("width", "length", "height"),
    "circle": ("radius",),
}
