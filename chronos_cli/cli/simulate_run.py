"""One run of `chronos simulate`: sends each script's frames and outcome to the streams and files that want them."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from chronos_cli.base.diagnostic import ChronosError, Diagnostic
from chronos_cli.base.message import msg
from chronos_cli.base.span import COMMAND_LINE
from chronos_cli.cli import shared
from chronos_cli.loader import PackLoader
from chronos_cli.report.diagnostics.text import render_diagnostics, render_error
from chronos_cli.report.playback import outcomes
from chronos_cli.report.playback.junit import Case, render_junit
from chronos_cli.report.playback.trace import Trace
from chronos_cli.report.terminal import PLAIN, Paint, json_text, paint_for
from chronos_cli.scenario.coverage import Coverage
from chronos_cli.scenario.playback import Playback
from chronos_cli.scenario.recording import recorded_script
from chronos_cli.scenario.staging import Staging, UnsoundError
from chronos_cli.workspace.discovery import existing, find_scripts, pack_above
from chronos_cli.workspace.files import shown
from chronos_cli.workspace.output import write_whole

if TYPE_CHECKING:
    from chronos_cli.report.timeline.page import TimelinePage
    from chronos_cli.report.timeline.run import Recording


class Request(NamedTuple):
    """`steps` and `options` are those of `--input`. `trace` is None where it is left to the default."""

    paths: list[Path]
    steps: str | None
    options: Mapping[str, str]
    jsonl: bool
    trace: bool | None
    junit: Path | None
    html: Path | None
    coverage: bool
    fail_under: float
    force: bool
    record: Path | None = None


class SimulateRun:
    def __init__(self, request: Request, loaders: dict[Path, PackLoader] | None = None) -> None:
        self.request = request
        self.staging = Staging(request.force, loaders)
        self.coverage = Coverage()
        self.cases: list[Case] = []
        self.page = _timeline_page() if request.html else None
        self.told: set[object] = set()
        self.alone = request.steps is not None or (len(request.paths) == 1 and not existing(request.paths[0]).is_dir())
        # Where stdout carries frames, it carries nothing else.
        self.results = sys.stderr if request.jsonl else sys.stdout
        self.paint = paint_for(self.results)

    def run(self) -> int:
        """The exit code."""
        scripts = self._scripts()
        if self.request.record and len(scripts) > 1:
            raise ChronosError(msg("--record writes one run, so give one script"))
        code = max(self._play(name, stage) for name, stage in scripts.items())
        if not self.alone:
            passed = sum(case.problem is None for case in self.cases)
            self.results.write(outcomes.render_totals(passed, len(self.cases), self.paint))
        if self.request.coverage:
            self.results.write(outcomes.render_coverage(self.coverage, self.paint))
            if self.coverage.overall().percent < self.request.fail_under:
                too_low = msg("coverage is below {limit}%", limit=self.request.fail_under)
                shared.show_error(ChronosError(too_low))
                if self.page:
                    self.page.fail(too_low)
                code = max(code, 1)
        if self.request.junit:
            write_whole(self.request.junit, render_junit(self.cases))
        # Where nothing was played, an earlier page must not go on saying that all is well.
        if self.request.html and self.page and (self.page.runs or self.request.html.is_file()):
            write_whole(self.request.html, self.page.render())
        return code

    def folders(self) -> list[Path]:
        """Those whose files can change the result."""
        for stage in self._scripts().values():
            with suppress(ChronosError):
                stage()
        given = [path if path.is_dir() else path.parent for path in map(existing, self.request.paths)]
        # A script that is broken for now has loaded no pack.
        homes = filter(None, map(pack_above, self.request.paths))
        packs = self.staging.packs
        return [*given, *homes, *(pack.root for pack in packs), *shared.named_folders(*packs)]

    def _scripts(self) -> dict[str, Callable[[], Playback]]:
        request = self.request
        if request.steps is not None:
            return {COMMAND_LINE: partial(self.staging.from_options, request.paths[0], request.options, request.steps)}
        return {shown(path): partial(self.staging.from_file, path) for path in find_scripts(request.paths)}

    def _play(self, name: str, stage: Callable[[], Playback]) -> int:
        try:
            playback = stage()
            recording = self.page.record(playback, self.staging.texts) if self.page else None
        except ChronosError as error:
            return self._refuse(name, error)
        for errors in self.staging.errors.values():
            self._show_once(errors)
        if self.request.record:
            playback.session.piloted = []
        self._stream(playback, recording)
        if path := self.request.record:
            write_whole(path, recorded_script(self.staging.last_script, playback, path.parent))
        if self.page and recording:
            self.page.add(name, recording)
        texts, summary = self.staging.texts, outcomes.outcome_message(playback)
        self.results.write(outcomes.render_failures(playback, texts, self.paint))
        if not (self.alone and self.request.jsonl and playback.ok):
            self.results.write(outcomes.render_outcome(name, playback.ok, summary, self.paint))
        for notice in playback.notices:
            if repr(notice) not in self.told:
                self.told.add(repr(notice))
                shared.notice(notice)
        problem = None if playback.ok else "failure"
        self.cases.append(Case(name, problem, str(summary), outcomes.render_failures(playback, texts)))
        return 0 if playback.ok else 1

    def _stream(self, playback: Playback, recording: "Recording | None") -> None:
        request, write = self.request, sys.stdout.write
        shows = request.trace if request.trace is not None else self.alone or request.jsonl
        if not (shows or recording or request.coverage):
            playback.finish()
            return
        trace = Trace(playback.pack, self.paint) if shows and not request.jsonl else None
        label = {} if self.alone else {"script": playback.scenario.file}
        if request.coverage:
            self.coverage.include(playback.pack)
        write(trace.heading() if trace else "")
        for frame, verdicts in playback:
            if trace:
                write(trace.row(frame, verdicts))
            elif shows:
                write(json_text({**label, **frame.to_json()}) + "\n")
            if recording:
                recording.add(frame, verdicts)
            if request.coverage:
                for actor in playback.session.world.played:
                    client = actor.appearance.client if actor.appearance else None
                    self.coverage.observe(frame.rivals.get(actor.name, frame), client)
        write("\n" if trace else "")

    def _refuse(self, name: str, error: ChronosError) -> int:
        def details(paint: Paint) -> str:
            if isinstance(error, UnsoundError):
                return render_diagnostics(error.diagnostics, self.staging.texts, paint)
            return render_error(error, self.staging.texts, paint) + "\n"

        sys.stdout.flush()
        in_pack = isinstance(error, UnsoundError) and error.pack is not None
        if isinstance(error, UnsoundError) and in_pack:
            self._show_once(error.diagnostics)
        else:
            sys.stderr.write(details(paint_for(sys.stderr)))
        if in_pack or not self.alone:
            self.results.write(outcomes.render_outcome(name, False, error.message, self.paint))
        self.cases.append(Case(name, "error", str(error.message), details(PLAIN)))
        if self.page:
            self.page.skip(name, error.message, details(PLAIN))
        return 1 if in_pack else 2

    def _show_once(self, errors: list[Diagnostic]) -> None:
        """A pack's errors, however many of its scripts are played."""
        if errors and id(errors) not in self.told:
            self.told.add(id(errors))
            sys.stderr.write(render_diagnostics(errors, self.staging.texts, paint_for(sys.stderr)))


def _timeline_page() -> "TimelinePage":
    from chronos_cli.report.timeline.page import TimelinePage

    return TimelinePage()
