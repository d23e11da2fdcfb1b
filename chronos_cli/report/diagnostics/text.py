"""Diagnostics for people: the message, the line, an underline, its effect, and the fix."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Severity
from chronos_cli.base.message import Message, counted, msg, tr
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import did_you_mean
from chronos_cli.report.terminal import PLAIN, Paint, safe, width
from chronos_cli.source.tree import Text

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack

STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow", Severity.INFO: "bold cyan"}
_GUTTER = "bold blue"
_LONGEST_LINE = 120
_CONTEXT = 30
_MOST_LINES = 4
_LONGEST_MESSAGE = 600


def texts_of(*packs: "Pack") -> dict[str, Text]:
    """The packs' files by the name that spans carry."""
    return {document.text.file: document.text for pack in packs for document in pack.all_documents}


def render_diagnostics(diagnostics: Iterable[Diagnostic], texts: Mapping[str, Text], paint: Paint = PLAIN) -> str:
    """Each one ends with a blank line."""
    return "".join(_render(diagnostic, texts, paint) + "\n\n" for diagnostic in diagnostics)


def render_error(error: ChronosError, texts: Mapping[str, Text], paint: Paint = PLAIN) -> str:
    style = STYLES[Severity.ERROR]
    heading = paint(tr("error"), style) + paint(f": {_brief(error.message)}", "bold")
    return "\n".join([heading, *_body(error.span, texts, "", [_mend(error.mend)], style, paint)])


def render_summary(diagnostics: Iterable[Diagnostic], files: int, paint: Paint = PLAIN) -> str:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    if not counts:
        clean = counted("no problems in {count} file", "no problems in {count} files", files)
        return paint(str(clean), "bold green")
    totals = {
        Severity.ERROR: counted("{count} error", "{count} errors", counts[Severity.ERROR]),
        Severity.WARNING: counted("{count} warning", "{count} warnings", counts[Severity.WARNING]),
        Severity.INFO: counted("{count} hint", "{count} hints", counts[Severity.INFO]),
    }
    found = [paint(str(total), STYLES[severity]) for severity, total in totals.items() if counts[severity]]
    return str(counted("checked {count} file: {found}", "checked {count} files: {found}", files, found=found))


def severity_name(severity: Severity) -> str:
    names = {Severity.ERROR: tr("error"), Severity.WARNING: tr("warning"), Severity.INFO: tr("info")}
    return names[severity]


def _render(diagnostic: Diagnostic, texts: Mapping[str, Text], paint: Paint) -> str:
    style = STYLES[diagnostic.severity]
    kind = f"{severity_name(diagnostic.severity)}[{diagnostic.rule}]"
    heading = paint(kind, style) + paint(f": {_brief(diagnostic.message)}", "bold")
    label = "" if diagnostic.suggestion is None else _brief(did_you_mean(diagnostic.suggestion))
    # The label has said as much already.
    repeats_label = label and diagnostic.mend == msg('write "{name}"', name=diagnostic.suggestion)
    notes = [diagnostic.effect, None if repeats_label else _mend(diagnostic.mend)]
    return "\n".join([heading, *_body(diagnostic.span, texts, label, notes, style, paint)])


def _mend(mend: Message | None) -> Message | None:
    return mend and msg("help: {mend}", mend=mend)


def _brief(message: Message) -> str:
    """A message may quote a value of any length, and what it says about the value is at its ends."""
    text, half = str(message), _LONGEST_MESSAGE // 2
    return safe(text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]}...{text[-half:]}")


def _body(
    span: Span | None, texts: Mapping[str, Text], label: str, notes: list[Message | None], style: str, paint: Paint
) -> Iterator[str]:
    margin = " " * max(2, len(str(span.end_line)) if span else 0)
    text = texts.get(span.file) if span else None
    if span:
        yield f"{margin}{paint('-->', _GUTTER)} {safe(span)}"
    if span and text and text.content and span != Span.of_file(span.file):
        yield from _excerpt(span, text, margin, label, style, paint)
    elif label:
        yield f"{margin} {paint('=', _GUTTER)} {label}"
    for note in filter(None, notes):
        yield f"{margin} {paint('=', _GUTTER)} {_brief(note)}"


def _excerpt(span: Span, text: Text, margin: str, label: str, style: str, paint: Paint) -> Iterator[str]:
    bar = paint(f"{margin} |", _GUTTER)
    yield bar
    # A block that ends with its line break does not reach into the next line.
    last = span.end_line - (span.end_line > span.line and span.end_column == 1)
    too_many = last - span.line >= _MOST_LINES
    for number in (span.line, span.line + 1, last) if too_many else range(span.line, last + 1):
        line = text.line(number)
        start = span.column - 1 if number == span.line else len(line) - len(line.lstrip())
        end = span.end_column - 1 if number == span.end_line else len(line)
        before, marked, after = _cut(line, start, max(start, end))
        if too_many and number == last:
            yield paint("...", _GUTTER)
        yield f"{paint(f'{number:>{len(margin)}} |', _GUTTER)} {before}{marked}{after}".rstrip()
        if marked or number in (span.line, last):
            underline = f"{'^' * max(1, width(marked))} {label if number == last else ''}".rstrip()
            yield f"{bar} {' ' * width(before)}{paint(underline, style)}"


def _cut(line: str, start: int, end: int) -> list[str]:
    """The line before, in and after the span, as it is shown."""
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(line) > _LONGEST_LINE:
        if len(before) > _CONTEXT:
            before = "..." + before[-_CONTEXT:]
        if len(marked) > 2 * _CONTEXT:
            marked = f"{marked[:_CONTEXT]}...{marked[-_CONTEXT:]}"
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT] + "..."
    return [safe(part.replace("\t", "    ")) for part in (before, marked, after)]
