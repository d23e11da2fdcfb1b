"""The values worth trying for each fact that scripts read, and what no choice of values can cover."""

import operator
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from chronos_cli.aria import syntax as s
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.explore.static.parts import STEP, Focus, Part, Read, first_word
from chronos_cli.game.binding import CHARGE, CLOCK, RANDOM, STATE, TAG, TARGETS, UNMODELLED
from chronos_cli.game.facts import Facts, Hand
from chronos_cli.game.placeholders import own_placeholders
from chronos_cli.game.targets import Target
from chronos_cli.semantics.dead_links import Cause

UNVARIED = frozenset({RANDOM, CLOCK, UNMODELLED})

_FULL_FOOD = 20
_WHOLE = ("food", "level")
_MOST_GUESSES = 12
_MOST_CASES = 1024
_MOST_TARGETS = 16
_TARGET_HEALTH = 100.0
_DEFAULTS = Facts()._asdict()
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class FactChange(NamedTuple):
    """`key` is the placeholder or the permission, for those two facts."""

    fact: str
    value: Any
    key: str = ""

    def applied_to(self, facts: Facts) -> Any:
        """The fact's new value."""
        if self.fact == "papi":
            return {**(facts.papi or {}), self.key: self.value}
        if self.fact == "permissions":
            return tuple(sorted({*facts.permissions, self.key} if self.value else {*facts.permissions} - {self.key}))
        return self.value


def changes_for(focus: Focus) -> list[FactChange]:
    changes = []
    for fact in sorted(focus.names & _DEFAULTS.keys()):
        reads = _reads_of(focus, fact)
        if fact in ("papi", "permissions"):
            for key in sorted({first_word(read.call) or "" for _, read in reads if read.call} - {""}):
                if fact == "papi" and own_placeholders(key):
                    # The simulator answers these. A player cannot set them.
                    continue
                values = _placeholder_values(focus, key) if fact == "papi" else [True, False]
                changes += [FactChange(fact, value, key) for value in values]
        elif fact == "using":
            changes += [FactChange(fact, Hand("right", "shield")), FactChange(fact, None)]
        elif isinstance(_DEFAULTS[fact], bool):
            changes += [FactChange(fact, True), FactChange(fact, False)]
        else:
            changes += [FactChange(fact, value) for value in _numbers(focus, fact)]
    return changes


def every_case(test: Part) -> list[Facts] | None:
    """Facts for each way in which the test can come out. None if it reads more than facts, or has too many ways."""
    focus = Focus((test,), frozenset(read.name for read in test.reads), frozenset(), hurts=False, casts=False)
    if not focus.names or focus.names - _DEFAULTS.keys() or test.entries or test.writes or any(gaps(focus)):
        return None
    cases = [Facts()]
    for (fact, _), group in groupby(changes_for(focus), lambda change: (change.fact, change.key)):
        cases = [facts._replace(**{fact: change.applied_to(facts)}) for change in group for facts in cases]
        if len(cases) > _MOST_CASES:
            return None
    return cases


def target_sets(focus: Focus) -> list[tuple[Target, ...]]:
    """Nobody; one close by; a crowd; and one at each distance and with each health that the scripts hint at."""
    if TARGETS not in focus.names:
        return [()]
    numbers = [value for value in focus.numbers() if value > 0]
    calls = [read.call for _, read in _reads_of(focus, TARGETS) if read.call]
    sizes = {node.value for call in calls for node in call.arguments[:2] if isinstance(node, s.Literal)}
    reaches = sorted(size for size in sizes if isinstance(size, float) and size > 0)
    near = min([1, *reaches])
    crowds = sorted({int(count) + more for count in numbers if count < _MOST_TARGETS for more in (0, 1)} - {0, 1})
    places = [(near, _TARGET_HEALTH, 1), *(((low + high) / 2, _TARGET_HEALTH, 1) for low, high in pairwise(reaches))]
    if "health" in focus.names or any(call.name in ("isDead", "isValid") for call in calls):
        places += [(near, 1, 1), (near, max([_TARGET_HEALTH, *numbers]) + 1, 1)]
    places += [(near, _TARGET_HEALTH, count) for count in reversed(crowds)]
    return [
        (),
        *(
            tuple(Target(f"target{number + 1}", distance, 0, health, health) for number in range(count))
            for distance, health, count in places[:_MOST_GUESSES]
        ),
    ]


def gaps(focus: Focus) -> Iterator[Cause]:
    """Each read for which the values that are tried may not be all that matter."""
    for part in focus.parts:
        for read in part.reads:
            text, place = part.script.text[read.start : read.end], part.place(read)
            if read.name == RANDOM:
                yield Cause(msg("it may depend on {name}, which changes by chance", name=text), place)
            elif read.name == CLOCK:
                yield Cause(msg("it may depend on {name}, and other clock times were not tried", name=text), place)
            elif read.name == UNMODELLED:
                yield Cause(msg("it may depend on {name}, which is not simulated", name=text), place)
            elif "." in read.name and not read.name.startswith("var."):
                yield Cause(msg("it may depend on {name}, which can be set from elsewhere", name=text), place)
            elif not _is_covered(focus, part, read):
                yield Cause(msg("it may depend on {name}, for which only some values were tried", name=text), place)


def _is_covered(focus: Focus, part: Part, read: Read) -> bool:
    if read.name in (CHARGE, STATE, TAG, STEP, "using") or read.name.startswith("var."):
        return True
    if read.name == "permissions":
        return read.call is not None and first_word(read.call) is not None
    if read.name in (TARGETS, "papi"):
        return False
    if isinstance(_DEFAULTS[read.name], bool):
        return True
    test = _comparison(part, read)
    return test is not None and (read.name != "food" or test[1] < _FULL_FOOD)


def _reads_of(focus: Focus, name: str) -> list[tuple[Part, Read]]:
    return [(part, read) for part in focus.parts for read in part.reads if read.name == name]


def _comparison(part: Part, read: Read) -> tuple[str, float, bool] | None:
    """The operator and the number, and whether the number stands first, where the call is just compared with one."""
    for node in part.nodes():
        if isinstance(node, s.Binary) and len(node.operators) == 1 and node.operators[0] in _COMPARISONS:
            for call, number in (node.operands, node.operands[::-1]):
                plain = isinstance(call, s.AccessChain) and len(call.steps) == 2 and call.steps[0].start == read.start
                if plain and isinstance(number, s.Literal) and isinstance(number.value, float):
                    return node.operators[0], number.value, number is node.operands[0]
    return None


def _numbers(focus: Focus, fact: str) -> list[float]:
    """One value for each way in which the comparisons can come out; without plain comparisons, likely ones."""
    default = _DEFAULTS[fact]
    found = [_comparison(part, read) for part, read in _reads_of(focus, fact)]
    tests = [test for test in found if test]
    edges = sorted({test[1] for test in tests}) if all(found) else focus.numbers()
    values = [default, *(edge + step for edge in edges for step in (0, -1, 1))]
    values += [(low + high) / 2 for low, high in pairwise([0, *edges])] if all(found) else []
    values = values if all(found) else [default, 1, 0, 10, 100, 1000, *values]
    values = [value // 1 if fact in _WHOLE else value for value in values]
    legal = [value for value in values if 0 <= value < 1e12 and (value > 0 or fact != "max_health")]
    legal = [int(value) if value % 1 == 0 else value for value in legal if fact != "food" or value <= _FULL_FOOD]
    if not all(found):
        return list(dict.fromkeys(legal))[: 2 * _MOST_GUESSES]
    return list(_one_for_each_outcome(tuple(tests), tuple(legal)))


@lru_cache(maxsize=16)  # The searches of one controller ask again and again, and each value meets each test.
def _one_for_each_outcome(tests: tuple[tuple[str, float, bool], ...], legal: tuple[float, ...]) -> tuple[float, ...]:
    outcomes: dict[tuple[bool, ...], float] = {}
    for value in legal:
        outcome = (_COMPARISONS[sign](*((edge, value) if first else (value, edge))) for sign, edge, first in tests)
        outcomes.setdefault(tuple(outcome), value)
    return tuple(outcomes.values())


def _placeholder_values(focus: Focus, key: str) -> list[object]:
    asking = [part for part, read in _reads_of(focus, "papi") if read.call and first_word(read.call) == key]
    literals = [value for part in (*asking, *focus.parts) for value in part.literals()]
    values: list[object] = []
    for value in literals:
        if isinstance(value, str) and value != key and "%" not in value:
            values.append(value)
        elif isinstance(value, float) and abs(value) < 1e12:
            values += [rounded(value + step) for step in (0, 1, -1)]
    return list(dict.fromkeys([*values, "true"]))[:_MOST_GUESSES]
