"""Runs a parsed script."""

from collections.abc import Mapping
from types import MappingProxyType

from chronos_cli.aria.errors import AriaRuntimeError, AriaStopError
from chronos_cli.aria.runtime.machine import MAX_CALL_DEPTH, MAX_STEPS, Break, Machine, Next, Return
from chronos_cli.aria.runtime.meter import count_steps
from chronos_cli.aria.runtime.statements import Compiler
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.stack import DeepStack
from chronos_cli.aria.syntax import Program
from chronos_cli.aria.values import MAX_SIZE, Value, check_size, weigh
from chronos_cli.base.message import msg

# A script may enter a state, whose condition is a script that may enter a state...
_MAX_NESTED_RUNS = 32
# All stored lists and maps together may weigh as much as this many of the biggest.
_FULL_VALUES_KEPT = 8


def run(
    program: Program,
    scope: Scope,
    names: Mapping[str, Value] = MappingProxyType({}),
    reads: list[tuple[str, Value]] | None = None,
) -> Value:
    """The script's value. Raises `AriaRuntimeError`.

    `names` are the host's bare names. `reads` gains the source text and value of each variable read and host query,
    up to 100 of them. A script that is started from inside another shares that one's budget.
    """
    machine = Machine(scope, names, reads)
    engine = scope.engine
    outer: Machine | None = engine.running
    engine.running = machine
    try:
        if outer:
            machine.steps_left = outer.steps_left
            machine.descend(outer.depth + MAX_CALL_DEPTH // _MAX_NESTED_RUNS)
        with DeepStack():
            return _evaluate(program, machine)
    except AriaRuntimeError as error:
        if error.program is None:
            error.program, error.start, error.end = program, 0, len(program.text)
        raise
    finally:
        engine.running = outer
        if outer:
            outer.steps_left = machine.steps_left
        else:
            count_steps(MAX_STEPS - max(0, machine.steps_left))


def _evaluate(program: Program, machine: Machine) -> Value:
    value: Value
    try:
        if program.compiled is None:
            program.compiled = Compiler(program).body(program.body)
        value = program.compiled(machine)
    except Return as done:
        value = done.value
    except (Break, Next):
        value = None
    except RecursionError:
        raise AriaStopError(msg("the script was stopped because it keeps calling itself without end")) from None
    finally:
        oversized = _drop_oversized(machine.scope) if machine.grew else None
    if oversized:
        raise oversized
    if isinstance(value, (list, dict)):
        weigh(value)
    return value


def _drop_oversized(scope: Scope) -> AriaStopError | None:
    """Whatever stays in the scope is then safe to copy and to print, even after a script has failed."""
    first, total = None, 0
    for store in (scope.variables, *scope.engine.stores.values()):
        for name, value in list(store.items()):
            try:
                if isinstance(value, (list, dict)):
                    check_size(total // _FULL_VALUES_KEPT)
                    total += weigh(value)
            except AriaStopError as error:
                del store[name]
                total += MAX_SIZE
                first = first or error
    return first
