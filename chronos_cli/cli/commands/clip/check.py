"""`chronos clip check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import Severity
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.diagnostics import Format, render
from chronos_cli.cli.subject import choose

HELP = tr("find the mistakes that only poses show: late hits, pops, spins and open loops")
EXAMPLES = (
    ("chronos clip check", tr("check the pack in this folder")),
    ("chronos clip check my-pack --controller sword --strict", tr("one controller, and fail on warnings too")),
)


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("check only this controller"))] = None,
    output: Annotated[Format, typer.Option("--format", help=tr("how to print the result"))] = Format.TEXT,
    strict: Annotated[bool, typer.Option("--strict", help=tr("fail on warnings too"))] = False,
) -> None:
    from chronos_cli import api
    from chronos_cli.analysis.clips.checks.runner import check_clips

    pack = api.load(path)
    diagnostics = [each for each in api.validate(pack) if each.severity is Severity.ERROR]
    notices = [msg("the clips are not checked until these errors are fixed")]
    if not diagnostics:
        if controller is not None:
            choose({"controller": controller}, {"controller": list(pack.controllers)})
        diagnostics, notices = check_clips(pack, controller)
    sys.stdout.write(render(diagnostics, [pack], output))
    for notice in notices:
        shared.notice(notice)
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    if any(diagnostic.severity in failing for diagnostic in diagnostics):
        raise typer.Exit(1)
