"""The runs that show the figures, as simulate scripts."""

from collections.abc import Iterator
from typing import Any

from chronos_cli.analysis.balance.figures import Balance, Run
from chronos_cli.base.clock import TICK_MS
from chronos_cli.scenario.script_data import script_expecting


def runs_of(balance: Balance) -> Iterator[tuple[tuple[str, ...], Run]]:
    """Each with the parts of a name for its file."""
    for weapon, _, _, rotation, moves in balance.weapons:
        yield (weapon.id, "rotation"), rotation.run
        for move in moves:
            yield (weapon.id, move.name, "reach"), move.run
            yield from (((weapon.id, move.name, "on", it.victim.id), it.run) for it in move.advantage)
    for a, b, score in balance.matchups:
        yield from (((a.id, "vs", b.id, outcome), run) for outcome, run in score.examples.items())
    for mob, weapon, score, dodges in balance.mobs:
        yield from (((weapon.id, "vs", mob, outcome), run) for outcome, run in score.examples.items())
        yield from (((weapon.id, "vs", mob, it.skill), it.run) for it in dodges)


def as_a_test(run: Run) -> dict[str, Any]:
    """The script with its expectations, so that it fails when the figure is no longer met."""
    return script_expecting(run.scenario, [(tick * TICK_MS, wanted) for tick, wanted in run.expects])
