"""Three numbers, their sums, and what each channel of a bone holds at rest."""

from collections.abc import Mapping

# Far beyond any real model, and small enough that sums of such numbers stay finite.
NUMBER_LIMIT = 1e12

Vector = tuple[float, float, float]
ZERO: Vector = (0.0, 0.0, 0.0)
ONE: Vector = (1.0, 1.0, 1.0)
REST: Mapping[str, Vector] = {"rotation": ZERO, "position": ZERO, "scale": ONE}


def plus(base: Vector, more: Vector, factor: float = 1.0) -> Vector:
    return base[0] + more[0] * factor, base[1] + more[1] * factor, base[2] + more[2] * factor


def minus(end: Vector, start: Vector) -> Vector:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor
