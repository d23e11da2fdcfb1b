"""Compiles whatever writes: `=`, `+=`, `~=`, `++` and unpacking."""

from collections.abc import Callable

from chronos_cli.aria import syntax as s
from chronos_cli.aria.runtime.access import read_index, write_index
from chronos_cli.aria.runtime.compiler import ExpressionCompiler, store_of
from chronos_cli.aria.runtime.machine import Code, Machine
from chronos_cli.aria.runtime.operators import BINARY
from chronos_cli.aria.values import Value, to_number

# Given the machine, finds the place once, and returns how to read it and how to write it.
Target = Callable[[Machine], tuple[Code, Callable[[Machine, Value], None]]]


def assign(compiler: ExpressionCompiler, node: s.Assign) -> Code:
    target, source = _target(compiler, node.target), compiler.compile(node.value)
    combine = BINARY.get(node.operator[:-1])
    only_if_unset = node.operator == "~="
    # In `g = f`, Aria calls f if it is a function.
    calls = node.operator == "=" and isinstance(node.value, s.Variable) and node.value.namespace is None

    def run(machine: Machine) -> Value:
        read, write = target(machine)
        if only_if_unset and (present := read(machine)) is not None:
            return present
        value = combine(machine, read(machine), source(machine)) if combine else source(machine)
        if calls:
            value = machine.call(value, [])
        write(machine, value)
        return value

    return run


def increment(compiler: ExpressionCompiler, node: s.Increment) -> Code:
    target = _target(compiler, node.target)

    def run(machine: Machine) -> Value:
        read, write = target(machine)
        before = to_number(read(machine))
        write(machine, before + node.amount)
        return before + node.amount if node.prefix else before

    return run


def unpack(compiler: ExpressionCompiler, node: s.Unpack) -> Code:
    """Each name is set both with the namespace and bare, as scripts read it either way."""
    source = compiler.compile(node.value)
    names = [name.name for name in node.names]
    compiler.work += len(names)

    def run(machine: Machine) -> Value:
        value = source(machine)
        items = machine.items(value)
        machine.reserve_items(0, len(items))
        unpacked = spread_over(names, items)
        if node.rest:
            unpacked[node.rest.name] = items[len(names) :]
        store_of(machine, node.namespace).update(unpacked)
        machine.locals.update(unpacked)
        return value

    return run


def spread_over(names: list[str], items: list[Value]) -> dict[str, Value]:
    return {name: items[at] if at < len(items) else None for at, name in enumerate(names)}


def _target(compiler: ExpressionCompiler, node: s.Node) -> Target:
    if isinstance(node, s.Variable):

        def write(machine: Machine, value: Value) -> None:
            store_of(machine, node.namespace)[node.name] = value
            if isinstance(value, (list, dict)):
                machine.grew = True

        place = compiler.variable(node), write
        return lambda _: place
    if not isinstance(node, s.AccessChain) or isinstance(last := node.steps[-1], s.Arguments):
        nowhere = compiler.compile(node), lambda machine, value: None
        return lambda _: nowhere
    holder_code = compiler.chain(node._replace(steps=node.steps[:-1]))
    key_code = compiler.compile(last.key) if isinstance(last, s.Index) else None

    def find(machine: Machine) -> tuple[Code, Callable[[Machine, Value], None]]:
        holder = holder_code(machine)
        key: Value
        if isinstance(last, s.Member):
            holder, key = holder if isinstance(holder, dict) else None, last.name
        else:
            key = key_code(machine) if key_code and last.key else to_number(holder)
        return lambda _: read_index(machine, holder, key), lambda _, value: write_index(machine, holder, key, value)

    return find
