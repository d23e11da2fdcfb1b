"""`forms.yml`, with the forms, weapons, skills and charms that go with it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from chronos_cli.pack.records.client import SubController
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import Attack, Weapon
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section

SETUP_FILE = "forms.yml"
ID_KEYS = {"forms": "formId", "weapons": "weaponId", "skills": "skillId", "charms": "charmId"}


class SkillSlot(NamedTuple):
    key: str
    resource: str


SKILL_SLOTS = {
    "soul": SkillSlot("soulSkill", "SoulPower"),
    "spirit1": SkillSlot("spiritSkill1", "SpiritPower"),
    "spirit2": SkillSlot("spiritSkill2", "SpiritPower"),
}


class Resource(NamedTuple):
    max: float
    start: float
    per_second: float
    per_hit: float
    source: Section


class Form(NamedTuple):
    """`skills` goes by the keys of `SKILL_SLOTS`. `switch_duration` is as written, else its clip's, else None."""

    id: str
    weapon: Name | None
    skills: Mapping[str, Name]
    switch_animation: Name | None
    switch_duration: float | None
    unlock: Name | None
    source: Section


class Charm(NamedTuple):
    id: str
    form: Name | None
    weapon: Name | None
    source: Section


class Forms(NamedTuple):
    """Each registry has the first record of each id; `repeated` pairs each later use of an id with its first."""

    client_id: str | None
    sub_controller: str | None
    model_id: str
    slots: tuple[Name, ...]
    resources: Registry[Resource]
    abilities: Registry[Name]
    parry_window: float
    forms: Registry[Form]
    weapons: Registry[Weapon]
    skills: Registry[Skill]
    charms: Registry[Charm]
    repeated: tuple[tuple[Name, Name], ...]
    source: Section

    def attacks(self) -> Iterator[Attack]:
        for weapon in self.weapons.values():
            yield from weapon.attacks.values()

    def animations(self) -> list[Name]:
        """Every client state that an animation field names."""
        names = [form.switch_animation for form in self.forms.values()]
        names += [attack.animation for attack in self.attacks()]
        names += [skill.animation for skill in self.skills.values()]
        return [name for name in names if name]

    def animations_known(self) -> bool:
        """Whether `animations` is all that was meant, with nothing lost to another mistake."""
        return (
            self.forms.whole
            and self.weapons.whole
            and self.skills.whole
            and not self.repeated
            and not any(form.source.is_broken("switchAnimation") for form in self.forms.values())
            and all(attack.animation for attack in self.attacks())
            and all(skill.animation for skill in self.skills.values())
        )

    def weapons_of(self, form_id: str) -> list[Weapon]:
        """Those that the form can hold: its own first, then those of its charms."""
        names = [self.forms[form_id].weapon]
        names += [charm.weapon for charm in self.charms.values() if charm.form and charm.form.text == form_id]
        return [self.weapons[id_] for id_ in dict.fromkeys(name.text for name in names if name) if id_ in self.weapons]


def clip_duration(
    sub: SubController | None, state_name: str, seconds_of: Callable[[str], float | None]
) -> float | None:
    """The ms in which a client state plays once through, if every clip's length is known."""
    state = sub.leaf(state_name) if sub else None
    if state is None:
        return None
    parts = [(clip.animation, clip.speed) for clip in state.sequence] or [(state.animation, 1)]
    lengths = [seconds / speed for clip, speed in parts if (seconds := seconds_of(clip))]
    return round(sum(lengths) * 1000 / state.speed, 6) if len(lengths) == len(parts) else None
