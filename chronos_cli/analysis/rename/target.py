"""Which occurrences a rename is about."""

from typing import NamedTuple

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import RENAMED, Kind
from chronos_cli.base.suggest import did_you_mean, suggest
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.index import Symbol
from chronos_cli.semantics.names.occurrence import Occurrence, Role, Within
from chronos_cli.source.tree import Text


class Target(NamedTuple):
    """`symbols` are the things that bear the name, and must lose it together."""

    kind: Kind
    name: str
    occurrences: list[Occurrence]
    symbols: set[Symbol]


def target_named(meaning: Meaning, kind: Kind, name: str, owner: str | None = None) -> Target:
    """`owner` is a controller, a client, `client.sub-controller`, a profession, or `forms`."""
    targets = _targets(meaning, kind, name)
    if not targets:
        known = {each.name: None for each in meaning.names.occurrences(kind) if each.role is Role.DEFINITION}
        closest = suggest(name, known)
        message = msg('this pack defines no {kind} "{name}"', kind=kind.option, name=name)
        raise ChronosError(message, None, did_you_mean(closest) if closest else None)
    options = sorted({f"--in {_label(meaning.pack, symbol)}" for target in targets for symbol in target.symbols})
    advice = msg("add one of: {options}", options=options)
    if owner is None and len(targets) > 1:
        raise ChronosError(msg('several things are called "{name}"', name=name), None, advice)
    if owner is not None and any(symbol.home.within is not Within.PACK for symbol in targets[0].symbols):
        targets = [each for each in targets if any(owner in _owners(meaning, symbol) for symbol in each.symbols)]
        if not targets:
            message = msg('"{owner}" has no {kind} "{name}"', owner=owner, kind=kind.option, name=name)
            raise ChronosError(message, None, advice)
    return _joined(targets)


def other_owners(meaning: Meaning, target: Target, owner: str) -> list[str]:
    """Those that lose the name together with `owner`."""
    others = (each for each in target.symbols if each.home.within is not Within.PACK)
    return sorted({_label(meaning.pack, each) for each in others if owner not in _owners(meaning, each)})


def target_at(meaning: Meaning, file: str, line: int, column: int) -> Target | None:
    """None where the cursor is on no name that can be renamed."""
    for here in meaning.names.at(file, line, column):
        if here.kind in RENAMED:
            for target in _targets(meaning, here.kind, here.name):
                if here in target.occurrences:
                    return target
    return None


def typed_at(occurrence: Occurrence) -> tuple[Text, int, int]:
    """The offsets in its file: those of the whole script, for a name in one."""
    source = occurrence.source
    if isinstance(source, Script):
        return source.file_text, source.place[2], source.place[3]
    return source, occurrence.start, occurrence.end


def _targets(meaning: Meaning, kind: Kind, name: str) -> list[Target]:
    """Occurrences go together if they mean one thing, are one piece of shared text, or one overrides the other."""
    groups: list[tuple[set[object], list[Target]]] = []
    for each in meaning.names.occurrences(kind):
        if each.name == name and (symbols := _meant(meaning, each)):
            text, start, _ = typed_at(each)
            ties: set[object] = {*symbols, (text.file, start, each.start)}
            ties.update(overridden for symbol in symbols for overridden in _overridden(meaning.pack, symbol))
            members = [Target(kind, name, [each], symbols)]
            for group in [group for group in groups if group[0] & ties]:
                groups.remove(group)
                ties |= group[0]
                members = group[1] + members
            groups.append((ties, members))
    return [_joined(members) for _, members in groups]


def _meant(meaning: Meaning, use: Occurrence) -> set[Symbol]:
    symbols, pack = meaning.names.resolve(use), meaning.pack
    if len(symbols) < 2 or (use.kind, use.scope.within) != (Kind.STATE, Within.SCENARIO):
        return symbols
    from chronos_cli.analysis.rename.held import controllers_held

    held = (pack.controllers[each].states for each in controllers_held(pack, use))
    owners = {states[use.name].owner for states in held if use.name in states}
    return {each for each in symbols if each.home.owner in owners} or symbols


def _overridden(pack: Pack, symbol: Symbol) -> list[Symbol]:
    if symbol.kind is not Kind.STATE:
        return []
    ancestors = pack.controllers[symbol.home.owner].ancestors
    holders = [each for each in ancestors if symbol.name in pack.controllers[each].own_states]
    return [symbol._replace(home=symbol.home._replace(owner=each)) for each in holders]


def _joined(targets: list[Target]) -> Target:
    return targets[0]._replace(
        occurrences=[each for target in targets for each in target.occurrences],
        symbols={each for target in targets for each in target.symbols},
    )


def _label(pack: Pack, symbol: Symbol) -> str:
    within, owner, inner = symbol.home
    if within is Within.PROFESSION:
        return next(each.id or owner for each in pack.all_professions if each.source.node.text.file == owner)
    return f"{owner}.{inner}" if inner else owner or within.value


def _owners(meaning: Meaning, symbol: Symbol) -> list[str]:
    inherited = symbol.kind is Kind.STATE
    heirs = [heir.id for heir in meaning.families[symbol.home.owner].heirs] if inherited else []
    return [_label(meaning.pack, symbol), symbol.home.owner, *heirs]
