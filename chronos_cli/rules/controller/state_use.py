"""The states that combo nodes and scripts name."""

from collections.abc import Iterable, Iterator

from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import suggest
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.controller import LEGACY_CHAIN, Controller
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.follow_on import in_doubt, no_controller_has, unread_text
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.collect.scripts import OF_SELF
from chronos_cli.semantics.names.occurrence import Occurrence, Role


@semantic_rule("unknown-state", Severity.ERROR, msg("the move never starts"))
def unknown_state(meaning: Meaning) -> Iterator[Finding]:
    """A combo node or a script names a state that the controller lacks.

    A node's name is an id under `state`, of this controller or of one that it extends. It is not the name of a
    client state. The same goes for the id given to `tryEnterState`, `tryEnterControlledState` and
    `forceEnterStateFromRoot`. A script in an inherited state may name a state that exists only in a controller that
    extends this one.

    This also covers an id that is compared with `getState()`, where `''` means no state, and one that a simulate script
    expects. In an expectation, and in a call on another entity, any state of the pack is accepted.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slahs: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    """
    for use in meaning.names.unknown(Kind.STATE):
        controller = meaning.pack.controllers[use.scope.owner]
        if not in_doubt(controller.source, "state"):
            yield _no_such_state(controller, use.name, use.span)
    for use in _mentions_in_scripts(meaning):
        controller = meaning.pack.controllers[use.scope.owner]
        if not meaning.names.lacks(Kind.STATE, use.scope, use.name) or in_doubt(controller.source, "state"):
            continue
        # Another player may have any controller.
        if use.key.startswith(OF_SELF) or no_controller_has(meaning.pack, use.name):
            finding = _no_such_state(controller, use.name, use.span)
            yield finding if _enters(use) else finding._replace(effect=msg("the comparison always gives one answer"))


@semantic_rule("unused-state", Severity.INFO, msg("players cannot reach this move, unless another plugin starts it"))
def unused_state(meaning: Meaning) -> Iterator[Finding]:
    """A state is in no combo chain, and no script names it.

    Writing a state does not bind it to an input. It counts as used if a controller that extends this one uses it,
    if a MythicMobs line names it, or if a script works out the id of the state that it enters.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash: {controller: main, state_name: act, duration: 600}
          thrust: {controller: main, state_name: act, duration: 600}
        combo:
          slash: {input: {type: MOUSE_CLICK, value: LEFT}}
          thrust: {input: {type: MOUSE_CLICK, value: RIGHT}}
    """
    # A call on anything but `self` may reach a player of any controller.
    entered = {use.name for use in _mentions_in_scripts(meaning) if _enters(use)}
    entered.update(meaning.pack.mythic.states if meaning.pack.mythic else ())
    for family in meaning.families.values():
        unused = {name: state for name, state in family.head.own_states.items() if name not in entered}
        for member in family.members:
            for name in _used(meaning, member, list(unused)) if unused else ():
                unused.pop(name, None)
        if not family.whole:
            continue
        for state in unused.values():
            message = msg('"{state}" is in no combo chain, and no script names it', state=state.id)
            yield Finding(state.source.span, message, msg('give it a node under "combo", or remove it'))


def _mentions_in_scripts(meaning: Meaning) -> Iterator[Occurrence]:
    for file in meaning.names.files.controllers.values():
        for use in file.by_kind[Kind.STATE]:
            entry = SELF.entries.get(use.key.removeprefix(OF_SELF))
            if use.role is Role.MENTION and entry and (entry.gives or entry.enters):
                yield use


def _enters(use: Occurrence) -> bool:
    return use.key in SELF.entries and SELF.entries[use.key].enters is not None


def _no_such_state(controller: Controller, name: str, span: Span) -> Finding:
    message = msg('the controller "{controller}" has no state "{state}"', controller=controller.id, state=name)
    driver = next((state.id for state in controller.states.values() if state.client_state == name), None)
    if driver is not None:
        mend = msg('"{name}" is a client state: write the id of the state that plays it', name=name)
        return Finding(span, message, mend, driver)
    return Finding(
        span, message, msg('write an id from under "state", or add it there'), suggest(name, controller.states)
    )


def _used(meaning: Meaning, controller: Controller, names: list[str]) -> Iterable[str]:
    """Those of the names that the controller uses, or would use once its other mistakes are fixed."""
    uses = list(meaning.names.files.running_under(controller, Kind.STATE))
    if any(use.role is Role.COMPUTED for use in uses):
        return names
    named = {use.name for use in uses if use.role is Role.REFERENCE}
    in_combos = {use.name for use in uses if use.role is Role.REFERENCE and isinstance(use.holder, Node)}
    rest = [name for name in names if name not in in_combos]
    if not rest:
        return names
    named.update([suggest(name, rest) or "" for name in named if name not in controller.states])
    unread = unread_text(controller)
    if controller.source.has("combo"):
        unread += str(controller.source.section("combo_chains").node.get(LEGACY_CHAIN, ""))
    return [name for name in names if name in named or name in unread]


RULES = (unknown_state, unused_state)
