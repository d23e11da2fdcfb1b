"""`weapons/*.yml`: six attacks, each with its hit boxes and what a hit does."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.schema.section import Name, Section

GROUND_COMBO = ("attack1", "attack2", "attack3")
ANIMATION_KEYS = {
    "attack1": "attack1Anim",
    "attack2": "attack2Anim",
    "attack3": "attack3Anim",
    "air": "airAttackAnim",
    "up": "upAttackAnim",
    "down": "downAttackAnim",
}

ON_HIT_TYPES = ("launch", "quake", "mark", "detonate")


class HitBox(NamedTuple):
    """Active from `start` to `end`, both included."""

    start: float
    end: float
    reach: float
    width: float
    height: float
    source: Section


class OnHit(NamedTuple):
    """Each `type` reads only its own numbers."""

    type: Name
    height: float
    air_time: float
    radius: float
    damage: float
    duration: float
    max_stacks: float


class Attack(NamedTuple):
    """`duration` is as written, else its clip's, else None. `source` is the weapon's."""

    weapon: str
    type: str
    animation: Name | None
    duration: float | None
    damage: float
    boxes: tuple[HitBox, ...]
    on_hit: tuple[OnHit, ...]
    source: Section

    @property
    def name(self) -> str:
        return f"{self.weapon}/{self.type}"


class Weapon(NamedTuple):
    id: str
    form: Name | None
    combo_window: float
    attacks: Mapping[str, Attack]
    source: Section
