"""The names in a profession's file, in `setting.yml` and in `keybinding.yml`."""

from chronos_cli.base.name_kind import Kind
from chronos_cli.pack.records.profession import ANY_CONTROLLER, Keybinding, Profession, Setting
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.collect.placeholders import add_cooldowns, kind_given_by
from chronos_cli.semantics.names.occurrence import PACK, Role, Scope, Within


def keybinding_names(keybinding: Keybinding) -> FileNames:
    names = FileNames(keybinding.source.node.text)
    for key in keybinding.keys:
        names.add_key(Kind.KEY, Role.DEFINITION, PACK, keybinding.source.section("keys"), "keys", key)
    for slot in keybinding.skill_slots:
        names.add_name(Kind.KEY, Role.REFERENCE, PACK, "skill_slots", slot)
    return names


def setting_names(setting: Setting) -> FileNames:
    names = FileNames(setting.source.node.text)
    names.add_value(Kind.PROFESSION, Role.REFERENCE, PACK, setting.source, "default_profession")
    return names


def profession_names(profession: Profession) -> FileNames:
    top, router = profession.source, profession.router
    names = FileNames(top.node.text)
    names.holder = profession
    names.add_name(Kind.CONTROLLER, Role.REFERENCE, PACK, "default", profession.default)
    for trigger in router.triggers:
        if trigger.controller and trigger.controller.text:
            role = Role.REFERENCE if router.by_triggers else Role.MENTION
            names.add_name(Kind.CONTROLLER, role, PACK, "controller", trigger.controller)
        _add_placeholder(names, trigger.source)
    if not profession.converted:
        names.add_value(Kind.PROFESSION, Role.DEFINITION, PACK, top, "id")
        _add_allowed(names, Kind.CONTROLLER, PACK, top.section("controllers"), profession.allowed)
        _add_skills(names, profession)
    return names


def _add_placeholder(names: FileNames, trigger: Section) -> None:
    if placeholder := trigger.text("papi"):
        allowed = Scope(Within.PROFESSION, names.text.file, ANY_CONTROLLER)
        add_cooldowns(names, allowed, "papi", placeholder, names.text, trigger.node.places["papi"][2:])
        if kind := kind_given_by(placeholder):
            names.add_value(kind, Role.MENTION, PACK if kind is Kind.CONTROLLER else allowed, trigger, "papi_value")


def _add_allowed(names: FileNames, kind: Kind, scope: Scope, owner: Section, kept: Registry[Name]) -> None:
    """Of a name that is listed twice, only the entry that is kept is a reference."""
    for name in owner.names("allowed"):
        names.add_name(kind, Role.REFERENCE if kept[name.text] == name else Role.MENTION, scope, "allowed", name)


def _add_skills(names: FileNames, profession: Profession) -> None:
    skills, own = profession.source.section("skills"), Scope(Within.PROFESSION, names.text.file)
    _add_allowed(names, Kind.SKILL, own, skills, profession.allowed_skills)
    for key, slot in profession.loadout.items():
        names.add_key(Kind.KEY, Role.REFERENCE, PACK, skills.section("loadout"), "loadout", key)
        names.add_name(Kind.SKILL, Role.REFERENCE, own, "skill", slot.skill)
    for skill in profession.skills.values():
        names.holder = profession
        names.add_key(Kind.SKILL, Role.DEFINITION, own, skills.section("definitions"), "definitions", skill.id)
        for controller, route in skill.routes.items():
            names.holder = profession
            if controller != ANY_CONTROLLER:
                routes = skill.source.section("routes")
                names.add_key(Kind.CONTROLLER, Role.REFERENCE, PACK, routes, "routes", controller)
            names.holder, routed = route, own._replace(inner=controller)
            names.add_value(Kind.CHAIN, Role.REFERENCE, routed, route.source, "chain")
            # It points at a root, and it is that root which uses the state.
            names.add_value(Kind.STATE, Role.MENTION, routed, route.source, "entry")
