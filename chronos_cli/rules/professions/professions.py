"""Professions and the controllers that they allow."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.profession import Profession
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.controller.references import no_such_file
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.follow_on import in_doubt
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import PACK


@semantic_rule("unknown-profession", Severity.ERROR, msg("the plugin has no profession to give to new players"))
def unknown_profession(meaning: Meaning) -> Iterator[Finding]:
    """The pack has professions, but not the default one.

    `default_profession` in `setting.yml` is the `id` inside a profession's file, not the file's name. Unless you set
    it, it is `chronos:common`. A pack with no `setting.yml` may be only a part of the server's, and gets an `info`.

    Bad:
        --- setting.yml
        schema_version: 3
        default_profession: chronos:commoner
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: []}
    Good:
        --- setting.yml
        schema_version: 3
        default_profession: chronos:common
    """
    pack = meaning.pack
    name, source, known = pack.setting.default_profession, pack.setting.source, pack.professions
    if (
        name is None
        or not known
        or not meaning.names.lacks(Kind.PROFESSION, PACK, name)
        or in_doubt(source, "default_profession")
    ):
        return
    mend = msg('set "default_profession" in setting.yml to one of: {ids}', ids=list(known))
    if source.has("default_profession"):
        message = msg('no profession has the id "{id}"', id=name)
        yield Finding(source.value_span("default_profession"), message, mend, suggest(name, known))
        return
    message = msg('"default_profession" is not set, so it is "{id}", and no profession has that id', id=name)
    if "setting.yml" in pack.documents:
        yield Finding(source.span, message, mend)
    else:
        yield Finding(pack.all_professions[0].source.value_span("id"), message, mend, severity=Severity.INFO)


@semantic_rule("unknown-controller", Severity.ERROR, msg("the player gets no combat moves from it"))
def unknown_controller(meaning: Meaning) -> Iterator[Finding]:
    """A profession, `chronos.toml` or the old form of `setting.yml` names a controller that does not exist.

    A controller's id is its path under `controllers/`, without `.yml`. Triggers that are switched off are not
    checked.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [swrod]}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
    """
    pack = meaning.pack
    for use in meaning.names.unknown(Kind.CONTROLLER):
        if not isinstance(use.holder, Profession) or use.key == "routes":
            continue
        if use.key == "allowed":
            finding = no_such_file(use.written, "controllers", pack.controllers, pack)
            yield finding._replace(effect=msg("the whole reload fails"))
        elif use.name not in use.holder.allowed:
            yield no_such_file(use.written, "controllers", pack.controllers, pack)
    for own in pack.config.balance.controllers.values():
        if pack.controllers.lacks(own.name.text):
            finding = no_such_file(own.name, "controllers", pack.controllers, pack)
            yield finding._replace(effect=msg("no weapon gets these settings"))


@rule("controller-not-allowed", Severity.ERROR, msg("players of this profession never get that controller"))
def controller_not_allowed(pack: Pack) -> Iterator[Finding]:
    """A profession's `default`, or one of its triggers, names a controller that it does not allow.

    `allowed` decides what a player of the profession may use.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [], default: sword}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword], default: sword}
    """
    for profession in pack.all_professions:
        for name, span in _chosen(profession):
            if not pack.controllers.lacks(name) and forbids(pack, profession, name):
                message = msg(
                    '"{controller}" is not among the controllers that this profession allows', controller=name
                )
                yield Finding(span, message, msg('add it to "controllers.allowed", or name one that is there'))


@semantic_rule("unreachable-controller", Severity.WARNING, msg("no player can ever get this controller"))
def unreachable_controller(meaning: Meaning) -> Iterator[Finding]:
    """No profession allows this controller, and no controller extends it.

    Once a pack has professions, a player can only be given a controller that theirs allows, even by a command or by
    another plugin.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: []}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers: {allowed: [sword]}
    """
    pack, professions = meaning.pack, meaning.pack.all_professions
    if not professions or not pack.professions.complete or not all(each.allowed.complete for each in professions):
        return
    if any(profession.converted for profession in professions):
        return  # The old form of setting.yml allows every controller.
    named = {use.name for use in meaning.names.references(Kind.CONTROLLER) if isinstance(use.holder, Profession)}
    left_out = [name for name in pack.controllers if name not in named]
    misspelt = {suggest(name, left_out) for name in named if pack.controllers.lacks(name)}
    for controller, heirs, lost_heir in meaning.families.values():
        if not (controller.id in named or controller.id in misspelt or heirs or lost_heir):
            message = msg('no profession allows the controller "{controller}"', controller=controller.id)
            yield Finding(controller.source.span, message, msg('add it to "controllers.allowed" of a profession'))


@rule("ignored-triggers", Severity.WARNING, msg("only the main-hand item chooses the controller"))
def ignored_triggers(pack: Pack) -> Iterator[Finding]:
    """Triggers and the main-hand router are both on, so the triggers are ignored.

    The two routers cannot be combined. If an item names no controller, the player gets `default`, and no trigger is
    tried.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers:
          allowed: [sword]
          router: {main_hand: {enabled: true, path: weapon}, triggers: {enable: true}}
    Good:
        --- professions/common.yml
        schema_version: 1
        id: chronos:common
        display_name: Common
        controllers:
          allowed: [sword]
          router: {main_hand: {enabled: true, path: weapon}, triggers: {enable: false}}
    """
    for profession in pack.all_professions:
        router = profession.router
        if router.by_main_hand and router.by_triggers:
            message = msg("the triggers are ignored, because the main-hand router is on too")
            yield Finding(router.triggers_source.span, message, msg("switch one of the two off"))


def forbids(pack: Pack, profession: Profession, controller_id: str) -> bool:
    """Whether `allowed` surely lacks this controller, and does not merely misspell it."""
    allowed = profession.allowed
    if profession.converted or not allowed.lacks(controller_id):
        return False
    return not any(
        pack.controllers.lacks(name) and suggest(name, pack.controllers) == controller_id for name in allowed
    )


def _chosen(profession: Profession) -> list[Name]:
    """The controllers that routing can arrive at."""
    router = profession.router
    names = [profession.default, *(trigger.controller for trigger in router.triggers if router.by_triggers)]
    return [name for name in names if name and name.text]


RULES = (unknown_profession, unknown_controller, controller_not_allowed, unreachable_controller, ignored_triggers)
