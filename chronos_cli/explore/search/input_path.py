"""The inputs that led to a state, and its replay from the start on the whole simulator."""

from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.explore.search.budget import Budget
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import Step, TimedStep
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.session import Session
from chronos_cli.sim.world import World

# No script is longer than half an hour of game time.
LAST_TICK = 36_000


class InputPath(NamedTuple):
    """A linked list, newest step first, so that the moments of a search share their past."""

    start: Scenario
    length: int = 0
    step: TimedStep | None = None
    before: "InputPath | None" = None

    def then(self, at: float, step: Step) -> "InputPath":
        return InputPath(self.start, self.length + 1, TimedStep(at, step), self)

    def newest_first(self) -> Iterator[TimedStep]:
        input_path: InputPath | None = self
        while input_path and input_path.step:
            yield input_path.step
            input_path = input_path.before

    def scenario(self, last_tick: int) -> Scenario:
        steps = list(self.newest_first())
        steps.reverse()
        steps.sort(key=lambda step: step.at)
        return self.start._replace(steps=tuple(steps), until=last_tick * TICK_MS)


class Moment(NamedTuple):
    """A world that stands before the server's turn in a tick, so more steps can still be delivered on it."""

    world: World
    input_path: InputPath

    @classmethod
    def after(cls, world: World) -> "Moment":
        """Where a replay has got to."""
        input_path = InputPath(world.player.settings)
        for step in world.player.settings.steps:
            if step.at < world.now:
                input_path = input_path.then(step.at, step.step)
        return cls(world, input_path)


def replay(pack: Pack, scenario: Scenario, budget: Budget) -> Iterator[tuple[World, Frame]]:
    session = Session(pack, scenario)
    for frame in session.frames():
        budget.spend(frame.events)
        yield session.world, frame


def tidied(scenario: Scenario) -> Scenario:
    """Starts at 0, with the facts that are set first as starting facts. It may behave differently: replay it."""
    steps, facts = list(scenario.steps), scenario.facts
    while steps and isinstance(first := steps[0].step, SetFacts):
        facts = facts._replace(**first.facts)
        del steps[0]
    lead = steps[0].at if steps else 0
    moved = tuple(step._replace(at=step.at - lead) for step in steps)
    return scenario._replace(steps=moved, facts=facts)
