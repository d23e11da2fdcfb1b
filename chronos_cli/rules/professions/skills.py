"""A profession's skills and their routes."""

from collections.abc import Iterable, Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import LEGACY_CHAIN, Controller
from chronos_cli.pack.records.profession import ANY_CONTROLLER, Profession, SkillRoute
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.rules.professions.professions import forbids
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence, Within


@semantic_rule("unknown-skill", Severity.ERROR, msg("the whole reload fails"))
def unknown_skill(meaning: Meaning) -> Iterator[Finding]:
    """A skill is missing from `allowed` or from `definitions`.

    `allowed` says that the profession may use it, and `definitions` says what it does. A `loadout` can only hold
    such a skill.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
        skills:
          allowed: []
          definitions: {"rpg:slash": {routes: {sword: {chain: legacy, entry: slash}}}}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
        skills:
          allowed: ["rpg:slash"]
          definitions: {"rpg:slash": {routes: {sword: {chain: legacy, entry: slash}}}}
    """
    undefined = list(meaning.names.unknown(Kind.SKILL, Within.PROFESSION))
    for profession in meaning.pack.all_professions:
        if not any(in_doubt(profession.source, "skills", key) for key in ("allowed", "definitions")):
            yield from _unmatched_skills(profession, [use for use in undefined if use.holder is profession])


@rule("bad-route", Severity.ERROR, msg("the whole reload fails"))
def bad_route(pack: Pack) -> Iterator[Finding]:
    """A skill's route does not lead to a root of a chain, in a controller that the profession allows.

    `chain` is an id under that controller's `combo_chains`, or `legacy` for its `combo`; chains are not inherited.
    A route for `"*"` must work for every allowed controller.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
        skills:
          allowed: ["rpg:slash"]
          definitions: {"rpg:slash": {routes: {sword: {chain: combo, entry: slash}}}}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
        skills:
          allowed: ["rpg:slash"]
          definitions: {"rpg:slash": {routes: {sword: {chain: legacy, entry: slash}}}}
    """
    for profession in pack.all_professions:
        for skill in profession.skills.values():
            for name, route in skill.routes.items():
                if finding := _route_fault(pack, profession, name, route):
                    yield finding


def _unmatched_skills(profession: Profession, undefined: list[Occurrence]) -> Iterator[Finding]:
    allowed, defined = profession.allowed_skills, profession.skills
    unlisted = {name: skill for name, skill in defined.items() if allowed.lacks(name)}
    for use in undefined:
        if use.key == "allowed":
            meant = _similar_skill(use.name, unlisted)
            unlisted.pop(meant or "", None)
            message = msg('the skill "{skill}" is allowed, but has no definition', skill=use.name)
            yield Finding(use.span, message, msg('add it under "definitions", or remove it here'), meant)
        elif allowed.lacks(use.name):
            message = msg('this profession has no skill "{skill}"', skill=use.name)
            mend = msg('write one of its skills, or add this one to "allowed" and "definitions"')
            yield Finding(use.span, message, mend, _similar_skill(use.name, defined))
    for name, skill in unlisted.items():
        message = msg('the skill "{skill}" is defined, but not allowed', skill=name)
        yield Finding(skill.source.span, message, msg('add it to "skills.allowed", or remove its definition'))


def _similar_skill(name: str, known: Iterable[str]) -> str | None:
    """A shared namespace alone does not make two ids alike."""
    own = name.rpartition(":")[2]
    by_own_name = {other.rpartition(":")[2]: other for other in known}
    return by_own_name.get(own) or by_own_name.get(suggest(own, by_own_name) or "")


def _route_fault(pack: Pack, profession: Profession, name: str, route: SkillRoute) -> Finding | None:
    if name != ANY_CONTROLLER and name not in profession.allowed and pack.controllers.lacks(name):
        message = msg('this route is for the controller "{controller}", which does not exist', controller=name)
        mend = msg('write a controller that the profession allows, or "*" for all of them')
        return Finding(route.source.span, message, mend, suggest(name, profession.allowed))
    if name != ANY_CONTROLLER and forbids(pack, profession, name):
        message = msg('this route is for "{controller}", which the profession does not allow', controller=name)
        return Finding(route.source.span, message, msg('add it to "controllers.allowed", or remove the route'))
    for controller_id in profession.allowed if name == ANY_CONTROLLER else [name]:
        controller = pack.controllers.get(controller_id)
        if controller and (finding := _dead_end(controller, route)):
            if name == ANY_CONTROLLER and len(profession.allowed) > 1:
                mend = msg('"*" must work for every allowed controller: add what is missing, or write a route for each')
                return finding._replace(mend=mend)
            return finding
    return None


def _dead_end(controller: Controller, route: SkillRoute) -> Finding | None:
    chains, entry = controller.chains, route.entry
    if route.chain is None or in_doubt(controller.source, "combo" if route.chain == LEGACY_CHAIN else "combo_chains"):
        return None
    if chains.lacks(route.chain):
        message = msg(
            'the controller "{controller}" has no chain "{chain}"', controller=controller.id, chain=route.chain
        )
        mend = msg('write an id from under its "combo_chains", or "legacy" for its "combo"')
        meant = LEGACY_CHAIN if route.chain == "combo" and LEGACY_CHAIN in chains else suggest(route.chain, chains)
        return Finding(route.source.value_span("chain"), message, mend, meant)
    chain = chains.get(route.chain)
    if chain is None or entry is None or not chain.roots.lacks(entry):
        return None
    meant = suggest(entry, chain.roots)
    if meant and entry in controller.states and controller.states.lacks(meant):
        return None  # It is the root that is misspelt.
    message = msg(
        '"{entry}" is not a root of the chain "{chain}" in "{controller}"',
        entry=entry,
        chain=chain.id,
        controller=controller.id,
    )
    above = next((node.root.state for node in chain.nodes() if node.state == entry), None)
    mend = msg('write a node that is directly under the chain, not under a "derive"')
    return Finding(route.source.value_span("entry"), message, mend, above or meant)


RULES = (unknown_skill, bad_route)
