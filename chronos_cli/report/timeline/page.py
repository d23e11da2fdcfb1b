"""Played scripts as one HTML page that works offline."""

from collections.abc import Mapping
from typing import Any

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.report.pages.offline import render_offline
from chronos_cli.report.playback.outcomes import outcome_message
from chronos_cli.report.terminal import safe
from chronos_cli.report.timeline.figure import film, shape
from chronos_cli.report.timeline.run import Recording
from chronos_cli.report.timeline.words import page_words
from chronos_cli.scenario.playback import Playback
from chronos_cli.source.tree import Text

LONGEST_RUN_MINUTES = 60


class TimelinePage:
    """`runs` are the scripts that were played, and `unplayed` says of each other script why it was not."""

    def __init__(self) -> None:
        self.runs: list[dict[str, Any]] = []
        self.unplayed: list[str] = []
        self._shapes: dict[str, Any] = {}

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
        playback = recording.playback
        takes = film(playback)
        self._shapes |= {safe(take.model.file): shape(take.model) for take in takes}
        self.runs.append(
            {
                "name": safe(name),
                "ok": playback.ok,
                "summary": safe(outcome_message(playback)),
                "notices": list(map(safe, playback.notices)),
                "takes": [take.to_json() for take in takes],
                **recording.to_json(),
            }
        )

    def skip(self, name: str, why: Message) -> None:
        self.unplayed.append(f"{safe(name)}: {safe(why)}")

    def render(self) -> str:
        shared = {"shapes": list(self._shapes.items())}
        return render_offline("timeline", page_words(), shared, runs=self.runs, unplayed=self.unplayed)
