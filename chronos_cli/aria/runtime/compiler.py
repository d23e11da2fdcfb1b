"""Turns expressions into closures, so that a script that runs on every tick walks its tree only once."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from chronos_cli.aria import syntax as s
from chronos_cli.aria.errors import AriaRuntimeError
from chronos_cli.aria.library.catalogue import NAMESPACES
from chronos_cli.aria.runtime import access
from chronos_cli.aria.runtime.host_object import HostObject
from chronos_cli.aria.runtime.machine import Code, Function, Machine
from chronos_cli.aria.runtime.operators import BINARY, UNARY
from chronos_cli.aria.syntax import Node
from chronos_cli.aria.values import Value, from_json, truthy

Step = Callable[[Machine, Value], Value]


def read_bare(machine: Machine, name: str) -> Value:
    if name in machine.locals:
        return machine.locals[name]
    if name in machine.names:
        value = machine.names[name]
        return value if isinstance(value, HostObject) else from_json(value)
    return machine.args if name == "args" else NAMESPACES.get(name)


def store_of(machine: Machine, space: str | None) -> dict[str, Value]:
    """`val.` gets a throwaway store: nothing fills it, and a write is ignored."""
    if space == "var":
        return machine.scope.variables
    return machine.locals if space is None else machine.scope.engine.stores.get(space, {})


class ExpressionCompiler(ABC):
    def __init__(self, program: s.Program) -> None:
        self.program = program
        # How much has been compiled for the present statement: a very long one costs more than one step.
        self.work = 0

    @abstractmethod
    def compile(self, node: Node | None) -> Code: ...

    def place(self, error: AriaRuntimeError, start: int, end: int) -> AriaRuntimeError:
        """The innermost place wins."""
        if error.program is None:
            error.program, error.start, error.end = self.program, start, end
        return error

    def placed(self, node: Node, code: Code) -> Code:
        def run(machine: Machine) -> Value:
            try:
                return code(machine)
            except AriaRuntimeError as error:
                self.place(error, node.start, node.end)
                raise

        return run

    def literal(self, node: s.Literal) -> Code:
        value = node.value
        return lambda _: value

    def template(self, node: s.Template) -> Code:
        parts = [self.compile(part) for part in node.parts]
        return lambda machine: machine.join([part(machine) for part in parts])

    def variable(self, node: s.Variable) -> Code:
        space, name = node.namespace, node.name
        source = f"{space}.{name}" if space else name

        def run(machine: Machine) -> Value:
            value = store_of(machine, space).get(name) if space else read_bare(machine, name)
            if machine.reads is not None and (space or not isinstance(value, HostObject)):
                machine.note(source, value)
            return value

        return run

    def items(self, nodes: list[Node]) -> Callable[[Machine], list[Value]]:
        parts = [(isinstance(node, s.Spread), self.compile(node)) for node in nodes]
        literals: list[Value] = [node.value for node in nodes if isinstance(node, s.Literal)]
        if len(literals) == len(nodes):
            return lambda _: literals.copy()

        def run(machine: Machine) -> list[Value]:
            values: list[Value] = []
            for spread, code in parts:
                if spread:
                    added = machine.items(code(machine))
                    machine.reserve_items(len(values), len(added))
                    values += added
                else:
                    values.append(code(machine))
            return values

        return run

    def map(self, node: s.MapLiteral) -> Code:
        parts = [
            (isinstance(entry.key, s.Spread), self.compile(entry.key), entry.value and self.compile(entry.value))
            for entry in node.entries
        ]

        def run(machine: Machine) -> Value:
            entries: dict[Value, Value] = {}
            for spread, key_code, value_code in parts:
                key = key_code(machine)
                if not spread:
                    entries[machine.key(key)] = value_code(machine) if value_code else key
                elif isinstance(key, dict):
                    machine.reserve_items(len(entries), len(key))
                    entries |= key
            return entries

        return run

    def function(self, node: s.Lambda) -> Code:
        function = Function(self.program.text[node.start : node.end], self.compile(node.body))
        return lambda _: function

    def chain(self, node: s.AccessChain) -> Code:
        if not node.steps:
            return self.compile(node.base)
        bare = node.base.name if isinstance(node.base, s.Variable) and node.base.namespace is None else None
        called = bare is not None and isinstance(node.steps[0], s.Arguments)
        base = (lambda machine: read_bare(machine, bare)) if bare and called else self.compile(node.base)
        steps: list[tuple[Step, int]] = []
        self.work += len(node.steps)
        for at, step in enumerate(node.steps):
            before = node.steps[at - 1] if at else None
            if isinstance(step, s.Arguments) and isinstance(before, s.Member):
                steps[-1] = self.method(node.start, bare if at == 1 else None, before.name, step), step.end
            else:
                steps.append((self.step(step, bare if at == 0 else None), step.end))

        def run(machine: Machine) -> Value:
            value = base(machine)
            for apply, end in steps:
                try:
                    value = apply(machine, value)
                except AriaRuntimeError as error:
                    self.place(error, node.start, end)
                    raise
            return value

        return run

    def step(self, node: s.Member | s.Index | s.Arguments, bare: str | None) -> Step:
        if isinstance(node, s.Member):
            return lambda _, holder: access.read_member(holder, node.name)
        if isinstance(node, s.Index):
            key = self.compile(node.key)
            return lambda machine, holder: access.read_index(machine, holder, key(machine)) if node.key else None
        args = self.items(node.items)
        if bare:
            return lambda machine, held: access.call_name(machine, bare, held, args(machine))
        return lambda machine, function: machine.call(function, args(machine))

    def method(self, start: int, bare: str | None, name: str, node: s.Arguments) -> Step:
        args = self.items(node.items)

        def run(machine: Machine, receiver: Value) -> Value:
            given = args(machine)
            if receiver is None and bare and bare not in machine.locals:
                if not machine.host.call_declared(f"{bare}.{name}", given):
                    machine.host.not_modelled(f"{bare}.{name}")
                return None
            if not isinstance(receiver, HostObject):
                return access.call_method(machine, receiver, name, given)
            value = receiver.call(machine, name, given)
            if machine.reads is not None and receiver.is_query(name):
                machine.note(self.program.text[start : node.end], value)
            return value

        return run

    def unary(self, node: s.Unary) -> Code:
        apply, operand = UNARY[node.operator], self.compile(node.operand)
        return self.placed(node, lambda machine: apply(operand(machine)))

    def binary(self, node: s.Binary) -> Code:
        first, *others = [self.compile(operand) for operand in node.operands]
        if node.operators[0] in ("&&", "||"):
            return _short_circuit(first, others, stop_at=node.operators[0] == "||")
        rest = [(BINARY[symbol], code) for symbol, code in zip(node.operators, others, strict=True)]

        def run(machine: Machine) -> Value:
            value = first(machine)
            try:
                for apply, operand in rest:
                    value = apply(machine, value, operand(machine))
            except AriaRuntimeError as error:
                self.place(error, node.start, node.end)
                raise
            return value

        return run

    def ternary(self, node: s.Ternary) -> Code:
        condition, then, otherwise = self.compile(node.condition), self.compile(node.then), self.compile(node.otherwise)
        if node.then is None:
            return _short_circuit(condition, [otherwise], stop_at=True)
        return lambda machine: then(machine) if truthy(condition(machine)) else otherwise(machine)


def _short_circuit(first: Code, others: list[Code], stop_at: bool) -> Code:
    def run(machine: Machine) -> Value:
        value = first(machine)
        for operand in others:
            if truthy(value) is stop_at:
                break
            value = operand(machine)
        return value

    return run
