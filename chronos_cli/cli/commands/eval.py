"""`chronos eval`."""

import sys
from typing import Annotated

import typer

from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.formats import ResultFormat

HELP = tr("run Aria scripts, each by itself, and print their values")
EXAMPLES = (
    ('chronos eval "600 / 1.5"', tr("work out an expression")),
    ('chronos eval "self.getFood() > 6"', tr("try a condition on a player with the default facts")),
    ('chronos eval --format json -- "-1" "2"', tr("a line of JSON for each script")),
)


def command(
    scripts: Annotated[list[str], typer.Argument(metavar="SCRIPT...", help=tr("the text of a script, in quotes"))],
    output: Annotated[ResultFormat, typer.Option("--format", help=tr("how to print the result"))] = ResultFormat.TEXT,
) -> None:
    from chronos_cli.analysis.evaluation import evaluate
    from chronos_cli.report.evaluation import render_call, render_failure, render_json, render_value
    from chronos_cli.report.terminal import paint_for

    failed = False
    for number, script in enumerate(scripts, 1):
        outcome = evaluate(script)
        for function, arguments in outcome.calls:
            print(render_call(function, arguments), file=sys.stderr)
        if output is ResultFormat.JSON:
            print(render_json(outcome), flush=True)
        elif outcome.error:
            print(render_failure(outcome.error, script, number, paint_for(sys.stderr)), file=sys.stderr)
        else:
            print(render_value(outcome), flush=True)
        if outcome.unmodelled:
            shared.notice(msg("not simulated, so the value may differ in the game: {names}", names=outcome.unmodelled))
        failed |= outcome.error is not None
    if failed:
        raise typer.Exit(1)
