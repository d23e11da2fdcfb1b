"""The one action runner: controller states, weapon attacks, casts and form switches all run on it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Generic, NamedTuple, Protocol, TypeVar

from chronos_cli.base.clock import EPSILON, state_time
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Cause, Entered, Left
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Fixed, KeyedWhen, Serial, Since

CALLS_PER_TICK = 32
_MOST_KEPT = 256

Origin = TypeVar("Origin")
Origin_co = TypeVar("Origin_co", covariant=True)


_WHILE_RUNNING = KeyedWhen(lambda runner: runner.action)


class Clock(Protocol):
    now: int


class Performer(Protocol):
    """The actor, as its runner needs it."""

    events: list[Event]

    @property
    def world(self) -> Clock: ...


class Interval(Protocol):
    @property
    def start(self) -> float: ...

    @property
    def end(self) -> float: ...


class Cue(Protocol):
    """Something that an action does at set times."""

    @property
    def at(self) -> float: ...

    @property
    def runs(self) -> int: ...

    @property
    def interval(self) -> float: ...

    @property
    def real_time(self) -> bool: ...

    @property
    def max_per_tick(self) -> int: ...

    @property
    def catch_up(self) -> str: ...


class Drive(NamedTuple):
    """What the server tells the client to play. `entry` differs for each entering, so that A to A restarts."""

    sub_controller: str
    state: str
    speed: float
    entry: Serial[int]


class Action(NamedTuple, Generic[Origin_co]):
    """What runs, fixed at entry. `origin` is whatever its starter needs to remember."""

    name: str
    origin: Origin_co
    sub_controller: str
    client_state: str
    duration: float
    speed: float = 1
    windows: Fixed[Mapping[str, Sequence[Interval]]] = MappingProxyType({})
    cancel_after: float = -1
    cues: Fixed[Sequence[Cue]] = ()


class Run(NamedTuple):
    """One call of the cue at position `cue`. `calls_before` counts real calls, not planned ones."""

    cue: int
    calls_before: int
    last: bool


@stateful
class Runner(Generic[Origin]):
    actor: Borrowed[Performer]
    action: Action[Origin] | None
    drive: Drive | None
    entries: Serial[int]
    entered_at: Annotated[Since[int], _WHILE_RUNNING]
    # For each cue: the next planned run, and the calls really made.
    progress: Annotated[list[tuple[int, int]], _WHILE_RUNNING]
    # No cue is due before this state time.
    _quiet_until: Cache[float]
    # The open windows by the ms elapsed: for the running action, and for the last action of each name.
    _windows: Cache[dict[int, list[str]]]
    _earlier: Cache[dict[str, tuple[Action[Origin], dict[int, list[str]]]]]

    def __init__(self, actor: Performer) -> None:
        self.actor = actor
        self.action = None
        self.drive = None
        self.entries = 0
        self.entered_at = 0
        self.progress = []
        self._quiet_until = 0.0
        self._windows, self._earlier = {}, {}

    @property
    def elapsed(self) -> int:
        """Real milliseconds in the action."""
        return self.actor.world.now - self.entered_at

    @property
    def state_time(self) -> float:
        return state_time(self.actor.world.now - self.entered_at, self.action.speed) if self.action else 0

    @property
    def is_over(self) -> bool:
        return self.action is not None and self.state_time >= self.action.duration

    @property
    def may_be_due(self) -> bool:
        """False on most ticks, and cheaper to ask than `due`."""
        return self.may_be_due_at(self.state_time)

    def may_be_due_at(self, time: float) -> bool:
        return time + EPSILON >= self._quiet_until < math.inf

    def idle_until(self, action: Action[Origin], mark: float) -> float:
        """A time on the clock before which the running action does not end, reach this state time, or make a call."""
        soonest = min(mark, action.duration, self._quiet_until)
        return self.entered_at + (soonest - 2 * EPSILON) / action.speed - 1

    def start(self, action: Action[Origin], cause: Cause, subject: object = None) -> None:
        """Leaves the running action first, for the same cause."""
        if self.action:
            self.stop(cause)
        self.action, self.entered_at = action, self.actor.world.now
        self.entries += 1
        self.drive = Drive(action.sub_controller, action.client_state, action.speed, self.entries)
        self.progress, self._quiet_until = [(0, 0)] * len(action.cues), 0.0
        earlier, self._windows = self._earlier.get(action.name, (None, {}))
        if earlier is None or not _same_windows(earlier, action):
            self._windows = {}
            self._earlier[action.name] = action, self._windows
        self.actor.events.append(Entered(action.name, cause, subject=subject))

    def stop(self, cause: Cause) -> None:
        if self.action:
            self.actor.events.append(Left(self.action.name, cause))
            self.action = self.drive = None

    def is_open(self, window: str) -> bool:
        return window in self.open_windows()

    def open_windows(self) -> list[str]:
        """By name. Every entry of a state passes through the same answers, so they are kept."""
        action = self.action
        if action is None:
            return []
        elapsed = self.actor.world.now - self.entered_at
        if (names := self._windows.get(elapsed)) is None:
            if len(self._windows) == _MOST_KEPT:
                self._windows.clear()
            names = self._windows[elapsed] = _open_windows(action, self.state_time)
        return names

    def due(self) -> Iterator[Run]:
        """This tick's calls, by due time and then as written. It ends early if the action is left meanwhile."""
        action, entry = self.action, self.entries
        if action is None:
            return
        horizon = min(self.state_time, action.duration) + EPSILON
        cues, speed, progress = action.cues, action.speed, self.progress
        made = [0] * len(cues)
        for _ in range(CALLS_PER_TICK):
            first, soonest = None, math.inf
            for index, cue in enumerate(cues):
                if (planned := progress[index][0]) < cue.runs:
                    time = _due_time(cue, planned, speed)
                    soonest = time if time < soonest else soonest
                    if time <= horizon and made[index] < cue.max_per_tick:
                        time, reached = _next_turn(cue, planned, speed, horizon) if cue.interval else (time, planned)
                        if first is None or time < first[0]:
                            first = time, index, reached
            if first is None:
                self._quiet_until = soonest
                return
            _, index, reached = first
            calls = progress[index][1]
            progress[index] = reached + 1, calls + 1
            made[index] += 1
            yield Run(index, calls, reached + 1 == cues[index].runs)
            if self.action is None or self.entries != entry:
                return

    def cancel_cue(self, index: int) -> None:
        if self.action:
            self.progress[index] = self.action.cues[index].runs, self.progress[index][1]


def _same_windows(one: Action[object], other: Action[object]) -> bool:
    return one.windows is other.windows and (one.speed, one.cancel_after) == (other.speed, other.cancel_after)


def _open_windows(action: Action[object], time: float) -> list[str]:
    names = {"cancel"} if 0 < action.cancel_after < time else set()
    for name, parts in action.windows.items():
        for part in parts:
            if part.start <= time <= part.end:
                names.add(name)
    return sorted(names)


def due_times(action: Action[object], progress: Sequence[tuple[int, int]]) -> list[float]:
    """The state time of the next planned run, for each cue that has one left."""
    return [
        _due_time(cue, planned, action.speed)
        for cue, (planned, _) in zip(action.cues, progress, strict=True)
        if planned < cue.runs
    ]


def _due_time(cue: Cue, planned: int, speed: float) -> float:
    return (cue.at + planned * cue.interval) * (speed if cue.real_time else 1)


def _next_turn(cue: Cue, planned: int, speed: float, horizon: float) -> tuple[float, int]:
    """For a cue that is due: the state time of its next call, and the last planned run that the call stands for."""
    scale = speed if cue.real_time else 1
    reached = planned
    if cue.catch_up != "RUN_MISSED" and cue.interval > 0:
        reached = max(planned, min(cue.runs - 1, int((horizon / scale - cue.at) // cue.interval)))
    return _due_time(cue, reached if cue.catch_up == "SKIP_MISSED" else planned, speed), reached
