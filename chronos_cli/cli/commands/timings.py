"""`chronos timings`."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.message import counted, tr
from chronos_cli.cli import shared
from chronos_cli.cli.formats import TableFormat
from chronos_cli.cli.subject import choose
from chronos_cli.report.terminal import Paint

if TYPE_CHECKING:
    from chronos_cli.analysis.timings.changes import Changes
    from chronos_cli.analysis.timings.frame_data import Timings
    from chronos_cli.pack.pack import Pack

HELP = tr("show the frame data of each move, and how tight each combo is")
EXAMPLES = (
    ("chronos timings --controller sword", tr("start-up, hits, windows and recovery of each move")),
    ("chronos timings --form SkyForm", tr("the same for a form's attacks and skills")),
    ("chronos timings --against HEAD", tr("what has changed since the last git commit")),
    ("chronos timings --format csv --output moves.csv", tr("write a table for a spreadsheet")),
)


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("the controller to show"))] = None,
    form: Annotated[str | None, typer.Option(metavar="ID", help=tr("the form to show"))] = None,
    style: Annotated[TableFormat, typer.Option("--format", help=tr("how to print the result"))] = TableFormat.TEXT,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write the result to this file"))] = None,
    max_routes: Annotated[int, typer.Option(metavar="COUNT", min=0, help=tr("show this many routes at most"))] = 100,
    against: Annotated[
        str | None,
        typer.Option(metavar="REVISION|FOLDER", help=tr("show what has changed since this git revision or copy")),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help=tr("show the parts that load, even if the pack has errors"))
    ] = False,
) -> None:
    from chronos_cli.analysis.timings.subjects import subjects_of, timings_of
    from chronos_cli.workspace.output import check_outputs

    check_outputs([output])
    pack = shared.load_sound_pack(path, force)
    asked, max_routes = {"controller": controller, "form": form}, min(max_routes, sys.maxsize)
    if against is not None:
        shared.emit(partial(_render_changes, _changes(pack, against, asked, max_routes), style), output)
        return
    timings = timings_of(pack, *choose(asked, subjects_of(pack)), max_routes)
    shared.emit(partial(_render, timings, style), output)
    if timings.routes_left_out:
        shared.notice(
            counted(
                "{count} more route is not shown; raise --max-routes to see it",
                "{count} more routes are not shown; raise --max-routes to see them",
                timings.routes_left_out,
            )
        )


def _render(timings: "Timings", style: TableFormat, paint: Paint) -> str:
    from chronos_cli.report.timings.data import render_csv, render_json
    from chronos_cli.report.timings.text import render_markdown, render_text

    if style is TableFormat.TEXT:
        return render_text(timings, paint, shutil.get_terminal_size().columns)
    return {TableFormat.MARKDOWN: render_markdown, TableFormat.CSV: render_csv, TableFormat.JSON: render_json}[style](
        timings
    )


def _changes(pack: "Pack", revision: str, asked: dict[str, str | None], max_routes: int) -> "Changes":
    """Of the controller or form that was asked for, or else of all."""
    from chronos_cli.analysis.timings.changes import changes_since
    from chronos_cli.analysis.timings.subjects import subjects_of

    before, _ = shared.at_revision(pack, revision)
    then, now = subjects_of(before), subjects_of(pack)
    known = {kind: list(dict.fromkeys([*now[kind], *then[kind]])) for kind in now}
    subjects = [(kind, name) for kind, names in known.items() for name in names]
    if any(name is not None for name in asked.values()):
        subjects = [choose(asked, known)]
    return changes_since(revision, before, pack, subjects, max_routes)


def _render_changes(changes: "Changes", style: TableFormat, paint: Paint) -> str:
    from chronos_cli.report.tables import blocks_as_markdown, blocks_as_text
    from chronos_cli.report.timings.changes import change_blocks, changes_csv, changes_json

    if style is TableFormat.TEXT:
        return blocks_as_text(change_blocks(changes), paint, shutil.get_terminal_size().columns)
    if style is TableFormat.MARKDOWN:
        return blocks_as_markdown(change_blocks(changes))
    return changes_csv(changes) if style is TableFormat.CSV else changes_json(changes)
