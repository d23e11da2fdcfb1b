"""What the player has: a form, charms, abilities and resources."""

from collections.abc import Mapping
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.pack.records.forms import Charm, Form, Forms
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import Weapon

_TICKS_A_SECOND = 1000 // TICK_MS


class Loadout(NamedTuple):
    """`charms` has the one charm that each form wears. A record is None only where a broken pack is forced to run."""

    forms: Forms
    form_id: str
    resources: Mapping[str, float]
    charms: Mapping[str, Charm] = {}
    abilities: frozenset[str] = frozenset()

    @classmethod
    def fresh(cls, forms: Forms, form_id: str) -> "Loadout":
        return cls(forms, form_id, {name: resource.start for name, resource in forms.resources.items()})

    @property
    def form(self) -> Form | None:
        return self.forms.forms.get(self.form_id)

    @property
    def weapon(self) -> Weapon | None:
        giver = self.charms.get(self.form_id) or self.form
        return self.forms.weapons.get(giver.weapon.text) if giver and giver.weapon else None

    def skill(self, slot: str) -> Skill | None:
        name = self.form.skills.get(slot) if self.form else None
        return self.forms.skills.get(name.text) if name else None

    def amount_for(self, skill: Skill) -> float:
        return self.resources.get(skill.resource or "", 0)

    def paying(self, skill: Skill) -> "Loadout":
        return self._adding({skill.resource or "": -skill.cost})

    def after_tick(self, rate: float) -> "Loadout":
        gains = {name: each.per_second * rate / _TICKS_A_SECOND for name, each in self.forms.resources.items()}
        return self._adding(gains)

    def after_hits(self, hits: int) -> "Loadout":
        return self._adding({name: each.per_hit * hits for name, each in self.forms.resources.items()})

    def moved_to(self, forms: Forms) -> "Loadout":
        """All that still exists in another pack. A form that is gone gives way to that of slot 0."""
        form_id = self.form_id if self.form_id in forms.forms or not forms.slots else forms.slots[0].text
        amounts = {name: min(self.resources.get(name, each.start), each.max) for name, each in forms.resources.items()}
        worn = [forms.charms[charm.id] for charm in self.charms.values() if charm.id in forms.charms]
        return Loadout(forms, form_id, amounts, {each.form.text: each for each in worn if each.form}, self.abilities)

    def _adding(self, changes: Mapping[str, float]) -> "Loadout":
        # Rounded, so that twenty twentieths make a whole and can pay for it.
        amounts = {
            name: min(round(amount + changes.get(name, 0), 9), self.forms.resources[name].max)
            for name, amount in self.resources.items()
        }
        return self._replace(resources=amounts)
