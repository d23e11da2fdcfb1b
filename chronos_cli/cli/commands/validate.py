"""`chronos validate`."""

from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.cli.diagnostics import Format

HELP = tr("find the mistakes in a pack, and say how to fix them")
EXAMPLES = (
    ("chronos validate", tr("check the pack in this folder")),
    ("chronos validate plugins/Chronos --watch", tr("check again whenever a file is saved")),
    ("chronos validate --strict --format github", tr("fail on warnings too, with annotations on GitHub")),
    ("chronos validate --fix", tr("fix the mistakes that can mean only one thing")),
    ("chronos validate --write-baseline baseline.json", tr("accept an old pack's problems for now")),
)
_CLASHES = (
    ("--watch", "--fix"),
    ("--watch", "--diff"),
    ("--watch", "--write-baseline"),
    ("--diff", "--write-baseline"),
)


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help=tr("a pack, a file in one, or a folder above packs; by default, here")),
    ] = None,
    output: Annotated[Format, typer.Option("--format", help=tr("how to print the result"))] = Format.TEXT,
    strict: Annotated[bool, typer.Option("--strict", help=tr("fail on warnings too"))] = False,
    statistics: Annotated[bool, typer.Option("--statistics", help=tr("show a count for each rule"))] = False,
    watch: Annotated[bool, typer.Option("--watch", help=tr("check again whenever a file is saved"))] = False,
    fix: Annotated[bool, typer.Option("--fix", help=tr("apply the safe fixes, then report what is left"))] = False,
    unsafe: Annotated[
        bool, typer.Option("--unsafe-fixes", help=tr("with --fix or --diff, apply the guesses too"))
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help=tr("show what --fix would change, and write nothing"))] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("show only the problems that this file does not list"))
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("record today's problems in this file"))
    ] = None,
) -> None:
    from chronos_cli.cli.validate_run import Request, validate

    if unsafe and not (fix or diff):
        raise ChronosError(msg('"--unsafe-fixes" needs "--fix" or "--diff"'))
    _refuse_clashes({"--watch": watch, "--fix": fix, "--diff": diff, "--write-baseline": write_baseline})
    request = Request(paths or [], strict, output, statistics, watch, fix, unsafe, diff, baseline, write_baseline)
    raise typer.Exit(validate(request))


def _refuse_clashes(options: dict[str, object]) -> None:
    for first, second in _CLASHES:
        if options[first] and options[second]:
            raise ChronosError(msg('"{first}" and "{second}" cannot be used together', first=first, second=second))
