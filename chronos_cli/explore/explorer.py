"""Explores one controller."""

from collections.abc import Callable
from typing import NamedTuple

from chronos_cli.base.message import msg
from chronos_cli.explore.checks.problem import Problem
from chronos_cli.explore.checks.runner import further_checks
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.findings import Findings
from chronos_cli.explore.search.reach import Reach, Reachability
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.controller import Controller


class Exploration(NamedTuple):
    """`checked` is false if the further checks ran out of their budget."""

    controller: str
    states: dict[str, Reachability]
    problems: list[Problem]
    checked: bool

    @property
    def complete(self) -> bool:
        return all(verdict.reachable is not None for verdict in self.states.values())


def explore(
    pack: Pack, controller: Controller, budget: int, check_budget: int, report: Callable[[int], None] = lambda _: None
) -> Exploration:
    """`report` is told now and then how far the work has come, out of both budgets together."""
    graph = EntryGraph(pack, controller)
    findings = Findings(pack, Budget(budget, report))
    with findings.budget.meter.running():
        states = _with_mythic_told(Reach(graph, findings).verdicts(), pack)
    findings.budget = Budget(check_budget, lambda spent: report(budget + spent))
    with findings.budget.meter.running():
        problems, checked = further_checks(graph, findings)
    return Exploration(controller.id, states, problems, checked)


def _with_mythic_told(verdicts: dict[str, Reachability], pack: Pack) -> dict[str, Reachability]:
    """The search sends only a player's own inputs, so it says where a skill line leads into a state instead."""
    named = pack.mythic.states if pack.mythic else {}
    why = msg("a player's own inputs cannot reach it, but a MythicMobs line can put the player in it")
    return {
        state: Reachability(False, None, why, named[state])
        if verdict.reachable is False and state in named
        else verdict
        for state, verdict in verdicts.items()
    }
