"""How often each rule was broken."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.report.diagnostics.text import STYLES, severity_name
from chronos_cli.report.terminal import PLAIN, Paint


class Tally(NamedTuple):
    rule: str
    severity: Severity
    times: int


def tallies(diagnostics: Iterable[Diagnostic]) -> list[Tally]:
    """The most frequent first."""
    counts = Counter((diagnostic.rule, diagnostic.severity) for diagnostic in diagnostics)
    found = (Tally(rule, severity, times) for (rule, severity), times in counts.items())
    return sorted(found, key=lambda tally: (-tally.times, tally.rule, tally.severity.value))


def statistics_data(diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    return [
        {"rule": rule, "severity": severity.value, "count": times} for rule, severity, times in tallies(diagnostics)
    ]


def render_statistics(diagnostics: Iterable[Diagnostic], paint: Paint = PLAIN) -> str:
    rows = tallies(diagnostics)
    digits = len(str(rows[0].times)) if rows else 0
    return "".join(
        f"{times:>{digits}}  {paint(f'{severity_name(severity)}[{rule}]', STYLES[severity])}\n"
        for rule, severity, times in rows
    )
