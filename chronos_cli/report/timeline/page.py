"""Played scripts as one HTML page that works offline."""

from collections.abc import Mapping
from typing import Any

from chronos_cli.anim.model import Model
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span, file_in_words
from chronos_cli.report.pages.offline import render_offline
from chronos_cli.report.playback.outcomes import outcome_message, totals_message
from chronos_cli.report.playback.terms import TERMS, term
from chronos_cli.report.scene.figure import model_drawing
from chronos_cli.report.scene.plain_figure import PLAIN_FIGURE
from chronos_cli.report.terminal import safe
from chronos_cli.report.timeline.run import Recording
from chronos_cli.report.timeline.takes import film
from chronos_cli.report.timeline.words import page_words
from chronos_cli.scenario.playback import Playback
from chronos_cli.source.tree import Text

LONGEST_RUN_MINUTES = 60
_MOST_DETAIL_LINES = 60
# The words that the scripts find in frames. Those of events come to them in sentences.
_PAGE_TERMS = ("window", "effect", "segment")


class TimelinePage:
    """`runs` are the scripts that were played, and `unplayed` has each other script with why it was not."""

    def __init__(self) -> None:
        self.runs: list[dict[str, Any]] = []
        self.unplayed: list[tuple[str, str]] = []
        self._details: dict[str, None] = {}
        self._complaints: list[str] = []
        # By file. The plain figure is under None.
        self._drawings: dict[str | None, Any] = {}

    def record(self, playback: Playback, texts: Mapping[str, Text]) -> Recording:
        """Give the recording every frame, and then `add` it."""
        if playback.scenario.last_tick * TICK_MS > LONGEST_RUN_MINUTES * 60_000:
            raise ChronosError(
                msg("a timeline page holds at most {limit} minutes of game time", limit=LONGEST_RUN_MINUTES),
                Span.of_file(playback.scenario.file),
                msg('lower "until", or leave out --html'),
            )
        return Recording(playback, texts)

    def add(self, name: str, recording: Recording) -> None:
        """A texture that is not a PNG raises `ModelError`."""
        playback = recording.playback
        takes = film(playback)
        models: dict[str | None, Model] = {safe(take.model.file): take.model for take in takes}
        if recording.arena:
            models[None] = PLAIN_FIGURE
        self._drawings |= {file: model_drawing(model) for file, model in models.items() if file not in self._drawings}
        self.runs.append(
            {
                "name": safe(file_in_words(name)),
                "ok": playback.ok,
                "summary": safe(outcome_message(playback)),
                "notices": list(map(safe, playback.notices)),
                "takes": [take.to_json() for take in takes],
                **recording.to_json(),
            }
        )

    def skip(self, name: str, why: Message, details: str) -> None:
        """`details` are the errors as a terminal shows them. The scripts of a broken pack all have the same."""
        self.unplayed.append((safe(file_in_words(name)), safe(why)))
        lines = [safe(line) for line in details.rstrip().split("\n")]
        self._details["\n".join(lines[:_MOST_DETAIL_LINES] + ["…"] * (len(lines) > _MOST_DETAIL_LINES))] = None

    def fail(self, why: Message) -> None:
        """For what fails the whole command, and no one script."""
        self._complaints.append(safe(why))

    def render(self) -> str:
        passed, total = sum(run["ok"] for run in self.runs), len(self.runs) + len(self.unplayed)
        terms = {field: [(word, str(term(field, word))) for word in TERMS[field]] for field in _PAGE_TERMS}
        return render_offline(
            "timeline",
            page_words(),
            {"models": list(self._drawings.items()), "terms": terms},
            runs=self.runs,
            unplayed=self.unplayed,
            details=list(self._details),
            total=" · ".join([str(totals_message(passed, total)), *self._complaints]),
            all_passed=passed == total and not self._complaints,
        )
