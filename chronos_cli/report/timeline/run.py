"""One script's run, recorded frame by frame as the data that the timeline page shows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.anim.rig.legs import Ground
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.report.playback.event_words import describe
from chronos_cli.report.playback.outcomes import mismatch_message
from chronos_cli.report.terminal import safe
from chronos_cli.report.timeline.arena import ArenaRecording
from chronos_cli.report.timeline.labels import label
from chronos_cli.report.timeline.tracks import KeyPath, Tracks, clipped
from chronos_cli.scenario.expectations import Verdict
from chronos_cli.scenario.playback import Playback
from chronos_cli.sim.frame import Frame
from chronos_cli.source.tree import Text

_KEPT_ELSEWHERE = ("tick", "ms", "events", "pose", "rig_targets", "selectors")
_ANSWERS_TO_INPUT = ("refused", "buffered", "enter", "form_changed", "effect_started", "moved")


class Note(NamedTuple):
    """An event or a verdict, in words. `kind` is the event's type, `passed` or `failed`. `source` is the place's line.

    `answer` is the type of the event that an input led to. `who` is the target that it is about, if not the player.
    """

    kind: str
    label: str
    text: str
    place: str = ""
    source: str = ""
    answer: str = ""
    who: str | None = None


class Recording:
    def __init__(self, playback: Playback, texts: Mapping[str, Text]) -> None:
        self.playback = playback
        self.arena = ArenaRecording(playback) if playback.session.world.arena else None
        self._texts = texts
        self._tracks = Tracks()
        # A long run says the same few things again and again, so each note is kept once.
        self._notes: dict[Note, int] = {}
        self._marks: list[tuple[int, ...]] = []
        self._maxima: dict[KeyPath, float] = {}
        for pack in (playback.pack, *playback.session.world.reloads.values()):
            for name, resource in pack.forms.resources.items() if pack.forms else ():
                for fighter in ((), *(("targets", rival) for rival in playback.scenario.fighters)):
                    self._allow((*fighter, "resources", name), resource.max)

    def add(self, frame: Frame, verdicts: Sequence[Verdict]) -> None:
        """Give it each frame in turn."""
        self._tracks.add(frame.tick, _tracked(frame.to_json()))
        self._allow(("health",), frame.facts.max_health)
        for target in frame.targets:
            self._allow(("targets", target.name, "health"), target.max_health)
        self._mark(frame.tick, frame.events)
        for others in (frame.rivals, frame.dummies):
            for name, other in others.items():
                self._mark(frame.tick, other.events, safe(name))
        if self.arena:
            self.arena.add(frame)
        for verdict in verdicts:
            self._marks += [(frame.tick, self._number(note), verdict.since) for note in self._judged(verdict)]

    def to_json(self) -> dict[str, Any]:
        """A mark is a tick, the number of a note and, for a verdict, the tick on which its expectation began."""
        return {
            "ticks": self.playback.scenario.last_tick + 1,
            "tracks": self._tracks.to_json(self._maxima),
            "notes": list(self._notes),
            "marks": self._marks,
            "rise": _rise(self.playback.scenario),
            "steps": [(safe(foot.text), height) for foot, height in self.playback.scenario.ground.heights.items()],
            "arena": self.arena.to_json() if self.arena else None,
        }

    def _mark(self, tick: int, events: Sequence[Event], who: str | None = None) -> None:
        for event, answer in zip(events, _answers(events), strict=True):
            words = clipped(label(event)), safe(describe(event))
            self._marks.append((tick, self._number(Note(event.type, *words, *self._place(event.span), answer, who))))

    def _allow(self, path: KeyPath, maximum: float) -> None:
        """A maximum can change during a run, and the lane must hold the highest."""
        self._maxima[path] = max(maximum, self._maxima.get(path, maximum))

    def _number(self, note: Note) -> int:
        return self._notes.setdefault(note, len(self._notes))

    def _judged(self, verdict: Verdict) -> list[Note]:
        span = verdict.step.span
        line = str(msg("line {line}", line=span.line))
        return [
            Note("failed", line, safe(mismatch_message(verdict, found)), *self._place(found.span))
            for found in verdict.mismatches
        ] or [Note("passed", "", str(msg("ok: the expectation on line {line}", line=span.line)))]

    def _place(self, span: Span | None) -> tuple[str, str]:
        if span is None:
            return "", ""
        text = self._texts.get(span.file)
        return safe(span), clipped(text.line(span.line).strip()) if text else ""


def _rise(scenario: Scenario) -> list[float]:
    """Of the rig's ground, for each block along x and along z. A model at yaw 0 has the world's x and z reversed."""
    ground = Ground(scenario.ground.slope, scenario.ground.towards)
    return [rounded(ground.height("", step)) for step in ((-1, 0, 0), (0, 0, -1))]


def _tracked(values: Mapping[str, Any]) -> dict[str, Any]:
    """Of a frame, or of a target or a viewer in it. Each window and lock gets a track of its own."""
    tracked = {key: value for key, value in values.items() if key not in _KEPT_ELSEWHERE}
    for key in tracked.keys() & {"windows", "locks"}:
        tracked[key] = dict.fromkeys(tracked[key], True)
    for key in tracked.keys() & {"targets", "viewers"}:
        tracked[key] = {name: _tracked(each) for name, each in tracked[key].items()}
    return tracked


def _answers(events: Sequence[Event]) -> list[str]:
    """For each input, the first answer that comes before the next input; for other events, nothing."""
    answers = [""] * len(events)
    waiting = None
    for position, event in enumerate(events):
        if event.type == "input":
            waiting = position
        elif event.type in _ANSWERS_TO_INPUT and waiting is not None:
            answers[waiting], waiting = event.type, None
    return answers
