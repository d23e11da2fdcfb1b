"""A controller's scripts, cut into statements, with what each reads, writes and enters."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chronos_cli.aria import syntax as s
from chronos_cli.aria.library.catalogue import NAMESPACES
from chronos_cli.aria.usage import Call, usage
from chronos_cli.base.span import Span
from chronos_cli.game.binding import CHARGE, CLOCK, UNMODELLED
from chronos_cli.game.functions import depends_on, host_names, signatures
from chronos_cli.game.placeholders import CHARGE_TIME, own_placeholders
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.semantics.state_calls import StateCall, state_calls_among, written_text

# What a script learns from its caller, and that differs from one call to the next.
STEP = "step"

# The simulator answers these, but another player would get another answer.
_PERSONAL = ("getPing", "getName", "getUniqueId")
_UNSTEADY_NAMES = {
    **dict.fromkeys(("chronos_state_instance_id", "chronos_action_instance_id"), CLOCK),
    **dict.fromkeys(("chronos_profession_level", "chronos_skill_level"), UNMODELLED),
}


class Read(NamedTuple):
    """`name` is a variable such as `var.rage`, a fact, or a word of `game.binding`."""

    name: str
    start: int
    end: int
    call: Call | None = None


class Part(NamedTuple):
    """`owner` is the state that holds the script, or None for `init` and `damage`."""

    script: Script
    owner: str | None
    program: s.Program
    reads: tuple[Read, ...]
    writes: frozenset[str]
    entries: tuple[StateCall, ...]

    def nodes(self) -> Iterator[s.Node]:
        return s.walk(self.program.body)

    def literals(self) -> Iterator[object]:
        return (node.value for node in self.nodes() if isinstance(node, s.Literal))

    def place(self, read: Read | Call) -> Span:
        return self.script.span_of(read.start, read.end)

    def may_enter(self, state: str) -> bool:
        return any(entry.state in (state, None) for entry in self.entries)


class Focus(NamedTuple):
    """`names` is what `parts` read. `hurts` and `casts` say whether blows and skills are worth trying.

    `states` are those worth entering, or None for all.
    """

    parts: tuple[Part, ...]
    names: frozenset[str]
    cooldowns: frozenset[str]
    hurts: bool
    casts: bool
    states: frozenset[str] | None = None

    def numbers(self) -> list[float]:
        return sorted({value for part in self.parts for value in part.literals() if isinstance(value, float)})


class Parts:
    def __init__(self, controller: Controller) -> None:
        owned: list[tuple[Script | None, str | None]] = [(controller.on_init, None), (controller.on_damage, None)]
        owned += [(script, state.id) for state in controller.states.values() for script in state.scripts()]
        self._by_script = {id(script): _cut(script, owner) for script, owner in owned if script}
        self.all = [part for parts in self._by_script.values() for part in parts]

    def of(self, script: Script | None) -> Sequence[Part]:
        return self._by_script[id(script)] if script else ()


def first_word(call: Call) -> str | None:
    """The call's first argument, if it is written out as text."""
    return written_text(call.arguments[0]) if call.arguments else None


def placeholders_asked(call: Call) -> list[str]:
    """Those of Chronos's own."""
    return own_placeholders(first_word(call) or "") if call.name == "getPlaceholder" else []


def part_of(script: Script, owner: str | None, statements: list[s.Node]) -> Part:
    program = s.Program(script.text, s.Block(0, len(script.text), statements), [])
    used = usage(program)
    own = {variable.name for variable in used.writes if variable.namespace is None}
    reads = [Read(name, each.start, each.end) for each in used.reads if (name := _variable_read(each, own))]
    reads += [Read(name, call.start, call.end, call) for call in used.calls for name in _call_reads(call)]
    # `var.list.add(1)` changes the list without assigning to it.
    held = [
        node.base
        for node in s.walk(program.body)
        if isinstance(node, s.AccessChain) and isinstance(node.base, s.Variable)
    ]
    writes = frozenset(f"{each.namespace}.{each.name}" for each in (*used.writes, *held) if each.namespace)
    entries = tuple(state_calls_among(used.calls))
    return Part(script, owner, program, tuple(reads), writes, entries)


def _cut(script: Script, owner: str | None) -> list[Part]:
    """Statements stand alone unless one can reach the next, through a local name or an early return."""
    if script.program is None:
        return []
    statements = script.program.body.statements
    local = {each.name for each in usage(script.program).writes if each.namespace is None}
    parts = [part_of(script, owner, [statement]) for statement in statements]
    for part in parts:
        used = usage(part.program)
        own = {each.name for each in used.writes if each.namespace is None}
        borrows = any(each.namespace is None and each.name in local - own for each in used.reads)
        if borrows or any(isinstance(node, s.Jump) for node in part.nodes()):
            return [part_of(script, owner, statements)]
    return parts


def _variable_read(variable: s.Variable, own: set[str]) -> str | None:
    if variable.namespace:
        return f"{variable.namespace}.{variable.name}"
    if variable.name.startswith("chronos_"):
        return _UNSTEADY_NAMES.get(variable.name, STEP)
    return None if variable.name in own or variable.name in host_names("server") else UNMODELLED


def _call_reads(call: Call) -> tuple[str, ...]:
    foreign = call.receiver in NAMESPACES and call.name not in (signatures("server", call.receiver) or ())
    if foreign or (call.receiver == "self" and call.name in _PERSONAL):
        return (UNMODELLED,)
    reads = depends_on("server", call.receiver, call.name)
    return (*reads, CHARGE) if CHARGE_TIME in placeholders_asked(call) else reads
