"""A pack's MythicMobs skills and mobs as the arena plays them, each worked out when it is first needed."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.mythic.actions import MythicAction, read_actions
from chronos_cli.mythic.attributes import NotSimulatedError
from chronos_cli.mythic.conditions import Condition, listed_condition
from chronos_cli.mythic.syntax import Line
from chronos_cli.mythic.values import number
from chronos_cli.pack.records.mythic import Entry, Mythic

_UNPLAYED_OF_A_SKILL = ("Skill", "OnCooldownSkill", "OnFailSkill", "FailedConditionsSkill")
_UNPLAYED_OF_A_MOB = ("Armor", "DamageModifiers", "Equipment", "Options.KnockbackResistance", "Options.Invincible")


class MythicSkill(NamedTuple):
    name: str
    span: Span
    cooldown_seconds: float
    conditions: tuple[Condition, ...]
    target_conditions: tuple[Condition, ...]
    trigger_conditions: tuple[Condition, ...]
    actions: tuple[MythicAction, ...]
    skipped: tuple[str, ...]


class MobType(NamedTuple):
    """`immunity` is in ticks, and None where the arena's own holds."""

    name: str
    health: float
    damage: float
    walks: bool
    has_ai: bool
    immunity: int | None
    actions: tuple[MythicAction, ...]
    skipped: tuple[str, ...]


class Book:
    """Of two definitions with one name, the later counts."""

    def __init__(self, mythic: Mythic | None) -> None:
        self._mythic = mythic or Mythic((), {}, {})
        self._skills: dict[str, MythicSkill] = {}

    def skill(self, name: str) -> MythicSkill | None:
        if name not in self._skills and name in self._mythic.skills:
            self._skills[name] = _skill(self._mythic.skills[name][-1])
        return self._skills.get(name)

    def mob(self, name: str) -> MobType:
        skipped: list[str] = []
        family = self._family(name, skipped)
        excluded = {written.value.lower() for written in family[-1].texts("exclude")}

        def givers(key: str) -> list[Entry]:
            return family[-1:] if key in excluded else family

        def value(*keys: str) -> object:
            return next((it for entry in reversed(givers(keys[0])) if (it := entry.value(*keys)) is not None), None)

        health = _number(value("health"), 20, "Health", skipped)
        damage = _number(value("damage"), 0, "Damage", skipped)
        walks = _number(value("options", "movementspeed"), 1, "MovementSpeed", skipped) > 0
        immunity = _number(value("options", "nodamageticks"), -1, "NoDamageTicks", skipped)
        has_ai = str(value("options", "noai")).lower() != "true"
        skipped += [key for key in _UNPLAYED_OF_A_MOB if value(*key.lower().split("."))]
        lines = [line for entry in givers("skills") for line in _lines(entry, "skills")]
        actions = read_actions(lines, f"mob {name}", name)
        return MobType(
            name, health, damage, walks, has_ai, None if immunity < 0 else int(immunity), actions, (*skipped,)
        )

    def _family(self, name: str, skipped: list[str]) -> list[Entry]:
        """Each template once and before its heirs, so that the mob itself is last."""
        family, seen = [], set()
        pending: list[str | Entry] = [name]
        while pending:
            each = pending.pop()
            if isinstance(each, Entry):
                family.append(each)
            elif each not in self._mythic.mobs:
                skipped.append(f"Template: {each}")
            elif each not in seen:
                seen.add(each)
                entry = self._mythic.mobs[each][-1]
                parents = [part.strip() for written in entry.texts("template") for part in written.value.split(",")]
                pending += [entry, *filter(None, reversed(parents))]
        return family


def _skill(entry: Entry) -> MythicSkill:
    skipped = [key for key in _UNPLAYED_OF_A_SKILL if entry.value(key.lower())]
    return MythicSkill(
        entry.name,
        entry.span,
        _number(entry.value("cooldown"), 0, "Cooldown", skipped),
        tuple(_conditions(entry, "conditions", skipped)),
        tuple(_conditions(entry, "targetconditions", skipped)),
        tuple(_conditions(entry, "triggerconditions", skipped)),
        read_actions(_lines(entry, "skills"), f"skill {entry.name}", entry.name),
        tuple(skipped),
    )


def _lines(entry: Entry, key: str) -> list[Line]:
    return [line for written in entry.texts(key) if isinstance(line := written.parsed(), Line)]


def _conditions(entry: Entry, key: str, skipped: list[str]) -> Iterator[Condition]:
    for line in _lines(entry, key):
        try:
            yield listed_condition(line)
        except NotSimulatedError as error:
            skipped.append(error.what)


def _number(value: object, default: float, key: str, skipped: list[str]) -> float:
    found = default if value is None else number(str(value))
    if found is None:
        skipped.append(f"{key}: {value}")
    return default if found is None else found
