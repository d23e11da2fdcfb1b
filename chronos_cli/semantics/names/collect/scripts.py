"""The names inside Aria scripts."""

from collections.abc import Iterator

from chronos_cli.aria import syntax as s
from chronos_cli.aria.library.catalogue import GLOBALS, NAMESPACES
from chronos_cli.aria.usage import Usage, usage
from chronos_cli.base.name_kind import Kind
from chronos_cli.game.server_functions import SELF
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.names.collect.file_names import FileNames
from chronos_cli.semantics.names.collect.placeholders import COOLDOWN_PREFIX, cooldowns_in, kind_given_by
from chronos_cli.semantics.names.occurrence import PACK, Occurrence, Role, Scope
from chronos_cli.semantics.state_calls import written_text

# Reading a member of an enum is slow, and a pack has thousands of variables.
_VARIABLE, _WRITE, _READ = Kind.VARIABLE, Role.DEFINITION, Role.REFERENCE
# In the `key` of a compared name, before a function that is asked of the player and of no other entity.
OF_SELF = "self."
# The `key` where the other side is a bare name that may hold something else too.
_MIXED = "variable"
_NAMING = {name: entry for name, entry in SELF.entries.items() if entry.names or entry.gives}


def add_server_script(names: FileNames, script: Script, scope: Scope) -> None:
    if script.program is None:
        return
    used = usage(script.program)
    _add_variables(names, script, used, scope)
    gives_a_name = False
    for call in used.calls:
        entry = _NAMING.get(call.name)
        if entry is None:
            continue
        gives_a_name |= entry.gives is not None
        for kind, argument in entry.named_arguments(call.arguments):
            # Any other receiver may be the player, or may not.
            role = Role.REFERENCE if call.receiver == "self" else Role.MENTION
            if (name := written_text(argument)) is not None:
                _add(names, kind, role, name, scope, call.name, script, argument)
            elif call.receiver == "self" and not isinstance(argument, s.Literal):
                _add(names, kind, Role.COMPUTED, "", scope, call.name, script, argument)
    if COOLDOWN_PREFIX in script.text:
        _add_cooldowns(names, script, script.program, scope)
    if gives_a_name or "chronos_" in script.text:
        _add_comparisons(names, script, script.program, scope)


def add_client_script(names: FileNames, script: Script, scope: Scope) -> None:
    if script.program:
        _add_variables(names, script, usage(script.program), scope)


def add_transition_test(names: FileNames, script: Script, scope: Scope) -> None:
    """A bare name in a `when` is a parameter or a fact, unless Aria or the script itself defines it."""
    if script.program is None:
        return
    used = usage(script.program)
    _add_variables(names, script, used, scope)
    others = {*GLOBALS, *NAMESPACES, "args", *(each.name for each in used.writes if each.namespace is None)}
    for read in used.reads:
        if read.namespace is None and read.name not in others:
            _add(names, Kind.PARAMETER, Role.REFERENCE, read.name, scope, "when", script, read)


def _add(
    names: FileNames, kind: Kind, role: Role, name: str, scope: Scope, key: str, script: Script, node: s.Node
) -> None:
    names.by_kind[kind].append(Occurrence(kind, role, name, scope, key, names.holder, script, node.start, node.end))


def _add_variables(names: FileNames, script: Script, used: Usage, scope: Scope) -> None:
    # `var.x += 1` reads and writes at one place, which is listed once.
    listed = set()
    for role, variables in ((_WRITE, used.writes + used.changed), (_READ, used.reads)):
        for start, end, namespace, name in variables:
            if namespace == "var" and start not in listed:
                listed.add(start)
                found = Occurrence(_VARIABLE, role, name, scope, "var", names.holder, script, start, end)
                names.by_kind[_VARIABLE].append(found)


def _add_comparisons(names: FileNames, script: Script, program: s.Program, scope: Scope) -> None:
    """Text that is compared with a name that the game gives, directly or through a bare name that was set to it."""
    nodes = list(s.walk(program.body))
    holding: dict[str, tuple[str, Kind]] = {}
    sources: dict[str, set[tuple[str, Kind] | None]] = {}
    for node in nodes:
        if isinstance(node, s.Assign) and isinstance(node.target, s.Variable) and node.target.namespace is None:
            sources.setdefault(node.target.name, set()).add(_function_called(node.value))
    for variable, given in sources.items():
        if first := min(filter(None, given), default=None):
            holding[variable] = first if len(given) == 1 else (_MIXED, first[1])
    for subject, other in (pair for node in nodes for pair in _compared(node)):
        held = holding.get(subject.name) if isinstance(subject, s.Variable) and subject.namespace is None else None
        function, name = _function_called(subject) or held, written_text(other)
        if function and name:
            key, kind = function
            _add(names, kind, Role.MENTION, name, PACK if kind is Kind.CONTROLLER else scope, key, script, other)


def _add_cooldowns(names: FileNames, script: Script, program: s.Program, scope: Scope) -> None:
    for node in s.walk(program.body):
        if (value := written_text(node)) and COOLDOWN_PREFIX in value:
            groups, at = cooldowns_in(value), node.start
            for start, end in groups:
                at = script.text.find(COOLDOWN_PREFIX + value[start:end], at, node.end)
                if at >= 0:
                    at += len(COOLDOWN_PREFIX)
                    group = s.Literal(at, at + end - start, None)
                    _add(names, Kind.COOLDOWN, Role.MENTION, value[start:end], scope, "placeholder", script, group)
            if value.count(COOLDOWN_PREFIX) > len(groups):
                _add(names, Kind.COOLDOWN, Role.COMPUTED, "", scope, "placeholder", script, node)


def _function_called(node: s.Node) -> tuple[str, Kind] | None:
    """One that gives a name, with the kind of that name."""
    match node:
        case s.AccessChain(steps=[s.Member(name="getPlaceholder"), s.Arguments(items=[placeholder])]):
            kind = kind_given_by(written_text(placeholder) or "")
            return ("getPlaceholder", kind) if kind else None
        case s.AccessChain(base=base, steps=[s.Member(name=name), s.Arguments()]) if name in SELF.entries and (
            kind := SELF.entries[name].gives
        ):
            on_self = isinstance(base, s.Variable) and (base.namespace, base.name) == (None, "self")
            return OF_SELF + name if on_self else name, kind
    return None


def _compared(node: s.Node) -> Iterator[tuple[s.Node, s.Node]]:
    match node:
        case s.Binary(operands=[left, right], operators=["==" | "!="]):
            yield from ((left, right), (right, left))
        case s.Switch():
            yield from ((node.subject, branch.test) for branch in node.branches if branch.test)
