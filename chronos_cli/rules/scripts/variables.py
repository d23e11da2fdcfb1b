"""Variables that scripts read and nothing sets."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from chronos_cli.aria.syntax import Variable
from chronos_cli.aria.usage import Usage, usage
from chronos_cli.base.diagnostic import Finding, Severity
from chronos_cli.base.message import msg
from chronos_cli.base.suggest import suggest
from chronos_cli.game.functions import Side, host_names, signatures
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.rules.engine.rule import rule
from chronos_cli.rules.scripts.sites import client_scripts
from chronos_cli.semantics.family import families
from chronos_cli.semantics.follow_on import unread_text

_FOREIGN_NAMES = {"True": "true", "False": "false", "None": "none", "nil": "none", "continue": "next", "player": "self"}


class _Context:
    """The `var.` names that the scripts of one controller write."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.written = _written(controller.scripts())

    @cached_property
    def _unread(self) -> str:
        return unread_text(self.controller)

    def lacks(self, name: str) -> bool:
        return name not in self.written and self.controller.states.complete and name not in self._unread


@rule("unset-variable", Severity.WARNING, msg("it always reads as none, which counts as 0 or false"))
def unset_variable(pack: Pack) -> Iterator[Finding]:
    """A script reads a variable that nothing sets.

    `var.rage` lasts as long as the player keeps the controller, so some script of that controller must write it. An
    heir inherits states, but not `action.init`. A bare `rage` is another variable, which lasts for one run of one
    script.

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
    declared = {name.partition(".")[0] for name in pack.config.functions}
    contexts = {name: _Context(controller) for name, controller in pack.controllers.items()}
    for controller, heirs, lost_heir in families(pack):
        own = contexts[controller.id]
        for script in controller.action_scripts():
            yield from _unset(script, [own])
            yield from _unassigned(script, "server", own.written, declared)
        family = [own, *(contexts[heir.id] for heir in heirs)]
        written = {name: None for context in family for name in context.written}
        for state in controller.own_states.values():
            for script in state.scripts():
                yield from () if lost_heir else _unset(script, family)
                yield from _unassigned(script, "server", written, declared)
        if controller.ancestors:
            yield from _left_behind(own, contexts)
    for client in pack.clients.values():
        scripts = client_scripts(client)
        written = _written(scripts)
        for script in scripts:
            yield from _unassigned(script, "client", written, declared)


def _written(scripts: Iterable[Script]) -> dict[str, None]:
    usages = [usage(script.program) for script in scripts if script.program]
    return {each.name: None for used in usages for each in used.writes + used.changed if each.namespace == "var"}


def _first_reads(script: Script, namespace: str | None) -> Iterable[Variable]:
    first: dict[str, Variable] = {}
    for read in usage(script.program).reads if script.program else ():
        if read.namespace == namespace:
            first.setdefault(read.name, read)
    return first.values()


def _unset(script: Script, runners: list[_Context]) -> Iterator[Finding]:
    for read in _first_reads(script, "var") if script.program else ():
        if all(context.lacks(read.name) for context in runners):
            meant = suggest(read.name, (name for context in runners for name in context.written))
            message = msg('no script of this controller sets "var.{name}"', name=read.name)
            mend = msg('check its spelling, or give it a first value in "action.init"')
            yield Finding(script.span_of(read.start, read.end), message, mend, meant and f"var.{meant}")


def _left_behind(heir: _Context, contexts: dict[str, _Context]) -> Iterator[Finding]:
    """An inherited state that the heir's combos use, and that reads what only a script of its owner sets."""
    controller = heir.controller
    for state_id in dict.fromkeys(node.state for node in controller.nodes()):
        state = controller.states.get(state_id)
        if state is None or state.owner == controller.id:
            continue
        for script in state.scripts():
            for read in _first_reads(script, "var"):
                if read.name in contexts[state.owner].written and heir.lacks(read.name):
                    message = msg(
                        '"{heir}" inherits this state, but no script there sets "var.{name}"',
                        heir=controller.id,
                        name=read.name,
                    )
                    mend = msg('set it in "action.init" of "{heir}" too: only states are inherited', heir=controller.id)
                    yield Finding(script.span_of(read.start, read.end), message, mend)


def _unassigned(script: Script, side: Side, kept: dict[str, None], declared: set[str]) -> Iterator[Finding]:
    """Bare names. `kept` are the `var.` names within reach."""
    known = host_names(side)
    reads = [read for read in _first_reads(script, None) if read.name not in known and read.name not in declared]
    if not reads or script.program is None:
        return
    used = usage(script.program)
    # `x += 1` reads and writes at one place, and gives x no first value.
    updates = {read.start for read in used.reads}
    local = {write.name: None for write in used.writes if write.namespace is None}
    assigned = {write.name for write in used.writes if write.namespace is None and write.start not in updates}
    for start, end, _, name in reads:
        if name in kept and name not in assigned:
            message = msg('"{name}" is not the same variable as "var.{name}"', name=name)
            yield Finding(script.span_of(start, end), message, msg('put "var." in front of it'), f"var.{name}")
        elif name not in local and side == "server" and not _may_be_a_namespace(name, used):
            yield _never_assigned(script, Variable(start, end, None, name), [*local, *sorted(known)], kept)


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
    meant = f"var.{closest}" if closest in kept and closest not in bare else closest
    mend = msg('assign it first; text needs quotes, and a value from another script needs "var." in both')
    return Finding(span, msg('this script reads "{name}", but never assigns it', name=name), mend, meant)


RULES = (unset_variable,)
