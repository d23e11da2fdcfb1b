"""What came of playing scripts, as text: failures with their places, summaries and coverage."""

from collections.abc import Iterator, Mapping
from typing import Any

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.message import Message, counted, msg, tr
from chronos_cli.base.span import file_in_words
from chronos_cli.report.diagnostics.text import render_diagnostics
from chronos_cli.report.playback.event_words import brief, describe
from chronos_cli.report.terminal import PLAIN, Paint, pad, safe, width
from chronos_cli.scenario.coverage import Coverage
from chronos_cli.scenario.expectations import Verdict
from chronos_cli.scenario.matching import Mismatch
from chronos_cli.scenario.playback import Failure, Playback
from chronos_cli.sim.frame import Frame
from chronos_cli.source.tree import Text

_MOST_EVENTS = 5
_MOST_KEYS = 20
_KINDS = {
    "state": msg("states"),
    "branch": msg("combo branches"),
    "execute": msg("executes"),
    "client_state": msg("client states"),
    "form": msg("forms"),
    "attack": msg("attacks"),
    "skill": msg("skills"),
}


def mismatch_message(verdict: Verdict, mismatch: Mismatch) -> Message:
    what, at = _difference(mismatch), verdict.tick * TICK_MS
    if verdict.step.mode == "within":
        since = verdict.since * TICK_MS
        return msg("no tick from {since} to {at} ms matches; on the last: {what}", since=since, at=at, what=what)
    return msg("at {at} ms (tick {tick}): {what}", at=at, tick=verdict.tick, what=what)


def render_failures(playback: Playback, texts: Mapping[str, Text], paint: Paint = PLAIN) -> str:
    """Failed expectations, then scripts that failed while running."""
    parts = [_failure(failure, texts, paint) for failure in playback.failures]
    if more := playback.failed - len(playback.failures):
        parts.append(f"{counted('{count} more expectation failed', '{count} more expectations failed', more)}\n\n")
    for span, (tick, event) in playback.errors.items():
        message = msg("at {at} ms (tick {tick}): {what}", at=tick * TICK_MS, tick=tick, what=event.why)
        error = Diagnostic("script-error", Severity.ERROR, span or playback.pack.config.source.span, message)
        parts.append(render_diagnostics([error], texts, paint))
    return "".join(parts)


def outcome_message(playback: Playback) -> Message:
    parts = [counted("{count} tick", "{count} ticks", playback.scenario.last_tick + 1)]
    if playback.passed:
        parts.append(counted("{count} expectation holds", "{count} expectations hold", playback.passed))
    if playback.failed:
        parts.append(counted("{count} expectation failed", "{count} expectations failed", playback.failed))
    if playback.error_count:
        parts.append(counted("{count} script error", "{count} script errors", playback.error_count))
    return msg("{parts}", parts=parts)


def render_outcome(file: str, ok: bool, message: Message, paint: Paint) -> str:
    words = tr("ok"), tr("FAILED")
    word = paint(pad(words[not ok], max(map(width, words))), "green" if ok else "bold red")
    return f"{word} {safe(file_in_words(file))}: {safe(message)}\n"


def totals_message(passed: int, total: int) -> Message:
    return counted("{passed} of {count} script passed", "{passed} of {count} scripts passed", total, passed=passed)


def render_totals(passed: int, total: int, paint: Paint) -> str:
    return paint(str(totals_message(passed, total)), "bold green" if passed == total else "bold red") + "\n"


def render_coverage(coverage: Coverage, paint: Paint) -> str:
    rows = {str(_KINDS[kind]): tally for kind, tally in coverage.by_kind().items()}
    total = tr("in all")
    cells = max(map(width, [*rows, total]))
    lines = ["", paint(tr("coverage"), "bold")]
    for label, tally in {**rows, total: coverage.overall()}.items():
        # Rounded down, so that 100% means everything.
        share = paint(f"{int(tally.percent * 10) / 10:5.1f}%", "yellow" if tally.missed else "green")
        lines.append(f"  {pad(label, cells)}  {share}  {tally.reached}/{tally.total}")
        for item in tally.missed if label != total else ():
            lines.append(f"    {safe(msg('{place}: {name} was not reached', place=item.span, name=item.name))}")
    return "\n".join(lines) + "\n"


def _difference(mismatch: Mismatch) -> Message:
    key, wanted = ".".join(mismatch.path), brief(mismatch.wanted)
    if not mismatch.is_of_events:
        if mismatch.actual is None and mismatch.beside:
            return msg("wanted {key} to be {wanted}, but the frame has no such key", key=key, wanted=wanted)
        return msg(
            "wanted {key} to be {wanted}, but it was {actual}", key=key, wanted=wanted, actual=brief(mismatch.actual)
        )
    # Each event is cut down to the fields that were asked about.
    fields = list(mismatch.wanted) if isinstance(mismatch.wanted, Mapping) else ["type"]
    actual = list(dict.fromkeys(brief({field: event.get(field) for field in fields}) for event in mismatch.actual))
    if mismatch.path[-1] == "no_events":
        return msg("wanted no event {wanted}, but it happened", wanted=wanted)
    if mismatch.wanted == []:
        return msg("wanted no event at all, but got {actual}", actual=actual)
    if not actual:
        return msg("wanted the event {wanted}, but there was none of that type", wanted=wanted)
    return msg("wanted the event {wanted}, but got {actual}", wanted=wanted, actual=actual[:_MOST_EVENTS])


def _diagnostic(verdict: Verdict, mismatch: Mismatch) -> Diagnostic:
    mend = None
    if mismatch.beside:
        mend = msg("{key} holds: {names}", key=".".join(mismatch.path[:-1]), names=mismatch.beside[:_MOST_KEYS])
    return Diagnostic("expect", Severity.ERROR, mismatch.span, mismatch_message(verdict, mismatch), mend)


def _failure(failure: Failure, texts: Mapping[str, Text], paint: Paint) -> str:
    verdict = failure.verdict
    errors = [_diagnostic(verdict, found) for found in verdict.mismatches]
    around = "\n".join(_around(failure, paint))
    return f"{render_diagnostics(errors, texts, paint).rstrip()}\n{around}\n\n"


def _around(failure: Failure, paint: Paint) -> Iterator[str]:
    path = next((found.path for found in failure.verdict.mismatches if not found.is_of_events), ("state",))
    values = [f"{safe('.'.join(path))} = {brief(_value_at(frame, path))}" for frame in failure.around]
    cells = max(map(width, values))
    for frame, value in zip(failure.around, values, strict=True):
        here = frame.tick == failure.verdict.tick
        lead = f"{'>' if here else ' '} {frame.tick:>5} {frame.ms:>7} ms  {pad(value, cells)}  "
        told = [safe(describe(event)) + (f" ({safe(event.span)})" if event.span else "") for event in frame.events]
        for name, rival in frame.rivals.items():
            told += [f"[{safe(name)}] {safe(describe(event))}" for event in rival.events]
        for number, line in enumerate(told or [""]):
            yield paint(((" " * width(lead) if number else lead) + line).rstrip(), "bold" if here else "dim")


def _value_at(frame: Frame, path: tuple[str, ...]) -> object:
    value: Any = frame.to_json()
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value
