"""What is true of the player at one moment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# The facts that come from the item in the hand.
ITEM_FACTS = ("attack_damage", "attack_speed")


class Hand(NamedTuple):
    hand: str
    item: str | None = None


class Facts(NamedTuple):
    speed: float = 0
    sprinting: bool = False
    sneaking: bool = False
    jumping: bool = False
    on_ground: bool = True
    sleeping: bool = False
    dead: bool = False
    swimming: bool = False
    in_water: bool = False
    flying: bool = False
    gliding: bool = False
    crawling: bool = False
    ladder: str | None = None
    riding: str | None = None
    swing: Hand | None = None
    using: Hand | None = None
    food: float = 20
    health: float = 20
    max_health: float = 20
    level: float = 0
    attack_damage: float = 1
    attack_speed: float = 4
    main_hand: Mapping[str, Any] | None = None
    off_hand: Mapping[str, Any] | None = None
    papi: Mapping[str, Any] | None = None
    permissions: tuple[str, ...] = ()

    def with_motion(self, speed: float, jumping: bool, on_ground: bool) -> "Facts":
        """A body changes these on most ticks, and `_replace` costs five times as much."""
        if speed == self.speed and jumping == self.jumping and on_ground == self.on_ground:
            return self
        values = [*self]
        values[_SPEED], values[_JUMPING], values[_ON_GROUND] = speed, jumping, on_ground
        return tuple.__new__(Facts, values)

    def with_health(self, health: float) -> "Facts":
        """Every blow changes it."""
        values = [*self]
        values[_HEALTH] = health
        return tuple.__new__(Facts, values)


_SPEED, _JUMPING, _ON_GROUND, _HEALTH = map(Facts._fields.index, ("speed", "jumping", "on_ground", "health"))
