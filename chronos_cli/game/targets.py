"""The things that stand around the player."""

import math
from typing import NamedTuple


class Target(NamedTuple):
    """`angle` is in degrees from straight ahead, positive to the right."""

    name: str
    distance: float
    angle: float
    health: float
    max_health: float

    @property
    def ahead(self) -> float:
        return self.distance * math.cos(math.radians(self.angle))

    @property
    def aside(self) -> float:
        return self.distance * math.sin(math.radians(self.angle))
