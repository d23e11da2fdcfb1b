"""Compiles blocks and control flow, and knows which part of the compiler takes each node."""

from collections.abc import Callable, Iterable
from typing import Any

from chronos_cli.aria import syntax as s
from chronos_cli.aria.errors import AriaRuntimeError, AriaStopError
from chronos_cli.aria.number_range import NumberRange
from chronos_cli.aria.runtime import assignments
from chronos_cli.aria.runtime.compiler import ExpressionCompiler
from chronos_cli.aria.runtime.machine import Break, Code, Machine, Next, Return, never_run
from chronos_cli.aria.runtime.operators import equal
from chronos_cli.aria.values import Value, truthy
from chronos_cli.base.message import msg

_NODES_PER_STEP = 16


class Compiler(ExpressionCompiler):
    def compile(self, node: s.Node | None) -> Code:
        if node is None:
            return lambda _: None
        self.work += 1
        return _COMPILERS[type(node)](self, node)

    def body(self, block: s.Block) -> Code:
        """A script's last `return` needs no jump."""
        last = block.statements[-1] if block.statements else None
        if isinstance(last, s.Jump) and last.keyword == "return" and last.value:
            block = block._replace(statements=[*block.statements[:-1], last.value])
        return self.block(block)

    def block(self, node: s.Block) -> Code:
        outer_work, statements = self.work, []
        for statement in node.statements:
            self.work = 0
            code = self.compile(statement)
            statements.append((code, 1 + self.work // _NODES_PER_STEP, statement))
        self.work = outer_work

        def run(machine: Machine) -> Value:
            value = None
            names = machine.locals
            outer_names = len(names)
            try:
                for code, cost, statement in statements:  # noqa: B007
                    machine.spend(cost)
                    value = code(machine)
            except AriaRuntimeError as error:
                self.place(error, statement.start, statement.end)
                raise
            finally:
                # A dict keeps its order, so the names that this block made are the last ones.
                while len(names) > outer_names:
                    names.popitem()
            return value

        return run

    def jump(self, node: s.Jump) -> Code:
        value = self.compile(node.value)

        def run(machine: Machine) -> Value:
            if node.keyword == "return":
                raise Return(value(machine))
            if node.keyword == "throw":
                raise _ThrownError(machine.text(value(machine)))
            raise Break if node.keyword == "break" else Next

        return run

    def branches(self, branches: list[s.Branch]) -> list[tuple[Code | None, Code]]:
        return [(branch.test and self.compile(branch.test), self.compile(branch.body)) for branch in branches]

    def if_(self, node: s.If) -> Code:
        branches = self.branches(node.branches)

        def run(machine: Machine) -> Value:
            for test, body in branches:
                if test is None or truthy(test(machine)):
                    return body(machine)
            return None

        return run

    def switch(self, node: s.Switch) -> Code:
        subject_code = self.compile(node.subject)
        branches = self.branches(sorted(node.branches, key=lambda branch: branch.test is None))

        def run(machine: Machine) -> Value:
            subject, value = subject_code(machine), None
            for test, body in branches:
                if test is None or equal(machine, subject, test(machine)):
                    try:
                        # `switch` goes on, testing later cases against this block's result.
                        subject = value = body(machine)
                    except Break:
                        return None
                    if node.keyword == "match":
                        break
            return value

        return run

    def loop(self, node: s.Loop) -> Code:
        first, condition, step, body = map(self.compile, (node.first, node.condition, node.step, node.body))
        cost = 1 + self.work // _NODES_PER_STEP

        def run(machine: Machine) -> Value:
            first(machine)
            while node.condition is None or truthy(condition(machine)):
                machine.spend(cost)
                try:
                    body(machine)
                except Next:
                    pass
                except Break:
                    if node.keyword == "while":
                        raise  # Aria's `while` hands a `break` on to whatever encloses it.
                    break
                step(machine)
            return None

        return run

    def for_in(self, node: s.ForIn) -> Code:
        source, body = self.compile(node.source), self.compile(node.body)
        names = [name.name for name in node.names]

        def run(machine: Machine) -> Value:
            for item in _rounds(machine, source(machine), pairs=len(names) > 1):
                machine.spend(1 + len(names) // _NODES_PER_STEP)
                if item is None:
                    continue
                if len(names) == 1:
                    machine.locals[names[0]] = item
                else:
                    machine.locals.update(assignments.spread_over(names, item if isinstance(item, list) else [item]))
                try:
                    body(machine)
                except Next:
                    pass
                except Break:
                    break
            return None

        return run

    def try_(self, node: s.Try) -> Code:
        body, handler, cleanup = map(self.compile, (node.body, node.handler, node.cleanup))

        def attempt(machine: Machine) -> Value:
            try:
                return body(machine)
            except AriaRuntimeError as error:
                if node.handler is None or isinstance(error, AriaStopError):
                    raise
                # The template is left untranslated, so that a script's result never depends on the language.
                caught = error.text if isinstance(error, _ThrownError) else _in_english(error)
            return _with_name(machine, node.name.name, caught, handler) if node.name else handler(machine)

        def run(machine: Machine) -> Value:
            try:
                value = attempt(machine)
            except (AriaRuntimeError, Return, Break, Next) as leaving:
                if not isinstance(leaving, AriaStopError):
                    cleanup(machine)
                raise
            cleanup(machine)
            return value

        return run

    def never_run(self, node: s.NeverRun) -> Code:
        def run(_: Machine) -> Value:
            raise self.place(never_run(node.keyword), node.start, node.end)

        return run


class _ThrownError(AriaRuntimeError):
    def __init__(self, text: str) -> None:
        super().__init__(msg('the script threw the error "{text}"', text=text))
        self.text = text


def _in_english(error: AriaRuntimeError) -> str:
    return error.message.template.format_map(error.message.values)


def _with_name(machine: Machine, name: str, value: Value, code: Code) -> Value:
    names = machine.locals
    existed, outer = name in names, names.get(name)
    names[name] = value
    try:
        return code(machine)
    finally:
        names[name] = outer
        if not existed:
            del names[name]


def _rounds(machine: Machine, source: Value, pairs: bool) -> Iterable[Value]:
    if isinstance(source, dict):
        machine.reserve_items(0, len(source))
        return [[key, item] if pairs else key for key, item in source.items()]
    return source if isinstance(source, (list, str, NumberRange)) else ()


_COMPILERS: dict[type, Callable[[Compiler, Any], Code]] = {
    s.Literal: Compiler.literal,
    s.Template: Compiler.template,
    s.Variable: Compiler.variable,
    s.Spread: lambda compiler, node: compiler.compile(node.value),
    s.ListLiteral: lambda compiler, node: compiler.items(node.items),
    s.MapLiteral: Compiler.map,
    s.Lambda: Compiler.function,
    s.AccessChain: Compiler.chain,
    s.Unary: Compiler.unary,
    s.Binary: Compiler.binary,
    s.Ternary: Compiler.ternary,
    s.Assign: assignments.assign,
    s.Increment: assignments.increment,
    s.Unpack: assignments.unpack,
    s.Jump: Compiler.jump,
    s.Block: Compiler.block,
    s.If: Compiler.if_,
    s.Switch: Compiler.switch,
    s.Loop: Compiler.loop,
    s.ForIn: Compiler.for_in,
    s.Try: Compiler.try_,
    s.NeverRun: Compiler.never_run,
}
