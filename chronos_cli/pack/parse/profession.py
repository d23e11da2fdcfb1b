"""Reads a profession, `setting.yml` or `keybinding.yml`."""

from chronos_cli.pack.records.profession import (
    OLD_SETTING_KEYS,
    Keybinding,
    Profession,
    ProfessionSkill,
    Router,
    RouterTrigger,
    Selector,
    Setting,
    SkillRoute,
    Slot,
)
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section


def read_keybinding(top: Section, readable: bool) -> Keybinding:
    written = top.section("keys")
    keys = written.registry(lambda key, _: Name(written.text(key), written.value_span(key)))
    keys.complete &= readable
    return Keybinding(keys, top.names("skill_slots"), top)


def read_setting(top: Section, readable: bool) -> Setting:
    current = top.value("schema_version") == 3 or top.is_broken("schema_version")
    old_form = not current and any(key in top.node for key in OLD_SETTING_KEYS)
    sound = readable and not top.is_broken("default_profession")
    return Setting(top.text("default_profession") if sound else None, _converted(top) if old_form else None, top)


def read_profession(top: Section) -> Profession:
    controllers, skills = top.section("controllers"), top.section("skills")
    router = controllers.section("router")
    return Profession(
        id=top.optional_text("id"),
        routed=controllers.text("mode") == "ROUTED",
        allowed=_listed(controllers, "allowed"),
        default=_filled(controllers.name("default")),
        router=_router(router.section("main_hand"), "enabled", router.section("triggers")),
        allowed_skills=_listed(skills, "allowed"),
        loadout={
            key: Slot(slot.name("skill"), slot.integer("level"), slot)
            for key, slot in skills.section("loadout").entries()
        },
        skills=skills.section("definitions").registry(_skill),
        converted=False,
        source=top,
    )


def _converted(top: Section) -> Profession:
    """It allows every controller of the pack, which linking fills in."""
    return Profession(
        id=top.schema["properties"]["default_profession"]["default"],
        routed=True,
        allowed=Registry(),
        default=_filled(top.name("default_controller")),
        router=_router(top.section("switch_by_main_hand"), "enable", top.section("triggers")),
        allowed_skills=Registry(),
        loadout={},
        skills=Registry(),
        converted=True,
        source=top,
    )


def _filled(name: Name | None) -> Name | None:
    return name if name and name.text else None


def _listed(owner: Section, key: str) -> Registry[Name]:
    names, written = owner.names(key), owner.value(key)
    listed: Registry[Name] = Registry(
        not owner.is_broken(key) and (not isinstance(written, list) or len(written) == len(names))
    )
    listed.update({name.text: name for name in names})
    return listed


def _router(main_hand: Section, switch: str, triggers: Section) -> Router:
    entries = tuple(_trigger(name, trigger) for name, trigger in triggers.section("list").entries())
    return Router(main_hand.flag(switch), main_hand.text("path"), triggers.flag("enable"), entries, triggers)


def _trigger(name: str, trigger: Section) -> RouterTrigger:
    hands = {fact: trigger.section(fact) for fact in ("main_hand", "off_hand")}
    conditions = [(fact, hand.text("path"), hand.text("value")) for fact, hand in hands.items()]
    conditions.append(("papi", trigger.text("papi"), trigger.text("papi_value")))
    return RouterTrigger(name, trigger.name("controller"), tuple(filter(all, conditions)), trigger)


def _skill(skill_id: str, skill: Section) -> ProfessionSkill:
    routes = {
        controller: SkillRoute(route.optional_text("chain"), route.optional_text("entry"), route)
        for controller, route in skill.section("routes").entries()
    }
    aim = skill.section("selector")
    selector = Selector(aim.text("interaction"), aim.integer("timeout_ticks")) if skill.has("selector") else None
    return ProfessionSkill(skill_id, skill.text("trigger"), routes, selector, skill)
