"""What the further checks report."""

from typing import NamedTuple

from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.pack.scenario import Scenario


class Problem(NamedTuple):
    """A diagnostic, and a scenario that shows it."""

    diagnostic: Diagnostic
    scenario: Scenario
