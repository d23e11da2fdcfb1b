"""Variables that scripts read and nothing sets."""

from collections.abc import Iterable, Iterator
from functools import cache

from chronos_cli.aria.syntax import Variable
from chronos_cli.aria.usage import Usage
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.name_kind import Kind
from chronos_cli.base.suggest import respelt, suggest
from chronos_cli.game.functions import host_names, signatures
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.rules.engine.rule import semantic_rule
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.semantics.names.index import NameIndex
from chronos_cli.semantics.names.occurrence import Occurrence, Role, Scope, Within
from chronos_cli.semantics.script_sites import Site

_FOREIGN_NAMES = {"True": "true", "False": "false", "None": "none", "nil": "none", "continue": "next", "player": "self"}


@semantic_rule("unset-variable", Severity.WARNING, msg("it always reads as none, which counts as 0 or false"))
def unset_variable(meaning: Meaning) -> Iterator[Finding]:
    """A script reads a variable that nothing sets.

    `var.rage` lasts as long as the player keeps the controller, so some script of that controller must write it.
    A controller inherits only states, not `action.init`. `rage` without `var.` is another variable, which
    lasts for one run of one script.

    Bad:
        --- client/hero.yml
        main: {initial_state: act, states: {act: {animation: act}}}
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              gain: {expression: var.rage += 5}
              heal: {at: 50, expression: self.setHealth(rage)}
    Good:
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state:
          slash:
            controller: main
            state_name: act
            duration: 600
            execute:
              gain: {expression: var.rage += 5}
              heal: {at: 50, expression: self.setHealth(var.rage)}
    """
    pack, names = meaning.pack, meaning.names
    for read in _first_in_each_script(names.unknown(Kind.VARIABLE)):
        meant = suggest(read.name, names.candidates(read))
        message = msg('no script of this controller sets "var.{name}"', name=read.name)
        mend = msg('check its spelling, or give it a first value in "action.init"')
        yield Finding(read.span, message, mend, meant and respelt(meant, f"var.{meant}"))
    for heir in pack.controllers.values():
        if heir.ancestors:
            yield from _left_behind(names, heir)
    declared = {name.partition(".")[0] for name in pack.config.functions}
    given = {"server": host_names("server") | declared, "client": host_names("client") | declared}
    kept = cache(lambda scope: names.visible(Kind.VARIABLE, scope))
    for site in meaning.sites:
        # The bare names in a transition's `when` are parameters.
        if not (site.is_condition and site.side == "client") and (reads := _first_bare_reads(site, given[site.side])):
            yield from _unassigned(site, reads.values(), kept(site.scope))


def _first_bare_reads(site: Site, given: frozenset[str]) -> dict[str, Variable]:
    first: dict[str, Variable] = {}
    for read in site.usage.reads:
        if read.namespace is None and read.name not in given:
            first.setdefault(read.name, read)
    return first


def _first_in_each_script(reads: Iterable[Occurrence]) -> Iterable[Occurrence]:
    first: dict[tuple[int, str], Occurrence] = {}
    for read in reads:
        first.setdefault((id(read.source), read.name), read)
    return first.values()


def _left_behind(names: NameIndex, heir: Controller) -> Iterator[Finding]:
    """An inherited state that the heir's combos use, and that reads what only a script of its owner sets."""
    used, own = {node.state for node in heir.nodes()}, Scope(Within.CONTROLLER, heir.id)
    reads = (use for use in names.files.running_under(heir, Kind.VARIABLE) if use.role is Role.REFERENCE)
    for read in _first_in_each_script(reads):
        state = read.holder
        if not isinstance(state, State) or state.owner == heir.id or state.id not in used:
            continue
        if names.lacks(read.kind, own, read.name) and read.name in names.visible(
            read.kind, own._replace(owner=state.owner)
        ):
            message = msg(
                '"{heir}" inherits this state, but no script there sets "var.{name}"', heir=heir.id, name=read.name
            )
            mend = msg('set it in "action.init" of "{heir}" too: only states are inherited', heir=heir.id)
            yield Finding(read.span, message, mend)


def _unassigned(site: Site, reads: Iterable[Variable], kept: dict[str, None]) -> Iterator[Finding]:
    """Bare names. `kept` are the `var.` names within reach."""
    script, used, side = site.script, site.usage, site.side
    # `x += 1` reads and writes at one place, and gives x no first value.
    updates = {read.start for read in used.reads}
    local = {write.name: None for write in used.writes if write.namespace is None}
    assigned = {write.name for write in used.writes if write.namespace is None and write.start not in updates}
    for start, end, _, name in reads:
        if name in kept and name not in assigned:
            message = msg('"{name}" is not the same variable as "var.{name}"', name=name)
            yield Finding(script.span_of(start, end), message, msg('put "var." in front of it'), f"var.{name}")
        elif name not in local and side == "server" and not _may_be_a_namespace(name, used):
            yield _never_assigned(script, Variable(start, end, None, name), [*local, *sorted(host_names(side))], kept)


def _may_be_a_namespace(name: str, used: Usage) -> bool:
    """Other plugins add namespaces. A call that one of ours would answer gives a slip such as `slef.dash()` away."""
    called = {call.name for call in used.calls if call.receiver == name}
    if not called:
        return False
    alike = (receiver for receiver in host_names("server") if receiver == "self" or suggest(name, [receiver]))
    return all(called.isdisjoint(signatures("server", receiver) or ()) for receiver in alike)


def _never_assigned(script: Script, read: Variable, bare: list[str], kept: dict[str, None]) -> Finding:
    name, span = read.name, script.span_of(read.start, read.end)
    if script.text[read.start - 1 : read.start].isdigit():
        message = msg('a number cannot have a unit such as "{unit}"', unit=name)
        return Finding(span, message, msg("write the number alone; times are in milliseconds"))
    if name in _FOREIGN_NAMES:
        message, word = msg('"{word}" means nothing in Aria', word=name), _FOREIGN_NAMES[name]
        return Finding(span, message, msg('write "{name}"', name=word), word)
    closest = suggest(name, [*bare, *kept])
    meant = respelt(closest, f"var.{closest}") if closest and closest in kept and closest not in bare else closest
    mend = msg('assign it first; text needs quotes, and a value from another script needs "var." in both')
    return Finding(span, msg('this script reads "{name}", but never assigns it', name=name), mend, meant)


RULES = (unset_variable,)
