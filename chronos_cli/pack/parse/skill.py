"""Reads a form's skill."""

import math

from chronos_cli.pack.parse.weapon import number_or_default
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.schema.section import Section

_WORD_KEYS = {"Buff": "buffType", "Debuff": "debuffType", "Summon": "entityId", "Mobility": "direction"}


_BRIEFLY_INVINCIBLE_MS = 500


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
