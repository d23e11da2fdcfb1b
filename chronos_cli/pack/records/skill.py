"""`skills/*.yml`, and the words that its effects understand."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.pack.records.weapon import number_or_default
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
_WORD_KEYS = {"Buff": "buffType", "Debuff": "debuffType", "Summon": "entityId", "Mobility": "direction"}
_BRIEFLY_INVINCIBLE_MS = 500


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


def read_skill(top: Section) -> Skill:
    params, effect_type = top.section("effectParams"), top.text("effectType")
    return Skill(
        id=top.text("skillId"),
        resource=top.optional_text("resourceType"),
        cost=top.integer("resourceCost"),
        animation=top.name("castAnimation"),
        duration=top.number("castDuration"),
        delay=top.number("effectDelay"),
        effect_type=effect_type,
        numbers=_numbers(params),
        word=params.name(_WORD_KEYS[effect_type]) if effect_type in _WORD_KEYS else None,
        airborne=top.flag("canCastAirborne"),
        interruptible=top.flag("interruptible"),
        source=top,
    )


def _numbers(params: Section) -> dict[str, float]:
    keys = [key for key in params.schema["properties"] if key not in _WORD_KEYS.values()]
    numbers = {key: number_or_default(params, key) for key in keys}
    if numbers["piercing"] is True:
        numbers["piercing"] = math.inf
    if numbers["invincible"] == 1:
        numbers["invincible"] = _BRIEFLY_INVINCIBLE_MS
    return numbers
