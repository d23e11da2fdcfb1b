"""All that one run of `chronos balance` finds out."""

from typing import NamedTuple

from chronos_cli.analysis.balance.bounds import Check, check_bounds
from chronos_cli.analysis.balance.figures import Balance
from chronos_cli.analysis.balance.measure import Effort, measure
from chronos_cli.analysis.balance.readings import Trend, readings_of, trends_of
from chronos_cli.analysis.balance.settings import Settings
from chronos_cli.analysis.balance.sweep import Sweep, plan_sweep, run_sweep
from chronos_cli.analysis.balance.workers import pack_of
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.workspace.snapshot import PackFiles


class Revision(NamedTuple):
    name: str
    files: PackFiles


class Comparison(NamedTuple):
    """Each trend has the reading at the revision, and then that of now."""

    revision: str
    trends: tuple[Trend, ...]


class Study(NamedTuple):
    """`balance` and `checks` are of the pack as it is saved."""

    balance: Balance
    checks: tuple[Check, ...]
    comparison: Comparison | None
    sweep: Sweep | None

    @property
    def is_broken(self) -> bool:
        return any(check.verdict == "broken" for check in self.checks)


def study(
    pack: Pack,
    files: PackFiles,
    settings: Settings,
    effort: Effort,
    against: Revision | None = None,
    sweep: str | None = None,
) -> Study:
    """`files` are those that `pack` was loaded from."""
    plan = None if sweep is None else plan_sweep(pack, files, settings, sweep)
    balance, comparison = measure(pack, files, settings, effort), None
    if against:
        labelled = effort.under(msg("at {revision}", revision=against.name))
        before = measure(pack_of(against.files), against.files, settings, labelled)
        comparison = Comparison(against.name, trends_of([readings_of(before), readings_of(balance)]))
    return Study(balance, check_bounds(balance, pack.config.balance), comparison, plan and run_sweep(plan, effort))
