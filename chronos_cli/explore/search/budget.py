"""Work is counted in simulator steps, never in seconds, so that every machine gives the same answer."""

from collections.abc import Callable, Iterable

from chronos_cli.aria.runtime.meter import Meter
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Failed

_REPORT_EVERY = 1000
# A script that runs into one of the interpreter's limits has taken as long as this many ticks.
_RUNAWAY_SCRIPT = 500
_ARIA_STEPS_PER_TICK = 100


class Budget:
    """`report` is told how much has been spent, now and then. The steps of scripts count while `meter` runs."""

    def __init__(self, total: int, report: Callable[[int], None] = lambda _: None) -> None:
        self.total = total
        self.spent = 0
        self.meter = Meter()
        self._report = report

    @property
    def left(self) -> int:
        return max(0, self.total - self.spent)

    def spend(self, events: Iterable[Event] = ()) -> None:
        """One step, on which these events happened."""
        before = self.spent
        in_scripts, self.meter.steps = divmod(self.meter.steps, _ARIA_STEPS_PER_TICK)
        runaways = sum(1 for event in events if isinstance(event, Failed) and event.why and "limit" in event.why.values)
        self.spent += 1 + max(in_scripts, runaways * _RUNAWAY_SCRIPT)
        if self.spent // _REPORT_EVERY > before // _REPORT_EVERY:
            self._report(min(self.spent, self.total))
