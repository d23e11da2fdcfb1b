"""The renames that would change what a pack does."""

import re
from collections import Counter
from collections.abc import Iterable

from chronos_cli.analysis.rename.target import Target
from chronos_cli.aria.parsing.lexer import NAME, tokenize
from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.records.client import ANY_STATE
from chronos_cli.pack.records.controller import LEGACY_CHAIN
from chronos_cli.pack.records.profession import ANY_CONTROLLER
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.occurrence import Role, Scope, Within

_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*]|(?:^|/)(?:con|prn|aux|nul|com\d|lpt\d|)(?:/|$)| /', re.IGNORECASE)


def check_names(meaning: Meaning, target: Target, new: str) -> None:
    """Raises `ChronosError` unless the target may give up its name, and take `new`."""
    if reason := _reserved(meaning, target, target.name):
        raise ChronosError(msg('"{name}" cannot be renamed: {reason}', name=target.name, reason=reason))
    if reason := _unfit(meaning, target, new) or _reserved(meaning, target, new) or _taken(meaning, target, new):
        raise ChronosError(msg('"{name}" cannot be the new name: {reason}', name=new, reason=reason))


def check_no_new_errors(before: Iterable[Diagnostic], after: Iterable[Diagnostic]) -> None:
    """Raises `ChronosError` if the renamed pack has an error more."""
    known = Counter(each.rule for each in before if each.severity is Severity.ERROR)
    for each in after:
        known[each.rule] -= each.severity is Severity.ERROR
        if known[each.rule] < 0:
            message = msg("nothing was renamed, because it would cause this error: {error}", error=each.message)
            raise ChronosError(message, each.span)


def fits_a_file(name: str) -> bool:
    return not _NOT_ON_WINDOWS.search(name)


def _unfit(meaning: Meaning, target: Target, new: str) -> Message | None:
    if not new or new != new.strip() or not new.replace("\u3000", " ").isprintable():
        return msg("it is empty, starts or ends with a space, or holds an invisible character")
    if "." in new:
        return msg("the server reads a dot as a step into a section")
    if target.kind is Kind.VARIABLE and tokenize(new, 0, len(new))[0][:2] != (NAME, new):
        return msg('a variable needs letters, digits, "_" or Chinese, with no digit first, and no word such as "if"')
    if target.kind is Kind.PROFESSION:
        written = next(each for each in meaning.pack.all_professions if not each.converted).source
        if not re.search(written.schema["properties"]["id"]["pattern"], new):
            return msg('a profession needs an id such as "rpg:ranger", in lower-case English letters')
    in_line = any(each.scope.within is Within.MYTHIC for each in target.occurrences)
    if in_line and re.search(r"""[][{}<>;,%"'\s]""", new):
        return msg("a MythicMobs line cannot hold a name with a space, a bracket, a quote or such a sign")
    if target.kind is Kind.COOLDOWN and "%" in new:
        return msg('"%" would end its placeholder')
    if target.kind in (Kind.CONTROLLER, Kind.CLIENT) and not fits_a_file(new):
        return msg("Windows does not allow it as a file's name")
    return None


def _reserved(meaning: Meaning, target: Target, name: str) -> Message | None:
    kind, pack = target.kind, meaning.pack
    if kind is Kind.CLIENT_STATE and name in RESERVED:
        return msg("it is reserved: the client plays a state of this name by itself")
    if (kind, name) in ((Kind.CLIENT_STATE, ANY_STATE), (Kind.CONTROLLER, ANY_CONTROLLER)):
        return msg('it is reserved: it means "any"')
    if (kind, name) == (Kind.CHAIN, LEGACY_CHAIN):
        return msg('it is reserved: it is the name of the chain under "combo", and of the default chain')
    if kind is Kind.COOLDOWN:
        states = (state for each in pack.controllers.values() for state in each.own_states.values())
        sections = (state.source.section("cooldown") for state in states)
        if any("group" not in each.node and each.text("group") == name for each in sections):
            return msg("it is reserved: it is the group of every cooldown that names none")
    setting = pack.setting.source
    if (
        kind is Kind.PROFESSION
        and "default_profession" not in setting.node
        and setting.text("default_profession") == name
    ):
        return msg('it is the default profession until setting.yml has "default_profession"')
    return None


def _taken(meaning: Meaning, target: Target, new: str) -> Message | None:
    # A simulate script can see several controllers, which may well have the same names.
    scopes = {each.scope for each in target.occurrences if each.scope.within is not Within.SCENARIO}
    for symbol in target.symbols:
        if symbol.kind is Kind.STATE:
            scopes.add(Scope(Within.FAMILY, symbol.home.owner))
    taken = new == target.name or any(new in meaning.names.visible(target.kind, scope) for scope in scopes)
    if target.kind is Kind.VARIABLE:
        # Another plugin may set a variable that the pack only reads.
        owners = {symbol.home.owner for symbol in target.symbols}
        reads = (each for each in meaning.names.occurrences(target.kind) if each.role is Role.REFERENCE)
        taken = taken or any(each.name == new and each.scope.owner in owners for each in reads)
    return msg("it is already taken") if taken else None
