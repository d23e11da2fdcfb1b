"""Forms, weapons, skills and charms, against each other."""

from collections.abc import Iterable, Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.forms import SKILL_SLOTS, Forms
from chronos_cli.pack.records.skill import BUFF_TYPES, DEBUFF_TYPES, DIRECTIONS, NEEDED_PARAMS, Skill
from chronos_cli.pack.records.weapon import ON_HIT_TYPES
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.rules.forms.example import in_a_whole_pack
from chronos_cli.rules.forms.names import unknown_in_forms
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning

_SIMULATED_WORDS: dict[str, Iterable[str]] = {"Buff": BUFF_TYPES, "Debuff": DEBUFF_TYPES, "Mobility": DIRECTIONS}


def _held_weapons(forms: Forms) -> Iterator[tuple[str | None, Name]]:
    """Each weapon that a form or a charm names, with the form that would hold it."""
    yield from ((form.id, form.weapon) for form in forms.forms.values() if form.weapon)
    yield from ((each.form and each.form.text, each.weapon) for each in forms.charms.values() if each.weapon)


def _skills(pack: Pack) -> Iterable[Skill]:
    return pack.forms.skills.values() if pack.forms else ()


@semantic_rule("unknown-form", Severity.ERROR, msg("the slot, weapon or charm belongs to no form, and is never used"))
@in_a_whole_pack
def unknown_form(meaning: Meaning) -> Iterator[Finding]:
    """A slot, a weapon, a charm or a script names a form that does not exist.

    A form is named by the `formId` inside its file, not by the file's name.

    Bad:
        --- charms/plume.yml
        {charmId: plume, formId: skye, weapon: blade}
    Good:
        --- charms/plume.yml
        {charmId: plume, formId: sky, weapon: blade}
    """
    return unknown_in_forms(meaning, Kind.FORM)


@semantic_rule("unknown-weapon", Severity.ERROR, msg("the player has nothing to attack with"))
@in_a_whole_pack
def unknown_weapon(meaning: Meaning) -> Iterator[Finding]:
    """A form or a charm names a weapon that does not exist.

    A weapon is named by the `weaponId` inside its file, not by the file's name.

    Bad:
        --- charms/plume.yml
        {charmId: plume, formId: sky, weapon: blad}
    Good:
        --- charms/plume.yml
        {charmId: plume, formId: sky, weapon: blade}
    """
    return unknown_in_forms(meaning, Kind.WEAPON)


@semantic_rule("unknown-ability", Severity.ERROR, msg("the form can never be unlocked"))
@in_a_whole_pack
def unknown_ability(meaning: Meaning) -> Iterator[Finding]:
    """An `unlockCondition`, or a script's `unlock`, is not one of the `abilities` in `forms.yml`.

    Leave `unlockCondition` out for a form that is open from the start.

    Bad:
        --- forms/sky.yml
        {formId: sky, defaultWeapon: blade, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward,
         unlockCondition: flihgt}
    Good:
        --- forms/sky.yml
        {formId: sky, defaultWeapon: blade, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward,
         unlockCondition: flight}
    """
    if (forms := meaning.pack.forms) and not in_doubt(forms.source, "abilities"):
        yield from unknown_in_forms(meaning, Kind.ABILITY)


@rule("unknown-charm", Severity.ERROR, msg("the script is not run"))
@in_a_whole_pack
def unknown_charm(pack: Pack) -> Iterable[Finding]:
    """A script's `equip` or `unequip` names a charm that does not exist.

    A charm is named by the `charmId` inside its file, not by the file's name.

    Bad:
        --- scripts/charm.yml
        {form: sky, timeline: [{at: 0, equip: plum}]}
        --- charms/plume.yml
        {charmId: plume, formId: sky, weapon: blade}
    Good:
        --- scripts/charm.yml
        {form: sky, timeline: [{at: 0, equip: plume}]}
    """
    # Only scripts name charms, and scripts are checked step by step.
    return ()


@rule("weapon-form-mismatch", Severity.ERROR, msg("the form would fight with another form's moves"))
@in_a_whole_pack
def weapon_form_mismatch(pack: Pack) -> Iterator[Finding]:
    """A form, or a charm for it, holds a weapon that belongs to another form.

    A weapon belongs to the one form that its `formId` names. Each form needs its own weapon file, even if the attacks
    are the same.

    Bad:
        --- forms/wind.yml
        {formId: wind, defaultWeapon: blade, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward}
    Good:
        --- forms/wind.yml
        {formId: wind, defaultWeapon: fan, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward}
        --- weapons/fan.yml
        {weaponId: fan, formId: wind, baseDamage: 6, comboWindow: 300,
         attack1Anim: act, attack2Anim: act, attack3Anim: act,
         airAttackAnim: act, upAttackAnim: act, downAttackAnim: act,
         durations: {attack1: 300, attack2: 300, attack3: 300, air: 300, up: 300, down: 300}}
    """
    if not (forms := pack.forms):
        return
    for holder, name in _held_weapons(forms):
        owner = forms.weapons[name.text].form if name.text in forms.weapons else None
        if owner and owner.text != holder and owner.text in forms.forms and holder in forms.forms:
            message = msg(
                'weapon "{weapon}" belongs to form "{owner}", not to "{form}"',
                weapon=name.text,
                owner=owner.text,
                form=holder,
            )
            mend = msg('name a weapon of "{form}", or change "formId" in {file}', form=holder, file=owner.span.file)
            yield Finding(name.span, message, mend)


@rule("wrong-resource", Severity.ERROR, msg("casting it uses the wrong resource"))
@in_a_whole_pack
def wrong_resource(pack: Pack) -> Iterator[Finding]:
    """A soul skill costs SpiritPower, or a spirit skill costs SoulPower.

    `soulSkill` takes a skill whose `resourceType` is `SoulPower`. The two spirit skills take `SpiritPower`.

    Bad:
        --- forms/sky.yml
        {formId: sky, defaultWeapon: blade, soulSkill: ward, spiritSkill1: ward, spiritSkill2: ward}
    Good:
        --- forms/sky.yml
        {formId: sky, defaultWeapon: blade, soulSkill: beam, spiritSkill1: ward, spiritSkill2: ward}
    """
    if not (forms := pack.forms):
        return
    for form in forms.forms.values():
        for slot, name in form.skills.items():
            skill, (key, wanted) = forms.skills.get(name.text), SKILL_SLOTS[slot]
            if skill and skill.resource not in (None, wanted):
                message = msg(
                    '"{key}" must cost {wanted}, but "{skill}" costs {resource}',
                    key=key,
                    wanted=wanted,
                    skill=skill.id,
                    resource=skill.resource,
                )
                mend = msg('name another skill, or change "resourceType" in {file}', file=skill.source.span.file)
                yield Finding(name.span, message, mend)


@rule("unaffordable-skill", Severity.ERROR, msg("the skill can never be cast"))
@in_a_whole_pack
def unaffordable_skill(pack: Pack) -> Iterator[Finding]:
    """A skill costs more than the player can ever hold.

    The limit is the resource's `max` in `forms.yml`.

    Bad:
        --- skills/ward.yml
        {skillId: ward, resourceType: SpiritPower, resourceCost: 300, castAnimation: act, castDuration: 300,
         effectType: Shield, effectParams: {absorbAmount: 10, duration: 2000}}
    Good:
        --- skills/ward.yml
        {skillId: ward, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
         effectType: Shield, effectParams: {absorbAmount: 10, duration: 2000}}
    """
    if not (forms := pack.forms):
        return
    for skill in forms.skills.values():
        name, span = skill.resource or "", skill.source.value_span("resourceCost")
        resource = forms.resources.get(name)
        if resource and resource.source.has("max") and skill.cost > resource.max:
            message = msg(
                '"{skill}" costs {cost} {resource}, but the player holds {limit} at most',
                skill=skill.id,
                cost=skill.cost,
                resource=name,
                limit=resource.max,
            )
            yield Finding(span, message, msg('lower the cost, or raise "max" in forms.yml'))
        elif name and skill.cost and forms.resources.lacks(name) and not in_doubt(forms.source, "resources", name):
            message = msg('"{skill}" costs {resource}, which the player does not have', skill=skill.id, resource=name)
            yield Finding(span, message, msg('add it under "resources" in forms.yml'))


@rule("missing-effect-param", Severity.ERROR, msg("the skill's effect cannot be worked out"))
def missing_effect_param(pack: Pack) -> Iterator[Finding]:
    """`effectParams` lacks something that the skill's `effectType` needs.

    A Projectile needs `speed`, `damage` and `piercing`; Melee, `radius`, `damage` and `knockback`; a Shield,
    `absorbAmount` and `duration`; a Buff, `buffType`, `duration` and `magnitude`; a Debuff, `debuffType`, `duration`
    and `radius`; a Summon, `entityId`, `duration` and `count`; Mobility, `distance`, `direction` and `invincible`.

    Bad:
        --- skills/ward.yml
        {skillId: ward, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
         effectType: Shield, effectParams: {duration: 2000}}
    Good:
        --- skills/ward.yml
        {skillId: ward, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
         effectType: Shield, effectParams: {absorbAmount: 10, duration: 2000}}
    """
    for skill in _skills(pack):
        params = skill.source.section("effectParams")
        keys = [msg('"{name}"', name=key) for key in _missing(skill)]
        if keys and skill.source.has("effectParams"):
            message = msg("the effect type {type} needs {keys}", type=skill.effect_type, keys=keys)
            slips = (
                msg('"{written}" may be a misspelling of "{key}"', written=written, key=key)
                for written, key in _misspelt(skill).items()
            )
            yield Finding(params.span, message, next(slips, msg('add {keys} to "effectParams"', keys=keys)))


def _missing(skill: Skill) -> list[str]:
    params = skill.source.section("effectParams")
    return [key for key in NEEDED_PARAMS.get(skill.effect_type, ()) if params.node.get(key) is None]


def _misspelt(skill: Skill) -> dict[str, str]:
    """Each key that was probably meant as a needed one, with that one."""
    missing = _missing(skill)
    return {written: key for written in _strangers(skill) if (key := suggest(written, missing))}


def _strangers(skill: Skill) -> list[str]:
    params = skill.source.section("effectParams")
    return [key for key in params.written() if key not in params.schema["properties"]]


def _unless_among(word: Name, words: list[str]) -> Iterator[Finding]:
    if word.text not in words:
        message = msg('the simulator does not know "{name}"', name=word.text)
        yield Finding(word.span, message, msg("it knows {words}", words=words), suggest(word.text, words))


@rule("unsimulated-effect", Severity.INFO, msg("it changes nothing in a simulation"))
def unsimulated_effect(pack: Pack) -> Iterator[Finding]:
    """`effectParams` or `onHit` has a name that the simulator does not know.

    That is fine if the game knows it. If it is a misspelling, the simulated effect does less than was meant.

    Bad:
        --- skills/rage.yml
        {skillId: rage, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
         effectType: Buff, effectParams: {buffType: atack, duration: 2000, magnitude: 0.5}}
    Good:
        --- skills/rage.yml
        {skillId: rage, resourceType: SpiritPower, resourceCost: 30, castAnimation: act, castDuration: 300,
         effectType: Buff, effectParams: {buffType: attack, duration: 2000, magnitude: 0.5}}
    """
    for attack in pack.forms.attacks() if pack.forms else ():
        for effect in attack.on_hit:
            yield from _unless_among(effect.type, list(ON_HIT_TYPES))
    for skill in _skills(pack):
        params, word = skill.source.section("effectParams"), skill.word
        if word and skill.effect_type in _SIMULATED_WORDS:
            yield from _unless_among(word, list(_SIMULATED_WORDS[skill.effect_type]))
        for key in _strangers(skill):
            meant = suggest(key, [known for known in params.schema["properties"] if known not in params.node])
            if key not in _misspelt(skill):
                message = msg('the simulator does not know "{name}"', name=key)
                yield Finding(params.key_span(key), message, msg("check its spelling"), meant)


RULES = (
    unknown_form,
    unknown_weapon,
    unknown_ability,
    unknown_charm,
    weapon_form_mismatch,
    wrong_resource,
    unaffordable_skill,
    missing_effect_param,
    unsimulated_effect,
)
