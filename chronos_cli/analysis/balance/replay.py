"""Plays a scenario tick by tick, and keeps what makes its figures doubtful."""

from collections.abc import Iterable, Iterator

from chronos_cli.analysis.balance.figures import Doubts
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg
from chronos_cli.game.events.server import Failed
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline

_MOST_DOUBTS = 20


class Replay:
    """While `ticks` pauses, the actors of `world` hold that tick's events."""

    def __init__(self, pack: Pack, scenario: Scenario) -> None:
        self.world = start_world(pack, scenario)
        self._scenario = scenario
        self._timeline = Timeline(scenario.steps)
        self._failures: list[Message] = []

    def ticks(self) -> Iterator[int]:
        world, last = self.world, self._scenario.last_tick
        while world.tick <= last:
            world.play(self._timeline.due(world.tick))
            for event in (event for actor in world.played for event in actor.events):
                if isinstance(event, Failed) and len(self._failures) < _MOST_DOUBTS:
                    self._failures.append(msg("{place}: a script fails: {why}", place=event.span or "?", why=event.why))
            yield world.tick
            world.end_tick()

    @property
    def doubts(self) -> Doubts:
        return merged(self.world.notices.values(), self._failures)


def merged(*groups: Iterable[Message]) -> Doubts:
    """Each once, in an order that does not depend on the order in which they were met."""
    by_text = {repr(doubt): doubt for group in groups for doubt in group}
    return tuple(by_text[text] for text in sorted(by_text)[:_MOST_DOUBTS])


def ending_at(scenario: Scenario, tick: int) -> Scenario:
    until = tick * TICK_MS
    return scenario._replace(until=until, steps=tuple(timed for timed in scenario.steps if timed.at <= until))
