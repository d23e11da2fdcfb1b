"""Explores one controller."""

from collections.abc import Callable
from typing import NamedTuple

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
        states = Reach(graph, findings).verdicts()
    findings.budget = Budget(check_budget, lambda spent: report(budget + spent))
    with findings.budget.meter.running():
        problems, checked = further_checks(graph, findings)
    return Exploration(controller.id, states, problems, checked)
