"""A script's `expect` steps, checked as the frames go by."""

from typing import NamedTuple

from chronos_cli.base.clock import last_tick_at
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import Expect
from chronos_cli.scenario.matching import Mismatch, mismatches
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.timeline import Timeline


class Verdict(NamedTuple):
    """Reached on `tick`, for an expectation that began on `since`. With no `mismatches` it passed."""

    step: Expect
    since: int
    tick: int
    mismatches: list[Mismatch]


class Expectations:
    def __init__(self, scenario: Scenario) -> None:
        self._timeline = Timeline(timed for timed in scenario.steps if isinstance(timed.step, Expect))
        self._last_tick = scenario.last_tick
        self._open: list[tuple[Expect, int]] = []

    @property
    def next_tick(self) -> float:
        """No frame before this one matters to them."""
        return 0 if self._open else self._timeline.next_tick

    def check(self, frame: Frame) -> list[Verdict]:
        """The verdicts that this frame settles. Give it each frame in turn, from `next_tick` on."""
        due = self._timeline.due(frame.tick)
        if not due and not self._open:
            return []
        waiting = self._open + [(step, frame.tick) for step in due if isinstance(step, Expect)]
        plain, verdicts, self._open = frame.to_json(), [], []
        for step, since in waiting:
            found = mismatches(step.wanted, plain)
            last = min(self._last_tick, since + last_tick_at(step.length))
            settled_early = bool(found) if step.mode == "throughout" else not found
            if settled_early or frame.tick >= last:
                verdicts.append(Verdict(step, since, frame.tick, found))
            else:
                self._open.append((step, since))
        return verdicts
