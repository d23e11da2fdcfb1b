"""The records of frame data, and the ticks on which the action runner meets an action's times."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.message import Message
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.runner import Action, Runner
from chronos_cli.sim.world import World

# Game time is counted in whole ticks up to here, which is over 1,500 years.
LAST_TICK = 10**12
# The fields of a `MoveTiming` that hold one `Time`.
SINGLE_TIMES = ("duration", "startup", "recovery", "move_cancel", "cooldown")


class Time(NamedTuple):
    """Real milliseconds, and the ticks that pass until the server acts on them."""

    ms: float
    ticks: int

    @classmethod
    def of_ticks(cls, ticks: int) -> "Time":
        return cls(ticks * TICK_MS, ticks)

    def since(self, earlier: "Time") -> "Time":
        return Time(max(0, self.ms - earlier.ms), max(0, self.ticks - earlier.ticks))


class Window(NamedTuple):
    """`ticks` is empty for a window that falls between two of them."""

    kind: str
    start_ms: float
    end_ms: float
    ticks: range
    from_buffer_at: bool = False


class HitTiming(NamedTuple):
    name: str
    at: Time


class MoveTiming(NamedTuple):
    """`hits_guessed`: the hits are calls of code that cannot be seen. `varies` and `unknown` go by the pack's keys."""

    name: str
    inherited_from: str | None = None
    speed: float | None = None
    duration: Time | None = None
    hits: tuple[HitTiming, ...] = ()
    hits_guessed: bool = False
    recovery: Time | None = None
    windows: tuple[Window, ...] = ()
    move_cancel: Time | None = None
    cooldown: Time | None = None
    varies: tuple[str, ...] = ()
    unknown: Mapping[str, Message] = {}

    @property
    def startup(self) -> Time | None:
        return self.hits[0].at if self.hits else None


class Link(NamedTuple):
    """`kind` is `input`, `pre_input`, `auto` or `force`. `open` has the ticks of `source` on which the input works."""

    source: str
    target: str
    kind: str
    open: tuple[range, ...] = ()
    impossible: Message | None = None

    @property
    def length(self) -> Time:
        return Time.of_ticks(sum(map(len, self.open)))


class ComboRoute(NamedTuple):
    """`links` end at the first that is impossible. `total` is None then, and where the time of a move is unknown."""

    chain: str
    moves: tuple[str, ...]
    links: tuple[Link, ...] = ()
    total: Time | None = None
    varies: bool = False
    conditions: tuple[str, ...] = ()
    goto: str | None = None
    back: str | None = None

    @property
    def tightest(self) -> Link | None:
        timed = [link for link in self.links if link.open or link.impossible]
        return min(timed, key=lambda link: link.length.ticks, default=None)

    @property
    def impossible(self) -> Message | None:
        return self.links[-1].impossible if self.links else None


class Timings(NamedTuple):
    """`kind` is `controller` or `form`."""

    kind: str
    id: str
    moves: list[MoveTiming]
    routes: list[ComboRoute]
    routes_left_out: int


class Ruler:
    """An action on a runner of its own, whose clock can be put to any tick."""

    def __init__(self, action: Action[object]) -> None:
        self.action = action
        self._runner: Runner[object] = Runner(World(Scenario("")).player)
        self._runner.start(action, "input")
        self.end = self.reaching(action.duration)

    def reaching(self, state_time: float) -> Time:
        ticks = bisect_left(range(LAST_TICK), state_time, key=self._state_time)
        return Time(max(0, state_time) / self.action.speed, ticks)

    def open_ticks(self, kind: str) -> list[range]:
        """Of each written range, whether or not the action still runs by then."""
        parts = self.action.windows.get(kind, ())
        return [range(self.reaching(part.start).ticks, self._first_past(part.end)) for part in parts]

    def windows(self) -> Iterator[Window]:
        """Cut off at the action's end. An input on its last tick still comes before that end."""
        action = self.action
        for kind, parts in action.windows.items():
            for part in sorted(parts, key=lambda part: part.start):
                yield from self._window(kind, self.reaching(part.start), part.end)
        if action.cancel_after > 0:
            start = Time(action.cancel_after / action.speed, self._first_past(action.cancel_after))
            for window in self._window("cancel", start, float("inf")):
                yield window._replace(from_buffer_at=True)

    def calls(self) -> Iterator[tuple[int, Time]]:
        """Each call that is really made, with the position of its cue. Once only: the calls are used up."""
        tick = 0
        while tick <= self.end.ticks:
            self._state_time(tick)
            for run in self._runner.due():
                yield run.cue, Time(self._due_ms(run.cue, self._runner.progress[run.cue][0] - 1), tick)
            waiting = [
                self._due_ms(index, planned)
                for index, (planned, _) in enumerate(self._runner.progress)
                if planned < self.action.cues[index].runs
            ]
            if not waiting or tick == self.end.ticks:
                return
            tick = max(tick + 1, first_tick_at(min(*waiting, self.end.ticks * TICK_MS)))

    def _window(self, kind: str, start: Time, end: float) -> Iterator[Window]:
        ticks = range(start.ticks, min(self._first_past(end), self.end.ticks + 1))
        end_ms = min(end / self.action.speed, self.end.ms)
        if ticks or start.ms <= end_ms:
            yield Window(kind, start.ms, max(start.ms, end_ms), ticks)

    def _due_ms(self, index: int, planned: int) -> float:
        cue = self.action.cues[index]
        return (cue.at + planned * cue.interval) / (1 if cue.real_time else self.action.speed)

    def _first_past(self, state_time: float) -> int:
        return bisect_right(range(LAST_TICK + 1), state_time, key=self._state_time)

    def _state_time(self, tick: int) -> float:
        self._runner.actor.world.now = tick * TICK_MS
        return self._runner.state_time
