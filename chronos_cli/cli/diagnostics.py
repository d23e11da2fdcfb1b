"""Diagnostics in the format that a command was asked for."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING

from chronos_cli.base.diagnostic import Diagnostic

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack


class Format(StrEnum):
    TEXT = "text"
    SHORT = "short"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def render(diagnostics: list[Diagnostic], packs: "list[Pack]", output: Format, statistics: bool = False) -> str:
    from chronos_cli.report.diagnostics.text import render_diagnostics, render_summary, texts_of
    from chronos_cli.report.terminal import paint_for

    paint, texts = paint_for(sys.stdout), texts_of(*packs)
    counts = ""
    if statistics:
        from chronos_cli.report.diagnostics.statistics import render_statistics

        counts = render_statistics(diagnostics, paint)
    totals = f"{counts}{render_summary(diagnostics, len(texts), paint)}\n"
    if output is Format.TEXT:
        if any(each.fix for each in diagnostics):
            from chronos_cli.report.diagnostics.fixes import render_fixable

            totals = render_fixable(diagnostics) + totals
        return totals if statistics else render_diagnostics(diagnostics, texts, paint) + totals
    from chronos_cli.report.diagnostics.data import render_github, render_json, render_sarif, render_short
    from chronos_cli.rules.catalog import RULES

    if output is Format.SARIF:
        return render_sarif(diagnostics, RULES.values())
    if output is Format.GITHUB:
        # GitHub shows only ten annotations of each level, so the log says how many there are.
        return render_github(diagnostics) + (totals if diagnostics else "")
    return render_json(diagnostics, statistics) if output is Format.JSON else render_short(diagnostics)
