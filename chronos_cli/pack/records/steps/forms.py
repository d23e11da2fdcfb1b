"""The steps that only a player with forms can take."""

from typing import Any

from chronos_cli.game.name_fields import AbilityName, CharmName
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.pack.schema.section import Section


class FormInput(Step):
    """What a player with forms sends to the server."""

    needs = "form"


class SwitchForm(FormInput):
    """Asks for the form in a slot."""

    key = "switch_form"
    slot: int

    @classmethod
    def _read(cls, entry: Section) -> tuple[Any, ...]:
        return (entry.integer(cls.key),)


class WeaponAttack(FormInput):
    """An attack with the form's weapon."""

    key = "attack"
    direction: str


class CastSkill(FormInput):
    """Casts the form's skill in a slot."""

    key = "cast"
    slot: str


class Dash(FormInput):
    """A dash, which breaks a wind-up."""

    key = "dash"


class Parry(FormInput):
    """Opens the parry window."""

    key = "parry"


class Equip(Step):
    """Puts on a charm."""

    key = "equip"
    needs = "form"
    charm: CharmName


class Unequip(Step):
    """Takes off a charm."""

    key = "unequip"
    needs = "form"
    charm: CharmName


class Unlock(Step):
    """Grants an ability."""

    key = "unlock"
    needs = "form"
    ability: AbilityName
