"""One fighter in the arena with a fixed dummy that cannot die."""

from collections.abc import Iterable

from chronos_cli.base.clock import TICK_MS
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Entrant, Latency, Scenario
from chronos_cli.pack.records.steps.step import TimedStep

DUMMY = "dummy"
DUMMY_HEALTH = 10**9


def practice(fighter: Scenario, distance: float, steps: Iterable[TimedStep] = (), ticks: int = 1) -> Scenario:
    """`fighter` gives what is played, its facts and variables, and the arena's settings. It has no latency."""
    return Scenario(
        file=fighter.file,
        steps=tuple(steps),
        until=(ticks - 1) * TICK_MS,
        controller=fighter.controller,
        form=fighter.form,
        profession=fighter.profession,
        facts=fighter.facts,
        variables=fighter.variables,
        targets=(Target(DUMMY, distance, 0, DUMMY_HEALTH, DUMMY_HEALTH),),
        clips=fighter.clips,
        latency=Latency(),
        handlers=fighter.handlers,
        arena=fighter.arena or {},
        entrants={DUMMY: Entrant(fixed=True)},
    )
