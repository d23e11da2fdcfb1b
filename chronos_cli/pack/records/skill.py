"""`skills/*.yml`, and the words that its effects understand."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.schema.section import Name, Section

NEEDED_PARAMS = {
    "Projectile": ("speed", "damage", "piercing"),
    "Melee": ("radius", "damage", "knockback"),
    "Shield": ("absorbAmount", "duration"),
    "Buff": ("buffType", "duration", "magnitude"),
    "Debuff": ("debuffType", "duration", "radius"),
    "Summon": ("entityId", "duration", "count"),
    "Mobility": ("distance", "direction", "invincible"),
}
# Blocks ahead, to the right and up, for each block moved.
DIRECTIONS = {
    "forward": (1, 0, 0),
    "back": (-1, 0, 0),
    "left": (0, -1, 0),
    "right": (0, 1, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
}
BUFF_TYPES = ("attack", "defense", "speed", "regen", "parry_blast")
DEBUFF_TYPES = ("attack", "defense", "speed", "slow", "bind")


class Skill(NamedTuple):
    """`numbers` has every numeric parameter, defaults included; `word` is the effect's one name, such as `buffType`."""

    id: str
    resource: str | None
    cost: int
    animation: Name | None
    duration: float
    delay: float
    effect_type: str
    numbers: Mapping[str, float]
    word: Name | None
    airborne: bool
    interruptible: bool
    source: Section
