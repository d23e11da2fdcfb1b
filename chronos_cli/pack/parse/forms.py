"""Reads `forms.yml`, a form or a charm."""

from chronos_cli.pack.parse.weapon import number_or_default
from chronos_cli.pack.records.forms import (
    SKILL_SLOTS,
    Charm,
    Form,
    Forms,
    Resource,
)
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Name, Section


def read_setup(setup: Section) -> Forms:
    """What `forms.yml` says by itself. Linking adds what the other files hold."""
    known = bool(setup.node)
    resources = setup.section("resources").registry(lambda _, section: _resource(section))
    resources.complete &= known
    for left_empty in [name for name in resources if setup.section("resources").value(name) is None]:
        del resources[left_empty]
    abilities: Registry[Name] = Registry(known and not setup.is_broken("abilities"))
    abilities.update({name.text: name for name in setup.names("abilities")})
    return Forms(
        client_id=setup.optional_text("client_controller_id"),
        sub_controller=setup.optional_text("controller"),
        model_id=setup.text("model"),
        slots=setup.names("slots"),
        resources=resources,
        abilities=abilities,
        parry_window=number_or_default(setup, "parryWindow"),
        forms=Registry(),
        weapons=Registry(),
        skills=Registry(),
        charms=Registry(),
        repeated=(),
        source=setup,
    )


def read_charm(top: Section) -> Charm:
    return Charm(top.text("charmId"), top.name("formId"), top.name("weapon"), top)


def _resource(section: Section) -> Resource:
    most, start = section.number("max"), section.optional_number("start")
    start = most if start is None else min(start, most)
    return Resource(most, start, section.number("perSecond"), section.number("perHit"), section)


def read_form(top: Section) -> Form:
    return Form(
        id=top.text("formId"),
        weapon=top.name("defaultWeapon"),
        skills={slot: name for slot, (key, _) in SKILL_SLOTS.items() if (name := top.name(key))},
        switch_animation=top.name("switchAnimation") if top.text("switchAnimation") else None,
        switch_duration=top.optional_number("switchDuration"),
        unlock=top.name("unlockCondition") if top.text("unlockCondition") else None,
        source=top,
    )
