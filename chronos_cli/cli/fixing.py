"""The options of `chronos validate` that write: `--fix`, `--diff` and `--write-baseline`."""

from collections.abc import Sequence
from pathlib import Path

from chronos_cli.analysis.baseline import render_baseline
from chronos_cli.analysis.fixes.fixing import Outcome, fix_pack
from chronos_cli.base.diagnostic import Diagnostic
from chronos_cli.base.message import counted
from chronos_cli.cli import shared
from chronos_cli.cli.changes import print_diff, saved_bytes
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.report.diagnostics.fixes import fixed_message
from chronos_cli.workspace.files import shown
from chronos_cli.workspace.output import write_whole
from chronos_cli.workspace.transaction import write_changes


def fix_packs(roots: list[Path], *, unsafe: bool, diff: bool) -> list[Outcome]:
    outcomes = [fix_pack(PackLoader(root), lambda it: saved_bytes([it])[it.file], unsafe=unsafe) for root in roots]
    changes = [change for outcome in outcomes for change in outcome.changes]
    if diff:
        print_diff(changes)
    elif changes:
        write_changes(roots[0], changes)
        shared.notice(fixed_message(sum(outcome.fixed for outcome in outcomes), len(changes)))
    if refused := sum(len(outcome.refused) for outcome in outcomes):
        shared.notice(
            counted(
                "{count} fix was not applied, because it would cause a new error",
                "{count} fixes were not applied, because they would cause new errors",
                refused,
            )
        )
    return outcomes


def write_baseline(checked: Sequence[tuple[Pack, list[Diagnostic]]], file: Path) -> None:
    write_whole(file, render_baseline(checked, file))
    count = sum(len(diagnostics) for _, diagnostics in checked)
    shared.notice(
        counted(
            'recorded {count} problem in "{path}"', 'recorded {count} problems in "{path}"', count, path=shown(file)
        )
    )
