"""Three numbers, and what each channel of a bone holds at rest."""

from collections.abc import Mapping

# Far beyond any real model, and small enough that sums of such numbers stay finite.
NUMBER_LIMIT = 1e12

Vector = tuple[float, float, float]
ZERO: Vector = (0.0, 0.0, 0.0)
ONE: Vector = (1.0, 1.0, 1.0)
REST: Mapping[str, Vector] = {"rotation": ZERO, "position": ZERO, "scale": ONE}
