"""Proves that a condition is never true, by trying it on every value that its variables or its facts can take.

The statements that write those variables are run by the real interpreter, in any order and any number of times.
That gives every value that play can give, and perhaps more, so a condition that fails on all of them is dead.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby

from chronos_cli.aria import syntax as s
from chronos_cli.aria.values import Value, freeze, to_text, truthy
from chronos_cli.base.message import Message, msg
from chronos_cli.explore.static.candidates import every_case
from chronos_cli.explore.static.parts import Part, part_of
from chronos_cli.game.events.server import Failed
from chronos_cli.game.facts import Facts
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.sim.world import World

_MOST_RUNS = 20_000
_MOST_SHOWN = 12
_STATEMENTS = (s.Assign, s.Increment, s.If, s.Switch)

Values = dict[str, Value]


class Variables:
    """`parts` are those that can run, apart from `init`."""

    def __init__(self, init: Sequence[Part], parts: Iterable[Part]) -> None:
        self._actor = World(Scenario("")).player
        self._parts = list(parts)
        self._known: dict[frozenset[str], list[Values] | None] = {}
        self._first: Values = {}
        if not all(map(_self_contained, init)):
            self._parts += init
        elif init:
            self._actor.scripts.run_server(init[0].script)
            self._first = self._actor.scripts.scope.variables

    def why_never(self, condition: Script) -> Message | None:
        for test in _conjuncts(condition):
            names = frozenset(read.name for read in test.reads)
            reached = self._values(names) if _self_contained(test) and not test.writes else None
            if reached and not any(truthy(self._run(test, values)) for values in reached):
                return _explain(test, sorted(names), reached)
            if (cases := every_case(test)) and not any(_holds(test, facts) for facts in cases):
                return msg("its condition {condition} is always false", condition=" ".join(_text(test).split()))
        return None

    def _values(self, names: frozenset[str]) -> list[Values] | None:
        if names not in self._known:
            self._known[names] = self._close(names)
        return self._known[names]

    def _close(self, names: frozenset[str]) -> list[Values] | None:
        writers = list(_all_writers(self._parts, names))
        if not all(map(_self_contained, writers)):
            return None
        if more := {read.name for writer in writers for read in writer.reads} - names:
            return self._values(names | more)
        distinct = {_text(writer): writer for writer in writers}.values()
        bare = sorted(name.removeprefix("var.") for name in names)
        found: list[Values] = []
        seen: set[Hashable] = set()
        pending = [self._first]
        for _ in range(_MOST_RUNS):
            if not pending:
                return found
            whole = pending.pop()
            values = {name: whole.get(name) for name in bare}
            if any(isinstance(value, list | dict) for value in values.values()):
                return None
            if (key := freeze(values)) not in seen:
                seen.add(key)
                found.append(values)
                if len(found) * len(distinct) > _MOST_RUNS:
                    return None
                for writer in distinct:
                    self._run(writer, values)
                    if any(isinstance(event, Failed) for event in self._actor.events):
                        return None
                    pending.append(self._actor.scripts.scope.variables)
        return None

    def _run(self, part: Part, values: Values) -> Value:
        self._actor.scripts.scope.variables, self._actor.events = values.copy(), []
        return self._actor.scripts.run_server(part.script._replace(program=part.program))[1]


def _holds(test: Part, facts: Facts) -> bool:
    return truthy(
        World(Scenario("", facts=facts)).player.scripts.run_server(test.script._replace(program=test.program))[1]
    )


def _self_contained(part: Part) -> bool:
    """Whether it does the same whenever the `var.` variables are the same, and nothing runs in the middle of it."""
    if part.entries or not all(read.name.startswith("var.") for read in part.reads):
        return False
    return not any(isinstance(node, s.Lambda | s.NeverRun) or _is_local_write(node) for node in part.nodes())


def _is_local_write(node: s.Node) -> bool:
    if isinstance(node, s.Assign | s.Increment):
        return not (isinstance(node.target, s.Variable) and node.target.namespace)
    return isinstance(node, s.ForIn | s.Unpack | s.Try)


def _all_writers(parts: Iterable[Part], names: frozenset[str]) -> Iterator[Part]:
    """Neighbours in one script stay together, so that a count and the check that caps it are never parted."""
    for (_, joins), group in groupby(
        parts, lambda part: (id(part.script), bool(part.writes & names) and _self_contained(part))
    ):
        first, *rest = neighbours = list(group)
        if joins and rest:
            yield part_of(
                first.script, first.owner, [node for part in neighbours for node in part.program.body.statements]
            )
        else:
            yield from (each for part in neighbours if part.writes & names for each in _writers(part, names))


def _writers(part: Part, names: frozenset[str]) -> Iterator[Part]:
    """The largest pieces that write these names and can run alone; where there is none, the write itself."""
    pending = list(part.program.body.statements)
    while pending:
        node = pending.pop()
        if isinstance(node, s.Literal):
            continue
        if isinstance(node, (*_STATEMENTS, s.Unpack, s.ForIn, s.AccessChain)):
            piece = part_of(part.script, part.owner, [node])
            if not piece.writes & names:
                continue
            if not isinstance(node, s.If | s.Switch | s.ForIn) or _self_contained(piece):
                yield piece
                continue
            if isinstance(node, s.ForIn) and any(name.namespace for name in node.names):
                yield piece
        pending += s.children(node)


def _conjuncts(condition: Script) -> list[Part]:
    """The whole condition, after each side of its `&&`: one that is never true is enough."""
    if condition.program is None:
        return []
    statements, result = condition.program.body.statements, condition.program.result
    whole = part_of(condition, None, statements)
    if len(statements) > 1 or whole.writes or not isinstance(result, s.Binary) or set(result.operators) != {"&&"}:
        return [whole]
    return [*(part_of(condition, None, [operand]) for operand in result.operands), whole]


def _text(part: Part) -> str:
    statements = part.program.body.statements
    return part.script.text[statements[0].start : statements[-1].end] if statements else ""


def _explain(test: Part, names: list[str], reached: list[Values]) -> Message:
    text = " ".join(_text(test).split())
    if not names:
        return msg("its condition {condition} is always false", condition=text)
    ranges = [_range(name, [values[name.removeprefix("var.")] for values in reached]) for name in names]
    return msg("its condition {condition} is never true: {ranges}", condition=text, ranges=ranges)


def _range(name: str, values: list[Value]) -> Message:
    numbers = sorted({value for value in values if isinstance(value, float)})
    others = sorted({to_text(value, short=True) for value in values if not isinstance(value, float)})
    if all(value is None for value in values):
        return msg("no script that can run sets {name}", name=name)
    if len(numbers) > _MOST_SHOWN:
        return msg("{name} stays between {low} and {high}", name=name, low=numbers[0], high=numbers[-1])
    return msg("{name} can only be {values}", name=name, values=[*numbers, *others[:_MOST_SHOWN]])
