"""`chronos validate`."""

import gc
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.diagnostics import Format, render

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack

HELP = tr("find the mistakes in a pack, and say how to fix them")
EXAMPLES = (
    ("chronos validate", tr("check the pack in this folder")),
    ("chronos validate plugins/Chronos --watch", tr("check again whenever a file is saved")),
    ("chronos validate --strict --format github", tr("fail on warnings too, with annotations on GitHub")),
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
) -> None:
    from chronos_cli import api
    from chronos_cli.loader import collector_paused
    from chronos_cli.workspace.discovery import expanded, find_packs

    roots = find_packs(expanded(paths or [Path()]))
    if watch:
        _watch(roots, output, statistics)
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    with collector_paused():
        diagnostics = _check([api.load(root) for root in roots], output, statistics)
        gc.freeze()  # The program ends here, so it need not look for garbage in the packs.
    if any(diagnostic.severity in failing for diagnostic in diagnostics):
        raise typer.Exit(1)


def _watch(roots: list[Path], output: Format, statistics: bool) -> NoReturn:
    from chronos_cli.loader import PackLoader
    from chronos_cli.workspace.discovery import find_pack

    loader_of = cache(PackLoader)

    def packs() -> "list[Pack]":
        return [loader_of(find_pack(root)).load() for root in roots]

    shared.watch(lambda: [*roots, *shared.named_folders(*packs())], lambda: _check(packs(), output, statistics))


def _check(packs: "list[Pack]", output: Format, statistics: bool) -> list[Diagnostic]:
    from chronos_cli import api
    from chronos_cli.loader import collector_paused

    with collector_paused():
        diagnostics = sorted((each for pack in packs for each in api.validate(pack)), key=Diagnostic.order)
    sys.stdout.write(render(diagnostics, packs, output, statistics))
    if statistics and output in (Format.SHORT, Format.SARIF):
        from chronos_cli.report.diagnostics.statistics import render_statistics

        sys.stderr.write(render_statistics(diagnostics))
    if any(not pack.models.complete and any(each.model_id for each in pack.controllers.values()) for pack in packs):
        shared.notice(
            msg('there is no models folder, so clip names are not checked; name it under "models" in chronos.toml')
        )
    for message in (message for pack in packs for message in pack.mythic_notices()):
        shared.notice(message)
    return diagnostics
