"""The potion effects of every version of Bukkit's `PotionEffectType`."""

# Today's names, which are also Minecraft's own ids.
POTIONS = (
    "speed", "slowness", "haste", "mining_fatigue", "strength", "instant_health", "instant_damage", "jump_boost",
    "nausea", "regeneration", "resistance", "fire_resistance", "water_breathing", "invisibility", "blindness",
    "night_vision", "hunger", "weakness", "poison", "wither", "health_boost", "absorption", "saturation", "glowing",
    "levitation", "luck", "unluck", "slow_falling", "conduit_power", "dolphins_grace", "bad_omen",
    "hero_of_the_village", "darkness", "trial_omen", "raid_omen", "wind_charged", "weaving", "oozing", "infested",
    "breath_of_the_nautilus",
)  # fmt: skip

# What Bukkit called them before 1.20.5.
OLD_NAMES = {
    "slow": "slowness",
    "fast_digging": "haste",
    "slow_digging": "mining_fatigue",
    "increase_damage": "strength",
    "heal": "instant_health",
    "harm": "instant_damage",
    "jump": "jump_boost",
    "confusion": "nausea",
    "damage_resistance": "resistance",
}


def bare_potion(name: str) -> str:
    """A name as the tables spell it: in lower case, and without `minecraft:`."""
    return name.lower().removeprefix("minecraft:")


def canonical_potion(name: str) -> str | None:
    """Today's name of an effect, such as `slowness` for `SLOW`. None if no version has it."""
    bare = bare_potion(name)
    return bare if bare in POTIONS else OLD_NAMES.get(bare)
