"""A world and the steps that have been sent to it. Everything that plays a script runs on this."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import Expect
from chronos_cli.pack.records.steps.step import Step, TimedStep
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.state.copying import copy_of, stateful
from chronos_cli.sim.state.fields import Cosmetic
from chronos_cli.sim.timeline import Timeline
from chronos_cli.sim.world import World


class Pilot(Protocol):
    """It plays a fighter."""

    def steps(self, world: World) -> list[Step]:
        """Those for the coming tick. It is asked once on each."""


@stateful
class Session:
    """It starts with the scenario's steps sent. `frame` is that of the last tick.

    The steps of `pilots` come after those that were sent. They are kept only if `piloted` is set to a list.
    """

    world: World
    pilots: list[Pilot]
    piloted: Cosmetic[list[TimedStep] | None]
    frame: Cosmetic[Frame | None]
    _timeline: Timeline
    _sent: Cosmetic[list[TimedStep]]

    def __init__(self, pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> None:
        self.world = start_world(pack, scenario, reloads)
        self.frame, self._timeline, self._sent = None, Timeline(), []
        self.pilots, self.piloted = [], None
        for timed in scenario.steps:
            if not isinstance(timed.step, Expect):
                self.send(timed)

    @property
    def scenario(self) -> Scenario:
        """All that was sent, up to the last tick. Playing it gives the same frames."""
        return self.world.player.settings._replace(steps=tuple(self._sent), until=self.frame.ms if self.frame else 0)

    def send(self, timed: TimedStep) -> None:
        """Its time must not have passed."""
        self._sent.append(timed)
        self._timeline.add(timed)

    def take_sent(self) -> list[TimedStep]:
        """What was sent since this was last asked. `scenario` forgets it, so that an endless run does not grow."""
        sent, self._sent = self._sent, []
        return sent

    def due(self) -> list[Step]:
        """The steps of the coming tick, for the world to play. Ask once on each."""
        world = self.world
        due = self._timeline.due(world.tick)
        for pilot in self.pilots:
            steps = pilot.steps(world)
            due += steps
            if self.piloted is not None:
                self.piloted += [TimedStep(world.now, step) for step in steps]
        return due

    def advance(self) -> Frame:
        self.frame = self.world.step(self.due())
        return self.frame

    def frames(self) -> Iterator[Frame]:
        """The rest of the run that the scenario asked for. No frame is kept."""
        for _ in self.ticks_left():
            yield self.advance()

    def ticks_left(self) -> range:
        """Those that the scenario asked for. A step that comes after them gets a notice."""
        scenario = self.world.player.settings
        for timed in scenario.steps:
            if first_tick_at(timed.at) > scenario.last_tick:
                self.world.notice(
                    msg('{place}: this step never happens, since it comes after "until"', place=timed.step.span)
                )
        return range(self.world.tick, scenario.last_tick + 1)

    def copy(self) -> "Session":
        """An independent twin, which goes on from here."""
        return copy_of(self)
