"""What the further checks report."""

from typing import NamedTuple

from chronos_cli.base.diagnostic import Diagnostic, Finding
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.rules.engine.rule import Rule


class Sighting(NamedTuple):
    """A mistake that a check has seen, before the pack has its say on the rule."""

    rule: Rule
    finding: Finding
    scenario: Scenario


class Problem(NamedTuple):
    """A diagnostic, and a scenario that shows it."""

    diagnostic: Diagnostic
    scenario: Scenario
