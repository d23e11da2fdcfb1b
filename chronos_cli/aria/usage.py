"""What a script reads, writes and calls, found without running it."""

from operator import attrgetter
from typing import NamedTuple

from chronos_cli.aria import syntax as s
from chronos_cli.aria.syntax import Node, Pitfall, PitfallKind, Program, Variable

UNKNOWN_RECEIVER = "?"

_start_of = attrgetter("start")
_SUSPICIOUS_NAMES = {
    **dict.fromkeys(("and", "or", "not", "null"), PitfallKind.FOREIGN_WORD),
    **dict.fromkeys(("fs", "net", "Java", "use", "Fs", "Net"), PitfallKind.OUTSIDE_GAME),
    **dict.fromkeys(("var", "val"), PitfallKind.MISSING_DOT),
}


class Call(NamedTuple):
    """`receiver` is the bare name before the dot, None in `f()`, or UNKNOWN_RECEIVER for any other expression.

    `start` and `end` are those of the function's name, and `call_end` is just past the closing bracket.
    """

    receiver: str | None
    name: str
    start: int
    end: int
    arguments: list[Node]
    spread: bool
    call_end: int


class Usage(NamedTuple):
    """Each list is in the order of the text.

    `reads` has the receivers of calls (`self`, `math`) as bare names, but not the `f` of `f()`, nor a word that is
    listed in `suspicious`. `changed` are the variables whose list or map is written into, as by `var.m.k = 1`.
    `assigned_result` is the plain `=` that gives the script its value, if one does.
    """

    reads: list[Variable]
    writes: list[Variable]
    changed: list[Variable]
    calls: list[Call]
    suspicious: list[Pitfall]
    assigned_result: s.Assign | None


def usage(program: Program) -> Usage:
    found: Usage | None = program.summary
    if found is None:
        found = program.summary = _summarise(program)
    return found


def _summarise(program: Program) -> Usage:
    result = program.result
    assigned = result if isinstance(result, s.Assign) and result.operator == "=" else None
    found = Usage([], [], [], [], list(program.pitfalls), assigned)
    pending = list(program.body.statements)
    while pending:
        node = pending.pop()
        if isinstance(node, Variable):
            found.reads.append(node)
        elif not isinstance(node, s.Literal):
            pending += _visit(node, found)
    _set_aside_suspicious_names(found)
    for uses in (found.reads, found.writes, found.changed, found.calls, found.suspicious):
        uses.sort(key=_start_of)
    return found


def _visit(node: Node, found: Usage) -> list[Node]:
    """Note what the node itself does, and return the parts that are evaluated."""
    match node:
        case s.AccessChain():
            return _visit_chain(node, found)
        case s.Binary():
            return node.operands
        case s.Block():
            return node.statements
        case s.Assign() | s.Increment():
            if isinstance(node.target, Variable):
                found.writes.append(node.target)
                if isinstance(node, s.Assign) and node.operator == "=":
                    return [node.value]
            elif isinstance(node.target, s.AccessChain) and isinstance(node.target.base, Variable):
                found.changed.append(node.target.base)
        case s.If():
            for branch in node.branches:
                _check_condition(branch.test, found)
        case s.Loop() | s.Ternary():
            _check_condition(node.condition, found)
        case s.ForIn() | s.NeverRun() | s.Try() | s.Unpack():
            parts = s.children(node)
            names = _bound_names(node)
            found.writes.extend(names)
            if isinstance(node, s.Unpack):
                found.writes.extend(name._replace(namespace=node.namespace) for name in names)
            bound = {name.start for name in names}
            return [part for part in parts if part.start not in bound]
    return s.children(node)


def _bound_names(node: s.ForIn | s.NeverRun | s.Try | s.Unpack) -> list[Variable]:
    if isinstance(node, s.Try):
        return [node.name] if node.name else []
    return [*node.names, node.rest] if isinstance(node, s.Unpack) and node.rest else node.names


def _visit_chain(chain: s.AccessChain, found: Usage) -> list[Node]:
    bare = chain.base if isinstance(chain.base, Variable) and chain.base.namespace is None else None
    parts = [] if bare and isinstance(chain.steps[0], s.Arguments) else [chain.base]
    for at, step in enumerate(chain.steps):
        if isinstance(step, s.Index) and step.key:
            parts.append(step.key)
        elif isinstance(step, s.Arguments):
            parts += step.items
            callee = chain.steps[at - 1] if at else bare
            if isinstance(callee, (s.Member, Variable)):
                receiver = None if at == 0 else bare.name if bare and at == 1 else UNKNOWN_RECEIVER
                spread = s.Spread in map(type, step.items)
                found.calls.append(Call(receiver, callee.name, callee.start, callee.end, step.items, spread, step.end))
    return parts


def _check_condition(condition: Node | None, found: Usage) -> None:
    """`(x = f()) > 1` is meant; an assignment that is itself tested is not."""
    pending = [condition]
    while pending:
        node = pending.pop()
        if isinstance(node, s.Assign) and node.operator == "=":
            found.suspicious.append(Pitfall(PitfallKind.ASSIGNMENT_IN_CONDITION, node.start, node.end))
        elif isinstance(node, s.Unary):
            pending.append(node.operand)
        elif isinstance(node, s.Binary) and node.operators[0] in ("&&", "||"):
            pending += node.operands


def _set_aside_suspicious_names(found: Usage) -> None:
    """Move them from the reads and calls to `suspicious`, unless the script has made them its own."""
    named: list[Variable | Call] = [
        read for read in found.reads if read.name in _SUSPICIOUS_NAMES and read.namespace is None
    ]
    named += [call for call in found.calls if call.name in _SUSPICIOUS_NAMES and call.receiver is None]
    if not named:
        return
    own = {variable.name for variable in found.writes if variable.namespace is None}
    moved = set()
    for use in named:
        if use.name not in own:
            found.suspicious.append(Pitfall(_SUSPICIOUS_NAMES[use.name], use.start, use.end))
            moved.add(use.start)
    if moved:
        found.reads[:] = [read for read in found.reads if read.start not in moved]
        found.calls[:] = [call for call in found.calls if call.start not in moved]
