"""The things that stand around the player."""

import math
from typing import NamedTuple

# Sines and cosines are inexact, and a target right on an edge is inside.
_SLACK = 1e-9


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

    def seen_from(self, other: "Target") -> "Target":
        """The same target, measured from where `other` stands and along the player's axes."""
        return self.placed(self.ahead - other.ahead, self.aside - other.aside)

    def placed(self, ahead: float, aside: float) -> "Target":
        return self._replace(distance=math.hypot(ahead, aside), angle=math.degrees(math.atan2(aside, ahead)))

    def in_cube(self, radius: float) -> bool:
        return abs(self.distance) <= radius or max(abs(self.ahead), abs(self.aside)) <= radius + _SLACK

    def in_cone(self, radius: float, angle: float) -> bool:
        off_centre = abs((self.angle + 180) % 360 - 180)
        return self.in_cube(radius) and off_centre <= angle / 2 + _SLACK

    def in_box(self, width: float, length: float) -> bool:
        return -_SLACK <= self.ahead <= length + _SLACK and abs(self.aside) <= width / 2 + _SLACK

    def in_ring(self, inner: float, outer: float) -> bool:
        return inner - _SLACK <= self.distance <= outer + _SLACK
