"""One round: its ticks so far, the last of which can be gone back to, and the steps that would play it again."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.steps.step import Step, TimedStep
from chronos_cli.play.footing import Footing, footing_in
from chronos_cli.play.live_session import LiveSession
from chronos_cli.sim.frame import Frame

REWIND_SECONDS = 30
REWIND_TICKS = REWIND_SECONDS * 1000 // TICK_MS
_COPY_EVERY_TICKS = 10
KEPT_MINUTES = 5
_KEPT_MS = KEPT_MINUTES * 60_000
# A knocked-out body has this long to fall.
_AFTER_KNOCK_OUT_TICKS = 30


class _Moment(NamedTuple):
    """One tick: what it was given, and how the round stood after it. Only some have a copy of the `session`.

    `logged` counts the steps so far, and `decided_at` is the tick of the knock-out. `footing` is from when the pack
    last changed, and `outline` sums up the ticks since.
    """

    tick: int
    pack: Pack
    steps: Sequence[Step] | None
    session: LiveSession | None
    logged: int
    digest: int
    decided_at: int | None
    footing: Footing | None = None
    outline: int = 0


class Round:
    """It starts with its first tick played. `log` is None once the round is too long to keep."""

    def __init__(self, settings: Mapping[str, Any], session: LiveSession, pack: Pack) -> None:
        self.settings, self.session = settings, session
        self._log: list[TimedStep] | None = []
        self._moments: deque[_Moment] = deque()
        self._now = _Moment(-1, pack, None, None, 0, 0, None)
        self.advance(pack, None)

    @property
    def digest(self) -> int:
        return self._now.digest

    @property
    def footing(self) -> Footing | None:
        return self._now.footing

    @property
    def outline(self) -> int:
        return self._now.outline

    @property
    def log(self) -> list[TimedStep] | None:
        return None if self._log is None else self._log[: self._now.logged]

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last tick that `seek` can reach."""
        last = self._moments[-1].tick
        return max(self._moments[0].tick, last - REWIND_TICKS), last

    @property
    def is_decided(self) -> bool:
        return self._now.decided_at is not None

    @property
    def is_over(self) -> bool:
        decided_at = self._now.decided_at
        return decided_at is not None and self.frame.tick >= decided_at + _AFTER_KNOCK_OUT_TICKS

    def advance(self, pack: Pack, steps: Sequence[Step] | None) -> None:
        """One tick on `pack`, in place of any that were rewound. Without `steps`, the script plays the player."""
        moments, before = self._moments, self._now
        while moments and moments[-1] is not before:
            moments.pop()
        footing, outline = before.footing, before.outline
        if pack is not before.pack:
            footing, outline = footing_in(self.session.world, self.settings, before.logged), 0
        frame, taken = self.session.play(pack, steps)
        self.frame: Frame = frame
        if self._log is None or frame.ms > _KEPT_MS:
            self._log = None
        else:
            self._log[before.logged :] = taken
        decided_at = frame.tick if before.decided_at is None and _has_knock_out(frame) else before.decided_at
        kept = None if frame.tick % _COPY_EVERY_TICKS else self.session.copy()
        digest, outline = digest_after(before.digest, frame), outline_after(outline, frame)
        self._now = _Moment(frame.tick, pack, steps, kept, len(self._log or ()), digest, decided_at, footing, outline)
        moments.append(self._now)
        if len(moments) > REWIND_TICKS + _COPY_EVERY_TICKS:
            for _ in range(_COPY_EVERY_TICKS):
                moments.popleft()

    def seek(self, tick: int) -> None:
        """Plays on from the last copy before it."""
        first, last = self.span
        place = max(first, min(tick, last)) - self._moments[0].tick
        start, *rest = islice(self._moments, place - place % _COPY_EVERY_TICKS, place + 1)
        assert start.session and start.session.frame
        self.session, self.frame, self._now = start.session.copy(), start.session.frame, self._moments[place]
        for moment in rest:
            self.frame, _ = self.session.play(moment.pack, moment.steps)


def _has_knock_out(frame: Frame) -> bool:
    return frame.health <= 0 or (bool(frame.targets) and all(target.health <= 0 for target in frame.targets))


def outline_after(outline: int, frame: Frame) -> int:
    """Like `digest_after`, but of the moves and the health alone."""
    moves = [(each.state, each.state_time, *each.windows) for each in (frame, *frame.rivals.values())]
    return hash((outline, *moves, rounded(frame.health), *(rounded(each.health) for each in frame.targets)))


def digest_after(digest: int, frame: Frame) -> int:
    """A hash of a run's frames so far, by which this process can tell whether another run is the same."""
    fighters = [
        (each.state, each.state_time, *each.windows, each.health, each.arena and each.arena.body)
        for each in (frame, *frame.rivals.values())
    ]
    shown = [(sub.state, sub.time) for sub in frame.client.subs.values()]
    return hash((digest, *fighters, *shown, frame.targets))
