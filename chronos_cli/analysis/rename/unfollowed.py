"""The places that may mean a name, where a rename cannot be sure of it."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.analysis.rename.target import Target
from chronos_cli.aria import syntax
from chronos_cli.base.message import Message, msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.span import Span
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Role, Scope, Within
from chronos_cli.semantics.state_calls import written_text

_KNOWN_TO_SCRIPTS = (Kind.STATE, Kind.GROUP, Kind.COOLDOWN, Kind.CONTROLLER, Kind.SKILL, Kind.PROFESSION)


class Unfollowed(NamedTuple):
    span: Span
    reason: Message


def unfollowed(meaning: Meaning, target: Target) -> list[Unfollowed]:
    found = (*_computed(meaning, target), *_strings(meaning, target), *_unread(meaning, target))
    return sorted({each.span: each for each in (*found, *_outside(meaning, target))}.values(), key=lambda it: it.span)


def _sees(meaning: Meaning, target: Target, scope: Scope) -> bool:
    if target.kind in (Kind.CONTROLLER, Kind.SKILL, Kind.PROFESSION):
        return True
    if scope.within not in (Within.CONTROLLER, Within.FAMILY):
        return False
    family = meaning.families[scope.owner]
    related = {*family.head.ancestors, *(each.id for each in family.members)}
    return any(symbol.home.owner in related for symbol in target.symbols)


def _computed(meaning: Meaning, target: Target) -> Iterator[Unfollowed]:
    for each in meaning.names.occurrences(target.kind):
        if each.role is Role.COMPUTED and _sees(meaning, target, each.scope):
            yield Unfollowed(each.span, msg("a script works this name out while it runs"))


def _strings(meaning: Meaning, target: Target) -> Iterator[Unfollowed]:
    """A name can travel through a variable or a list before it is used."""
    if target.kind not in _KNOWN_TO_SCRIPTS:
        return
    indexed = [each for kind in _KNOWN_TO_SCRIPTS for each in meaning.names.occurrences(kind)]
    understood = {(id(each.source), each.start) for each in indexed if isinstance(each.source, Script)}
    for site in meaning.sites:
        script = site.script
        if script.program and target.name in script.text and _sees(meaning, target, site.scope):
            for node in syntax.walk(script.program.body):
                if written_text(node) == target.name and (id(script), node.start) not in understood:
                    reason = msg("this text has the same spelling, but may mean something else")
                    yield Unfollowed(script.span_of(node.start, node.end), reason)


def _unread(meaning: Meaning, target: Target) -> Iterator[Unfollowed]:
    pack, reason = meaning.pack, msg("this has a mistake and cannot be read, but the name is in it")
    for document in pack.all_documents:
        if not document.readable and (at := document.text.content.find(target.name)) >= 0:
            yield Unfollowed(document.text.span(at, at + len(target.name)), reason)
    scripts: list[Script | None] = []
    for controller in pack.controllers.values():
        scripts += controller.action_scripts()
        scripts += (script for state in controller.own_states.values() for script in state.scripts())
    for sub in (sub for client in pack.clients.values() for sub in client.subs.values()):
        scripts += (script for state in sub.states.values() for script in (state.on_start, state.on_end))
        scripts += (transition.when for transition in sub.transitions)
    for script in scripts:
        if script and script.program is None and script.constant is None and (at := script.text.find(target.name)) >= 0:
            yield Unfollowed(script.span_of(at, at + len(target.name)), reason)


def _outside(meaning: Meaning, target: Target) -> Iterator[Unfollowed]:
    if target.kind is Kind.CONTROLLER:
        for profession in meaning.pack.all_professions:
            if profession.router.by_main_hand and target.name in profession.allowed:
                reason = msg("items in the game choose this controller by its name, so change their data too")
                yield Unfollowed(Span.of_file(profession.source.node.text.file), reason)
