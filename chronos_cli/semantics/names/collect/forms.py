"""The names in `forms.yml`, and in the files of forms, weapons, skills and charms."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.forms import SKILL_SLOTS, Charm, Form, Forms
from chronos_cli.pack.records.skill import Skill
from chronos_cli.pack.records.weapon import ANIMATION_KEYS, Weapon
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.occurrence import FORMS, PACK, Role


def setup_names(forms: Forms) -> FileNames:
    names = FileNames(forms.source.node.text)
    names.holder = forms
    names.add_value(Kind.CLIENT, Role.REFERENCE, PACK, forms.source, "client_controller_id")
    names.add_value(Kind.SUB_CONTROLLER, Role.REFERENCE, FORMS, forms.source, "controller")
    for slot in forms.slots:
        names.add_name(Kind.FORM, Role.REFERENCE, FORMS, "slots", slot)
    for ability in forms.source.names("abilities"):
        names.add_name(Kind.ABILITY, Role.DEFINITION, FORMS, "abilities", ability)
    return names


def form_names(form: Form) -> FileNames:
    names = _defining(form, Kind.FORM, "formId")
    names.add_name(Kind.WEAPON, Role.REFERENCE, FORMS, "defaultWeapon", form.weapon)
    names.add_name(Kind.CLIENT_STATE, Role.REFERENCE, FORMS, "switchAnimation", form.switch_animation)
    names.add_name(Kind.ABILITY, Role.REFERENCE, FORMS, "unlockCondition", form.unlock)
    for slot, skill in form.skills.items():
        names.add_name(Kind.SKILL, Role.REFERENCE, FORMS, SKILL_SLOTS[slot].key, skill)
    return names


def weapon_names(weapon: Weapon) -> FileNames:
    names = _defining(weapon, Kind.WEAPON, "weaponId")
    names.add_name(Kind.FORM, Role.REFERENCE, FORMS, "formId", weapon.form)
    for attack in weapon.attacks.values():
        names.add_name(Kind.CLIENT_STATE, Role.REFERENCE, FORMS, ANIMATION_KEYS[attack.type], attack.animation)
    return names


def skill_names(skill: Skill) -> FileNames:
    names = _defining(skill, Kind.SKILL, "skillId")
    names.add_name(Kind.CLIENT_STATE, Role.REFERENCE, FORMS, "castAnimation", skill.animation)
    return names


def charm_names(charm: Charm) -> FileNames:
    names = _defining(charm, Kind.CHARM, "charmId")
    names.add_name(Kind.FORM, Role.REFERENCE, FORMS, "formId", charm.form)
    names.add_name(Kind.WEAPON, Role.REFERENCE, FORMS, "weapon", charm.weapon)
    return names


def _defining(record: Form | Weapon | Skill | Charm, kind: Kind, key: str) -> FileNames:
    names = FileNames(record.source.node.text)
    names.add_value(kind, Role.DEFINITION, FORMS, record.source, key)
    return names
