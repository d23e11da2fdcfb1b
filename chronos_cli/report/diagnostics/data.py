"""Diagnostics for programs: JSON, one line each, GitHub annotations and SARIF."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from chronos_cli import __version__
from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import tr
from chronos_cli.base.span import Span
from chronos_cli.base.suggest import did_you_mean
from chronos_cli.report.diagnostics.statistics import statistics_data
from chronos_cli.report.terminal import json_text, safe
from chronos_cli.rules.engine.explanation import explain
from chronos_cli.rules.engine.rule import Rule

_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_SARIF_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}


def diagnostics_data(diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    """The value of `"diagnostics"` in every command's JSON."""
    return [
        {
            "rule": diagnostic.rule,
            "severity": diagnostic.severity.value,
            **diagnostic.span._asdict(),
            "message": str(diagnostic.message),
            "suggestion": diagnostic.suggestion,
            "effect": diagnostic.effect and str(diagnostic.effect),
            "mend": diagnostic.mend and str(diagnostic.mend),
            "fix": diagnostic.fix and _fix_data(diagnostic.fix),
        }
        for diagnostic in diagnostics
    ]


def _fix_data(fix: Fix) -> dict[str, object]:
    edits = [{**edit.span._asdict(), "text": edit.text} for edit in fix.edits]
    return {"safe": fix.safe, "title": str(fix.title), "edits": edits}


def render_json(diagnostics: Sequence[Diagnostic], statistics: bool = False) -> str:
    counts = {"statistics": statistics_data(diagnostics)} if statistics else {}
    return json_text({"diagnostics": diagnostics_data(diagnostics), **counts}) + "\n"


def render_short(diagnostics: Iterable[Diagnostic]) -> str:
    lines = []
    for diagnostic in diagnostics:
        line = f"{diagnostic.span}: {diagnostic.severity}[{diagnostic.rule}]: {diagnostic.message}"
        if diagnostic.suggestion is not None:
            line += f" ({did_you_mean(diagnostic.suggestion)})"
        lines.append(safe(line) + "\n")
    return "".join(lines)


def render_github(diagnostics: Iterable[Diagnostic]) -> str:
    lines = []
    for diagnostic in diagnostics:
        span = diagnostic.span
        file = safe(span.file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        # GitHub takes columns only for an annotation of one line.
        columns = f",col={span.column},endColumn={span.end_column}" if span.line == span.end_line else ""
        place = f"file={file},line={span.line},endLine={span.end_line}{columns}"
        text = whole_text(diagnostic).replace("%", "%25").replace("\n", "%0A")
        lines.append(f"::{_GITHUB_LEVELS[diagnostic.severity]} {place},title={diagnostic.rule}::{text}\n")
    return "".join(lines)


def render_sarif(diagnostics: Sequence[Diagnostic], rules: Iterable[Rule]) -> str:
    used = {diagnostic.rule for diagnostic in diagnostics}
    described = [
        {
            "id": rule.name,
            "shortDescription": _sarif_message(tr(explain(rule).summary)),
            "fullDescription": _sarif_message(str(rule.effect)),
            "help": {"text": f"chronos explain {rule.name}"},
            "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        }
        for rule in rules
        if rule.name in used
    ]
    run = {
        "tool": {"driver": {"name": "chronos", "version": __version__, "rules": described}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(diagnostic) for diagnostic in diagnostics],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json_text(log, indent=2) + "\n"


def _sarif_result(diagnostic: Diagnostic) -> dict[str, object]:
    location = {"artifactLocation": _sarif_file(diagnostic.span.file), "region": _sarif_region(diagnostic.span)}
    return {
        "ruleId": diagnostic.rule,
        "level": _SARIF_LEVELS[diagnostic.severity],
        "message": _sarif_message(whole_text(diagnostic)),
        "locations": [{"physicalLocation": location}],
        **({"fixes": [_sarif_fix(diagnostic.fix)]} if diagnostic.fix else {}),
    }


def _sarif_fix(fix: Fix) -> dict[str, object]:
    by_file: dict[str, list[object]] = {}
    for span, text in fix.edits:
        replacement = {"deletedRegion": _sarif_region(span), "insertedContent": {"text": text}}
        by_file.setdefault(span.file, []).append(replacement)
    return {
        "description": _sarif_message(safe(fix.title)),
        "artifactChanges": [
            {"artifactLocation": _sarif_file(file), "replacements": it} for file, it in by_file.items()
        ],
        "properties": {"safe": fix.safe},
    }


def _sarif_file(file: str) -> dict[str, str]:
    return {"uri": quote(file, errors="surrogateescape")}


def _sarif_region(span: Span) -> dict[str, int]:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), span[1:], strict=True))


def _sarif_message(text: str) -> dict[str, str]:
    """In SARIF, "[text](target)" is a link and "{0}" is a placeholder."""
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def whole_text(diagnostic: Diagnostic) -> str:
    suggestion = None if diagnostic.suggestion is None else did_you_mean(diagnostic.suggestion)
    return "\n".join(
        safe(part) for part in (diagnostic.message, suggestion, diagnostic.effect, diagnostic.mend) if part
    )
