"""`chronos validate`."""

import gc
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, NoReturn

import typer

from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Severity
from chronos_cli.base.message import counted, msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.diagnostics import Format, render

if TYPE_CHECKING:
    from chronos_cli.pack.pack import Pack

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


class _View(NamedTuple):
    output: Format
    statistics: bool
    baseline: Path | None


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
    from chronos_cli import api
    from chronos_cli.loader import collector_paused
    from chronos_cli.workspace.discovery import find_packs

    if unsafe and not (fix or diff):
        raise ChronosError(msg('"--unsafe-fixes" needs "--fix" or "--diff"'))
    _refuse_clashes({"--watch": watch, "--fix": fix, "--diff": diff, "--write-baseline": write_baseline})
    if write_baseline:
        from chronos_cli.workspace.output import check_outputs

        check_outputs([write_baseline])
    roots, view = find_packs(paths or [Path()]), _View(output, statistics, write_baseline or baseline)
    if watch:
        _watch(roots, view)
    checked, refused = [], []
    if fix or diff:
        from chronos_cli.cli.fixing import fix_packs

        outcomes = fix_packs(roots, unsafe=unsafe, diff=diff)
        if diff:
            raise typer.Exit(int(any(outcome.changes for outcome in outcomes)))
        checked = [(outcome.pack, outcome.diagnostics) for outcome in outcomes]
        refused = [each for outcome in outcomes for each in outcome.refused]
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    with collector_paused():
        checked = checked or [(pack, api.validate(pack)) for pack in map(api.load, roots)]
        if write_baseline:
            from chronos_cli.cli import fixing

            fixing.write_baseline(checked, write_baseline)
        diagnostics = _show(checked, view, refused)
        gc.freeze()  # The program ends here, so it need not look for garbage in the packs.
    if any(diagnostic.severity in failing for diagnostic in diagnostics):
        raise typer.Exit(1)


def _refuse_clashes(options: dict[str, object]) -> None:
    for first, second in _CLASHES:
        if options[first] and options[second]:
            raise ChronosError(msg('"{first}" and "{second}" cannot be used together', first=first, second=second))


def _watch(roots: list[Path], view: _View) -> NoReturn:
    from chronos_cli import api
    from chronos_cli.loader import PackLoader
    from chronos_cli.workspace.discovery import find_pack

    loader_of = cache(PackLoader)

    def packs() -> "list[Pack]":
        return [loader_of(find_pack(root)).load() for root in roots]

    shared.watch(
        lambda: [*roots, *shared.named_folders(*packs())],
        lambda: _show([(pack, api.validate(pack)) for pack in packs()], view),
    )


def _to_show(pack: "Pack", found: list[Diagnostic], view: _View, refused: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Those that the baseline lacks, with their fixes if the format shows them."""
    if view.baseline or pack.config.baseline:
        from chronos_cli.analysis.baseline import only_new

        found = only_new(pack, found, view.baseline)
    if found and view.output in (Format.TEXT, Format.JSON, Format.SARIF):
        from chronos_cli.analysis.fixes.catalog import with_fixes

        turned_down = {each.order() for each in refused}
        found = [each._replace(fix=None) if each.order() in turned_down else each for each in with_fixes(pack, found)]
    return found


def _show(
    checked: "list[tuple[Pack, list[Diagnostic]]]", view: _View, refused: Sequence[Diagnostic] = ()
) -> list[Diagnostic]:
    packs, (output, statistics, _) = [pack for pack, _ in checked], view
    shown = (each for pack, found in checked for each in _to_show(pack, found, view, refused))
    diagnostics = sorted(shown, key=Diagnostic.order)
    sys.stdout.write(render(diagnostics, packs, output, statistics))
    if statistics and output in (Format.SHORT, Format.SARIF):
        from chronos_cli.report.diagnostics.statistics import render_statistics

        sys.stderr.write(render_statistics(diagnostics))
    if (hidden := sum(len(found) for _, found in checked) - len(diagnostics)) and output is Format.TEXT:
        known = counted(
            "{count} known problem is hidden by the baseline",
            "{count} known problems are hidden by the baseline",
            hidden,
        )
        print(known)
    if any(not pack.models.complete and any(each.model_id for each in pack.controllers.values()) for pack in packs):
        shared.notice(
            msg('there is no models folder, so clip names are not checked; name it under "models" in chronos.toml')
        )
    for message in (message for pack in packs for message in pack.mythic_notices()):
        shared.notice(message)
    return diagnostics
