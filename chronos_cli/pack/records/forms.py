"""`forms.yml`, with the forms, weapons, skills and charms that go with it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from chronos_cli.pack.models import Models
from chronos_cli.pack.records.client import Client, SubController
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.skill import Skill, read_skill
from chronos_cli.pack.records.weapon import Attack, ClipLength, Weapon, number_or_default, read_weapon
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section

SETUP_FILE = "forms.yml"
ID_KEYS = {"forms": "formId", "weapons": "weaponId", "skills": "skillId", "charms": "charmId"}

Record = TypeVar("Record")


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


def forms_model_id(setup: Section, controllers: Registry[Controller], models: Models) -> str:
    """The one that `forms.yml` names, else that of a controller with the same client, else the pack's only one."""
    client_id = setup.optional_text("client_controller_id")
    wearers = (controller for controller in controllers.values() if client_id and controller.client_id == client_id)
    named = setup.text("model") or next((wearer.model_id for wearer in wearers if wearer.model_id), "")
    if (
        named
        or setup.is_broken("model")
        or any(each.model_id for each in controllers.values())
        or not controllers.whole
    ):
        return named
    # One file may be found under two ids.
    return min(models.files, key=len) if len(set(models.files.values())) == 1 else ""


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


def read_forms(
    setup: Section,
    setup_known: bool,
    files: Mapping[str, Registry[Section]],
    clients: Registry[Client],
    models: Models,
    model_id: str,
) -> Forms:
    """`files` has the top sections under each folder of `ID_KEYS`."""
    client_id, sub_name = setup.optional_text("client_controller_id"), setup.optional_text("controller")
    client = clients.get(client_id or "")
    sub = client.subs.get(sub_name or "") if client else None
    clips = models[model_id].clips if model_id in models else {}
    repeated: list[tuple[Name, Name]] = []

    def clip_length(state: Name | None) -> float | None:
        return state and clip_duration(sub, state.text, lambda clip: clips[clip].length if clip in clips else None)

    def by_id(folder: str, read: Callable[[Section], Record]) -> Registry[Record]:
        records: Registry[Record] = Registry(files[folder].hides_nothing)
        firsts: dict[str, Name] = {}
        for top in files[folder].values():
            name = top.name(ID_KEYS[folder])
            if name is None:
                records.complete = False
            elif name.text in firsts:
                repeated.append((name, firsts[name.text]))
            else:
                firsts[name.text], records[name.text] = name, read(top)
        return records

    resources = setup.section("resources").registry(lambda _, section: _resource(section))
    resources.complete &= setup_known
    for left_empty in [name for name in resources if setup.section("resources").value(name) is None]:
        del resources[left_empty]
    abilities: Registry[Name] = Registry(setup_known and not setup.is_broken("abilities"))
    abilities.update({name.text: name for name in setup.names("abilities")})
    return Forms(
        client_id=client_id,
        sub_controller=sub_name,
        model_id=model_id,
        slots=setup.names("slots"),
        resources=resources,
        abilities=abilities,
        parry_window=number_or_default(setup, "parryWindow"),
        forms=by_id("forms", lambda top: _form(top, clip_length)),
        weapons=by_id("weapons", lambda top: read_weapon(top, clip_length)),
        skills=by_id("skills", read_skill),
        charms=by_id("charms", lambda top: Charm(top.text("charmId"), top.name("formId"), top.name("weapon"), top)),
        repeated=tuple(repeated),
        source=setup,
    )


def _resource(section: Section) -> Resource:
    most, start = section.number("max"), section.optional_number("start")
    start = most if start is None else min(start, most)
    return Resource(most, start, section.number("perSecond"), section.number("perHit"), section)


def _form(top: Section, clip_length: ClipLength) -> Form:
    animation = top.name("switchAnimation") if top.text("switchAnimation") else None
    written = top.optional_number("switchDuration")
    return Form(
        id=top.text("formId"),
        weapon=top.name("defaultWeapon"),
        skills={slot: name for slot, (key, _) in SKILL_SLOTS.items() if (name := top.name(key))},
        switch_animation=animation,
        switch_duration=clip_length(animation) if written is None else written,
        unlock=top.name("unlockCondition") if top.text("unlockCondition") else None,
        source=top,
    )
