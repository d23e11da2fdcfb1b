"""Explores one controller."""

from collections.abc import Callable
from typing import NamedTuple

from chronos_cli.explore.budget import Budget
from chronos_cli.explore.checks import further_checks
from chronos_cli.explore.findings import Findings
from chronos_cli.explore.layout import Layout
from chronos_cli.explore.problem import Problem
from chronos_cli.explore.reach import Reach, Verdict
from chronos_cli.pack.controller import Controller
from chronos_cli.pack.pack import Pack


class Exploration(NamedTuple):
    """`checked` is false if the further checks ran out of their budget."""

    controller: str
    states: dict[str, Verdict]
    problems: list[Problem]
    checked: bool

    @property
    def complete(self) -> bool:
        return all(verdict.reachable is not None for verdict in self.states.values())


def explore(
    pack: Pack, controller: Controller, budget: int, check_budget: int, report: Callable[[int], None] = lambda _: None
) -> Exploration:
    """`report` is told now and then how far the work has come, out of both budgets together."""
    layout = Layout(pack, controller)
    findings = Findings(pack, Budget(budget, report))
    states = Reach(layout, findings).verdicts()
    findings.budget = Budget(check_budget, lambda spent: report(budget + spent))
    problems, checked = further_checks(layout, findings)
    return Exploration(controller.id, states, problems, checked)
