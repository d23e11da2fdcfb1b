"""Decides each state: cheap, narrow searches first, and last the exact one, which alone can prove anything."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.findings import Findings
from chronos_cli.explore.search.heuristic import Heuristic
from chronos_cli.explore.search.moves import Moves
from chronos_cli.explore.search.starts import doubts, starts
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.search.walk import Climb, Search
from chronos_cli.explore.static.candidates import UNVARIED, gaps
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on, focus_on_all
from chronos_cli.explore.static.parts import Focus
from chronos_cli.pack.records.scenario import Scenario

# Most searches end long before their share is spent, so a share is never made smaller than this part.
_MOST_SHARES = 3
# An exact search that can prove nothing seldom finds what the others missed, so it gets only this part of the budget.
_HOPELESS_PART = 10


class Reachability(NamedTuple):
    """A reachable state has a `scenario` that ends as it is entered. Any other has `why` and its place."""

    reachable: bool | None
    scenario: Scenario | None = None
    why: Message | None = None
    span: Span | None = None


class Reach:
    def __init__(self, graph: EntryGraph, findings: Findings) -> None:
        self._graph = graph
        self._findings = findings
        self._budget = findings.budget
        self._exhausted = False
        self._doubt = next(doubts(graph, focus_on_all(graph)), None)
        self._runaway: str | None = None

    def verdicts(self) -> dict[str, Reachability]:
        graph = self._graph
        patience = self._budget.total // 10
        for goals, focus, share in self._groups(self._open(), wide=False):
            ended = self._search(Search, goals, focus, Precision.WINDOWS, min(share // 2, patience))
            if not ended and not all(goal in self._findings.states for goal in goals):
                self._climb(goals, wide=False)
                # The next search is likely to drown in the same moments.
                patience = max(patience // 2, self._budget.total // 50)
        for goals, focus, share in self._groups(self._open(), wide=True):
            if not self._search(Search, goals, focus, Precision.WINDOWS, share // 4):
                self._climb(goals, wide=True)
        for goals, focus, share in self._groups(self._open(), wide=True):
            self._search(Search, goals, focus, Precision.TICKS, share // 3)
        # No amount of searching settles a state that hangs on chance.
        if goals := [goal for goal in self._open() if not focus_on(graph, goal, wide=False).names & UNVARIED]:
            self._exhausted = self._search(Search, goals, focus_on_all(graph), Precision.EXACT, self._budget.left)
        return {state: self._verdict(state) for state in graph.controller.states}

    def _climb(self, goals: list[str], wide: bool) -> None:
        """For the goals that were not found among too many moments."""
        for goal in goals:
            if goal not in self._findings.states:
                climb = partial(Climb, heuristic=Heuristic(self._graph, goal))
                focus = focus_on(self._graph, goal, wide)
                self._search(climb, [goal], focus, Precision.WINDOWS, self._budget.left // 6, shortest=False)

    def _open(self) -> list[str]:
        graph = self._graph
        return [
            state for state in graph.controller.states if state in graph.states and state not in self._findings.states
        ]

    def _groups(self, goals: list[str], wide: bool) -> Iterator[tuple[list[str], Focus, int]]:
        """Goals with one focus share a search. The simplest go first, and leave what they do not spend to the rest."""
        groups: dict[Hashable, tuple[list[str], Focus]] = {}
        for goal in goals:
            focus = focus_on(self._graph, goal, wide)
            alike = focus.names, focus.cooldowns, focus.hurts, focus.casts
            members, shared = groups.get(alike, ([], focus))
            parts = {part.program: part for part in (*shared.parts, *focus.parts)}
            states = focus.states | shared.states if focus.states and shared.states else None
            groups[alike] = [*members, goal], focus._replace(parts=tuple(parts.values()), states=states)
        ordered = sorted(groups.values(), key=lambda group: (len(group[1].names), len(group[1].cooldowns)))
        for position, (members, focus) in enumerate(ordered):
            yield members, focus, self._budget.left // min(len(ordered) - position, _MOST_SHARES)

    def _search(
        self,
        kind: Callable[[StateKey, Moves, Budget], Search],
        goals: list[str],
        focus: Focus,
        precision: Precision,
        allowance: int,
        shortest: bool = True,
    ) -> bool:
        """Whether the search came to its end."""
        state_key, costs = StateKey(self._graph, focus, precision), self._findings.costs
        search = kind(state_key, Moves(self._graph, state_key, self._budget), self._budget)
        waiting = list(goals)
        give_up_at = self._budget.spent + self._budget.total // _HOPELESS_PART
        for moment, events in search.run(starts(self._graph, focus, precision), allowance):
            self._findings.note(moment, events)
            while waiting and waiting[-1] in costs and (not shortest or costs[waiting[-1]] <= search.floor):
                waiting.pop()
            if not waiting:
                return False
            if precision is Precision.EXACT:
                self._runaway = search.runaway
                if (self._doubt or search.cut_short) and self._budget.spent > give_up_at:
                    return False
        return search.exhausted and not (precision is Precision.EXACT and search.cut_short)

    def _verdict(self, state: str) -> Reachability:
        graph, findings = self._graph, self._findings
        if state in findings.states:
            return Reachability(True, findings.states[state].scenario)
        if state not in graph.states:
            return Reachability(False, None, *graph.why_dead(state))
        written = graph.controller.states[state]
        place = written.condition.span if written.condition and written.condition.program else written.source.span
        if self._exhausted and self._doubt is None and state not in findings.unconfirmed:
            if refusal := findings.refusals.get(state):
                why = msg(
                    "every input was tried on every tick, and none enters it; for instance, {why}", why=refusal.why
                )
                return Reachability(False, None, why, refusal.span or place)
            return Reachability(False, None, msg("every input was tried on every tick, and none enters it"), place)
        if doubt := next(gaps(focus_on(graph, state, wide=False)), None):
            return Reachability(None, None, *doubt)
        if self._doubt:
            why = msg("no way in was found, and nothing proves that there is none: {doubt}", doubt=self._doubt.why)
            return Reachability(None, None, why, self._doubt.span)
        if self._runaway:
            why = msg("no way in was found, and {name} keeps growing, so some cases were not tried", name=self._runaway)
            return Reachability(None, None, why, place)
        why = msg(
            "no way in was found before the search used up its budget of {budget} steps", budget=self._budget.total
        )
        return Reachability(None, None, why, place)
