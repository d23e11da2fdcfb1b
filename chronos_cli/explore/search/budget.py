"""Work is counted in simulator steps, never in seconds, so that every machine gives the same answer."""

from collections.abc import Callable, Iterable

from chronos_cli.game.events import Event, Failed

_REPORT_EVERY = 1000
# A script that runs into one of the interpreter's limits has taken as long as this many ticks.
_RUNAWAY_SCRIPT = 500


class Budget:
    """`report` is told how much has been spent, now and then."""

    def __init__(self, total: int, report: Callable[[int], None] = lambda _: None) -> None:
        self.total = total
        self.spent = 0
        self._report = report

    @property
    def left(self) -> int:
        return max(0, self.total - self.spent)

    def spend(self, events: Iterable[Event] = ()) -> None:
        """One step, on which these events happened."""
        self.spent += 1
        if self.spent % _REPORT_EVERY == 0:
            self._report(self.spent)
        for event in events:
            if isinstance(event, Failed) and event.why and "limit" in event.why.values:
                self.spent += _RUNAWAY_SCRIPT
