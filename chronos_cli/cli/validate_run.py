"""One run of `chronos validate`, once its arguments are known."""

import gc
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, NoReturn

from chronos_cli import api
from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.message import counted, msg
from chronos_cli.cli import shared
from chronos_cli.cli.diagnostics import Format, render
from chronos_cli.loader import PackLoader, collector_paused
from chronos_cli.pack.pack import Pack
from chronos_cli.workspace.discovery import find_pack, find_packs


class Request(NamedTuple):
    paths: list[Path]
    strict: bool
    output: Format = Format.TEXT
    statistics: bool = False
    watch: bool = False
    fix: bool = False
    unsafe: bool = False
    diff: bool = False
    baseline: Path | None = None
    write_baseline: Path | None = None

    @property
    def known(self) -> Path | None:
        """The file that lists the problems to hide."""
        return self.write_baseline or self.baseline


def validate(request: Request) -> int:
    """The exit code."""
    if request.write_baseline:
        from chronos_cli.workspace.output import check_outputs

        check_outputs([request.write_baseline])
    roots = find_packs(request.paths or [Path()])
    if request.watch:
        _watch(roots, request)
    checked, refused = [], []
    if request.fix or request.diff:
        from chronos_cli.cli.fixing import fix_packs

        outcomes = fix_packs(roots, unsafe=request.unsafe, diff=request.diff)
        if request.diff:
            return int(any(outcome.changes for outcome in outcomes))
        checked = [(outcome.pack, outcome.diagnostics) for outcome in outcomes]
        refused = [each for outcome in outcomes for each in outcome.refused]
    failing = (Severity.ERROR, Severity.WARNING) if request.strict else (Severity.ERROR,)
    with collector_paused():
        checked = checked or [(pack, api.validate(pack)) for pack in map(api.load, roots)]
        if request.write_baseline:
            from chronos_cli.cli.fixing import write_baseline

            write_baseline(checked, request.write_baseline)
        diagnostics = _show(checked, request, refused)
        gc.freeze()  # The program ends here, so it need not look for garbage in the packs.
    return int(any(diagnostic.severity in failing for diagnostic in diagnostics))


def _watch(roots: list[Path], request: Request) -> NoReturn:
    loader_of = cache(PackLoader)

    def packs() -> list[Pack]:
        return [loader_of(find_pack(root)).load() for root in roots]

    shared.watch(
        lambda: [*roots, *shared.named_folders(*packs())],
        lambda: _show([(pack, api.validate(pack)) for pack in packs()], request),
    )


def _to_show(pack: Pack, found: list[Diagnostic], request: Request, refused: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Those that the baseline lacks, with their fixes if the format shows them."""
    if request.known or pack.config.baseline:
        from chronos_cli.analysis.baseline import only_new

        found = only_new(pack, found, request.known)
    if found and request.output in (Format.TEXT, Format.JSON, Format.SARIF):
        from chronos_cli.analysis.fixes.catalog import with_fixes

        turned_down = {each.order() for each in refused}
        found = [each._replace(fix=None) if each.order() in turned_down else each for each in with_fixes(pack, found)]
    return found


def _show(
    checked: list[tuple[Pack, list[Diagnostic]]], request: Request, refused: Sequence[Diagnostic] = ()
) -> list[Diagnostic]:
    packs, output, statistics = [pack for pack, _ in checked], request.output, request.statistics
    shown = (each for pack, found in checked for each in _to_show(pack, found, request, refused))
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
