"""References from a controller to its client and to its parent, and ids that are taken twice."""

from collections.abc import Callable, Iterable, Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import Forms
from chronos_cli.pack.records.profession import OLD_SETTING_KEYS, Profession
from chronos_cli.pack.records.state import State
from chronos_cli.pack.registry import Record, Registry
from chronos_cli.pack.schema.section import Name
from chronos_cli.rules.engine.rule import rule, semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Occurrence, Within

_NOTHING_ANIMATES = msg("the move runs on the server, but the player's model does not animate")
_CONVERTED_SETTING = "professions/common.yml"


def no_such_file(name: Name, folder: str, records: Registry[Record], pack: Pack) -> Finding:
    """For an id that should be the path of a file under `folder`."""
    path = f"{folder}/{name.text}"
    if name.text in records.empty:
        message = msg('the file "{path}" is empty', path=f"{path}.yml")
        return Finding(name.span, message, msg("fill that file in and save it, or name another"))
    message = msg('there is no file "{path}"', path=f"{path}.yml")
    bare = name.text.replace("\\", "/").removeprefix(f"{folder}/").removesuffix(".yml")
    if bare in records:
        mend = msg('an id is the path under "{folder}", with "/" between folders and without ".yml"', folder=folder)
        return Finding(name.span, msg('"{name}" is not written as an id', name=name.text), mend, bare)
    if near := next((other for other in pack.near_misses if other.startswith(f"{path}.")), None):
        return Finding(name.span, message, msg('rename "{path}", so that it ends in ".yml"', path=near))
    if not records and (misnamed := next((other for other in pack.other_folders if _nearly(other, folder)), None)):
        return Finding(
            name.span, message, msg('rename the folder "{name}" to "{folder}"', name=misnamed, folder=folder)
        )
    moved = next((other for other in records if other.endswith(f"/{name.text}")), None)
    mend = msg('write the id of a file under "{folder}", or add this file', folder=folder)
    return Finding(name.span, message, mend, moved or suggest(name.text, records))


def _nearly(name: str, folder: str) -> bool:
    return name.lower().removesuffix("s") == folder.removesuffix("s")


def _quoted(names: Iterable[object]) -> list[Message]:
    return [msg('"{name}"', name=name) for name in dict.fromkeys(names)]


@semantic_rule("unknown-client", Severity.ERROR, msg("the plugin only logs a warning, and nothing animates"))
def unknown_client(meaning: Meaning) -> Iterator[Finding]:
    """`client_controller_id` names no file under `client/`, or an empty one.

    The id is the file's path under `client/`, without `.yml`. Capital letters count.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero.yml}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
    """
    pack = meaning.pack
    for use in meaning.names.unknown(Kind.CLIENT):
        finding = no_such_file(use.written, "client", pack.clients, pack)
        yield finding._replace(effect=msg("no form animates")) if isinstance(use.holder, Forms) else finding


def _lacks_sub(client: Client, state: State) -> bool:
    return state.sub_controller is not None and client.subs.lacks(state.sub_controller)


def _lacks_state(client: Client, state: State) -> bool:
    sub = None if state.sub_controller is None else client.subs.get(state.sub_controller)
    return sub is not None and state.client_state is not None and sub.lacks(state.client_state)


def _client_of(meaning: Meaning, use: Occurrence) -> Client:
    return meaning.pack.clients[meaning.names.home(use).owner]


def _paired(pack: Pack) -> Iterator[tuple[Controller, Client]]:
    return ((each, client) for each in pack.controllers.values() if (client := pack.client_of(each)))


def _misfit_heritage(
    pack: Pack, heir: Controller, client: Client, lacks: Callable[[Client, State], bool]
) -> list[State]:
    """Inherited states that the heir's client cannot play, without those that an ancestor is already blamed for."""
    if not heir.ancestors or pack.controllers[heir.ancestors[0]].client_id == client.id:
        return []
    misfits = []
    for state in heir.states.values():
        if state.owner == heir.id or not lacks(client, state):
            continue
        line = [pack.controllers[name] for name in heir.ancestors[: heir.ancestors.index(state.owner) + 1]]
        own = pack.client_of(line[-1])
        misspelt = own is not None and (_lacks_sub(own, state) or _lacks_state(own, state))
        if not misspelt and all(ancestor.client_id != client.id for ancestor in line):
            misfits.append(state)
    return misfits


def _at_extends(heir: Controller, client: Client, states: list[State], message: Message) -> Finding:
    mend = msg(
        "add what is missing to {file}, or give this controller its own {states}",
        file=client.source.span.file,
        states=_quoted(state.id for state in states),
    )
    return Finding(heir.setting.value_span("extends"), message, mend)


@semantic_rule("unknown-sub-controller", Severity.ERROR, _NOTHING_ANIMATES)
def unknown_sub_controller(meaning: Meaning) -> Iterator[Finding]:
    """A state's `controller` is not a sub-controller of the client.

    Sub-controllers are the top-level keys of the client file. Inherited states use the client of the controller that
    inherits them, and are reported at its `extends`.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: mian, state_name: slash, duration: 600}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: main, state_name: slash, duration: 600}
    """
    pack = meaning.pack
    for use in meaning.names.unknown(Kind.SUB_CONTROLLER):
        yield _no_such_sub(_client_of(meaning, use), use.written)
    for controller, client in _paired(pack):
        if misfits := _misfit_heritage(pack, controller, client, _lacks_sub):
            message = msg(
                "inherited states need sub-controllers that {file} lacks: {names}",
                file=client.source.span.file,
                names=_quoted(state.sub_controller for state in misfits),
            )
            yield _at_extends(controller, client, misfits, message)


def _no_such_sub(client: Client, name: Name) -> Finding:
    return Finding(
        name.span,
        msg('{file} has no sub-controller "{name}"', file=client.source.span.file, name=name.text),
        msg("write one of: {words}", words=list(client.subs)) if client.subs else msg("add it to that file"),
        suggest(name.text, client.subs),
    )


@semantic_rule("unknown-client-state", Severity.ERROR, _NOTHING_ANIMATES)
def unknown_client_state(meaning: Meaning) -> Iterator[Finding]:
    """A `state_name` is not a state of the sub-controller that is named beside it.

    It names a state of the client file, not a clip of the model. Inherited states use the client of the controller that
    inherits them, and are reported at its `extends`.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: main, state_name: slahs, duration: 600}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          cut: {controller: main, state_name: slash, duration: 600}
    """
    pack = meaning.pack
    for use in meaning.names.unknown(Kind.CLIENT_STATE, Within.CLIENT_OF):
        yield no_such_client_state(_client_of(meaning, use), use.scope.inner or "", use.written)
    for controller, client in _paired(pack):
        if misfits := _misfit_heritage(pack, controller, client, _lacks_state):
            message = msg(
                "inherited states need client states that {file} lacks: {names}",
                file=client.source.span.file,
                names=_quoted(state.client_state for state in misfits),
            )
            yield _at_extends(controller, client, misfits, message)


def no_such_client_state(client: Client, sub_name: str, name: Name) -> Finding:
    sub = client.subs[sub_name]
    message = msg('"{sub}" in {file} has no state "{name}"', sub=sub_name, file=client.source.span.file, name=name.text)
    if home := next((other for other in client.subs.values() if name.text in other.states), None):
        return Finding(name.span, message, msg('that state is under "{sub}": set "controller" to it', sub=home.name))
    if playing := next((state for state in sub.states.values() if name.text and state.animation == name.text), None):
        return Finding(name.span, message, msg("that is a clip: name the state that plays it"), playing.name)
    mend = msg('name one of the states under "{sub}", or add this one there', sub=sub_name)
    return Finding(name.span, message, mend, suggest(name.text, [*sub.states, *sub.groups]))


@semantic_rule("unknown-parent", Severity.ERROR, msg("the moves that should be inherited are missing"))
def unknown_parent(meaning: Meaning) -> Iterator[Finding]:
    """`extends` names no file under `controllers/`, or an empty one.

    The id is the file's path under `controllers/`, without `.yml`.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/shared/base.yml
        setting: {client_controller_id: hero}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, extends: base}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero, extends: shared/base}
    """
    pack = meaning.pack
    for use in meaning.names.unknown(Kind.CONTROLLER):
        if isinstance(use.holder, Controller):
            finding = no_such_file(use.written, "controllers", pack.controllers, pack)
            yield finding._replace(suggestion=None) if finding.suggestion == use.holder.id else finding


@rule("extends-cycle", Severity.ERROR, msg("the server cannot work out which moves these controllers have"))
def extends_cycle(pack: Pack) -> Iterator[Finding]:
    """Controllers extend each other in a circle.

    Put the states that they share in a controller that extends nothing. A circle is reported once, in its first file.

    Bad:
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/axe.yml
        setting: {client_controller_id: hero, extends: sword}
        --- controllers/sword.yml
        setting: {client_controller_id: hero, extends: axe}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
    """
    reported: set[str] = set()
    for controller in pack.controllers.values():
        line = (controller.id, *controller.ancestors)
        if controller.id not in reported and controller.extends and pack.controllers[line[-1]].extends == controller.id:
            reported.update(line)
            yield Finding(
                controller.setting.value_span("extends"),
                msg('"{name}" inherits from itself: {circle}', name=controller.id, circle=" → ".join((*line, line[0]))),
                msg('remove one "extends" from the circle'),
            )


@rule("duplicate-id", Severity.ERROR, msg("only one of the two can be used"))
def duplicate_id(pack: Pack) -> Iterator[Finding]:
    """Two things of one kind have the same id.

    This covers professions, the records of forms, a script's targets, and state names inside the groups of one
    sub-controller. The old form of `setting.yml` becomes `professions/common.yml`, so the two cannot both be there.

    Bad:
        --- setting.yml
        {schema_version: 3, default_profession: "rpg:archer"}
        --- professions/archer.yml
        {schema_version: 1, id: "rpg:archer", display_name: Archer, controllers: {mode: EXTERNAL, allowed: [bow]}}
        --- professions/ranger.yml
        {schema_version: 1, id: "rpg:archer", display_name: Ranger, controllers: {mode: EXTERNAL, allowed: [bow]}}
        --- controllers/bow.yml
        setting: {client_controller_id: hero}
        --- client/hero.yml
        main: {initial_state: idle, states: {idle: {animation: stand}}}
    Good:
        --- professions/ranger.yml
        {schema_version: 1, id: "rpg:ranger", display_name: Ranger, controllers: {mode: EXTERNAL, allowed: [bow]}}
    """
    for profession in pack.all_professions:
        first = pack.professions.get(profession.id or "", profession)
        if profession.converted:
            yield from _conversion_clash(pack, profession, first)
        elif first is not profession:
            yield Finding(
                profession.source.value_span("id"),
                msg('the id "{name}" is also taken by {file}', name=profession.id, file=first.source.span.file),
                msg("give one of them another id"),
                effect=msg("the whole reload fails"),
            )
    for client in pack.clients.values():
        for sub in client.subs.values():
            for name in sub.repeated:
                earlier = (sub.states.get(name.text) or sub.groups[name.text]).source.span
                message = msg('the state name "{name}" is also used on line {line}', name=name.text, line=earlier.line)
                yield Finding(name.span, message, msg("rename one: names are shared by all groups of a sub-controller"))


def _conversion_clash(pack: Pack, converted: Profession, first: Profession) -> Iterator[Finding]:
    in_the_way = pack.documents.get(_CONVERTED_SETTING)
    if in_the_way or first is not converted:
        setting = converted.source
        yield Finding(
            setting.key_span(next(key for key in setting.node if key in OLD_SETTING_KEYS)),
            msg(
                'this old form of setting.yml becomes the profession "{name}", but {file} is already there',
                name=converted.id,
                file=in_the_way.text.file if in_the_way else first.source.span.file,
            ),
            msg('replace the old keys with "schema_version: 3"'),
            effect=msg("the plugin does not start"),
        )


RULES = (unknown_client, unknown_sub_controller, unknown_client_state, unknown_parent, extends_cycle, duplicate_id)
