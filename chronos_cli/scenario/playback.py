"""One script played to its end, and its result. Its memory does not grow with the length of the run."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.base.message import Message
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Failed
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.scenario.expectations import Expectations, Verdict
from chronos_cli.scenario.sessions import start_session
from chronos_cli.sim.frame import Frame

MOST_KEPT = 20
TICKS_BEFORE = 3
TICKS_AFTER = 2


class Failure(NamedTuple):
    """`around` are the frames on either side of the verdict's tick."""

    verdict: Verdict
    around: list[Frame]


class Playback:
    """Iterate it once for the frames, each with the verdicts that it settled; the counts are whole after that.

    `finish` comes to the same result sooner, for a caller that reads no frame.

    `failures` are the first few, and `errors` the first run-time error at each of the first few places, by tick.
    """

    def __init__(self, pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> None:
        self.pack = pack
        self.scenario = scenario
        self.session = start_session(pack, scenario, reloads)
        self.passed = self.failed = self.error_count = 0
        self.failures: list[Failure] = []
        self.errors: dict[Span | None, tuple[int, Event]] = {}
        self._expectations = Expectations(scenario)
        self._recent: deque[Frame] = deque(maxlen=TICKS_BEFORE + 1)

    @property
    def ok(self) -> bool:
        return not self.failed and not self.error_count

    @property
    def notices(self) -> list[Message]:
        return list(self.session.world.notices.values())

    def __iter__(self) -> Iterator[tuple[Frame, list[Verdict]]]:
        for frame in self.session.frames():
            yield frame, self._judge(frame)

    def finish(self) -> None:
        """Plays to the end. It makes a frame only for an expectation, the report of a failure, or the last tick."""
        session, world = self.session, self.session.world
        ticks, watched_from = session.ticks_left(), 0.0
        for tick in ticks:
            if tick >= watched_from:
                self._judge(session.advance())
                reporting = self.failures and tick < self.failures[-1].verdict.tick + TICKS_AFTER
                watched_from = 0 if reporting else min(self._expectations.next_tick - TICKS_BEFORE, ticks[-1])
            else:
                world.play(session.due())
                for actor in world.played:
                    if actor.events and Failed in map(type, actor.events):
                        self._count_errors(tick, actor.events)
                world.end_tick()

    def _judge(self, frame: Frame) -> list[Verdict]:
        self._recent.append(frame)
        for failure in self.failures:
            if frame.tick <= failure.verdict.tick + TICKS_AFTER:
                failure.around.append(frame)
        verdicts = self._expectations.check(frame)
        for verdict in verdicts:
            self._count(verdict)
        self._count_errors(frame.tick, frame.all_events if frame.rivals else frame.events)
        return verdicts

    def _count_errors(self, tick: int, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Failed):
                self.error_count += 1
                if len(self.errors) < MOST_KEPT:
                    self.errors.setdefault(event.span, (tick, event))

    def _count(self, verdict: Verdict) -> None:
        if not verdict.mismatches:
            self.passed += 1
            return
        self.failed += 1
        if len(self.failures) < MOST_KEPT:
            self.failures.append(Failure(verdict, list(self._recent)))
