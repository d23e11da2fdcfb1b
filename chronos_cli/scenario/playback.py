"""One script played to its end, and its result. Its memory does not grow with the length of the run."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.base.message import Message
from chronos_cli.base.span import Span
from chronos_cli.game.events import Event, Failed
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

    `failures` are the first few, and `errors` the first run-time error at each of the first few places, by tick.
    """

    def __init__(self, pack: Pack, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> None:
        self.pack = pack
        self.scenario = scenario
        self.session = start_session(pack, scenario, reloads)
        self.passed = self.failed = self.error_count = 0
        self.failures: list[Failure] = []
        self.errors: dict[Span | None, tuple[int, Event]] = {}

    @property
    def ok(self) -> bool:
        return not self.failed and not self.error_count

    @property
    def notices(self) -> list[Message]:
        return list(self.session.world.notices.values())

    def __iter__(self) -> Iterator[tuple[Frame, list[Verdict]]]:
        expectations = Expectations(self.scenario)
        recent: deque[Frame] = deque(maxlen=TICKS_BEFORE + 1)
        for frame in self.session.frames():
            recent.append(frame)
            for failure in self.failures:
                if frame.tick <= failure.verdict.tick + TICKS_AFTER:
                    failure.around.append(frame)
            verdicts = expectations.check(frame)
            for verdict in verdicts:
                self._count(verdict, recent)
            for event in frame.all_events if frame.rivals else frame.events:
                if isinstance(event, Failed):
                    self.error_count += 1
                    if len(self.errors) < MOST_KEPT:
                        self.errors.setdefault(event.span, (frame.tick, event))
            yield frame, verdicts

    def _count(self, verdict: Verdict, recent: deque[Frame]) -> None:
        if not verdict.mismatches:
            self.passed += 1
            return
        self.failed += 1
        if len(self.failures) < MOST_KEPT:
            self.failures.append(Failure(verdict, list(recent)))
