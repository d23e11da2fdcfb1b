"""`chronos timings`."""

import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.message import counted, tr
from chronos_cli.cli import shared
from chronos_cli.cli.subject import choose
from chronos_cli.report.terminal import PLAIN, Paint, paint_for

if TYPE_CHECKING:
    from chronos_cli.analysis.timings.frame_data import Timings

HELP = tr("show the frame data of each move, and how tight each combo is")
EXAMPLES = (
    ("chronos timings --controller sword", tr("start-up, hits, windows and recovery of each move")),
    ("chronos timings --form SkyForm", tr("the same for a form's attacks and skills")),
    ("chronos timings --format csv --output moves.csv", tr("write a table for a spreadsheet")),
)


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"


def command(
    path: Annotated[Path, typer.Argument(metavar="PACK", help=tr("the pack; by default, here"))] = Path(),
    controller: Annotated[str | None, typer.Option(metavar="ID", help=tr("the controller to show"))] = None,
    form: Annotated[str | None, typer.Option(metavar="ID", help=tr("the form to show"))] = None,
    style: Annotated[Format, typer.Option("--format", help=tr("how to print the result"))] = Format.TEXT,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("write the result to this file"))] = None,
    max_routes: Annotated[int, typer.Option(metavar="COUNT", min=0, help=tr("show this many routes at most"))] = 100,
    force: Annotated[
        bool, typer.Option("--force", help=tr("show the parts that load, even if the pack has errors"))
    ] = False,
) -> None:
    from chronos_cli.analysis.timings.controller import controller_timings
    from chronos_cli.analysis.timings.forms import form_timings
    from chronos_cli.workspace.output import check_outputs, write_whole

    check_outputs([output])
    pack = shared.load_sound_pack(path, force)
    known = {"controller": list(pack.controllers), "form": list(pack.forms.forms) if pack.forms else []}
    kind, name = choose({"controller": controller, "form": form}, known)
    max_routes = min(max_routes, sys.maxsize)
    if kind == "form" and pack.forms:
        timings = form_timings(pack.forms, pack.forms.forms[name], max_routes)
    else:
        timings = controller_timings(pack, pack.controllers[name], max_routes)
    if output:
        write_whole(output, _render(timings, style, PLAIN))
    else:
        sys.stdout.write(_render(timings, style, paint_for(sys.stdout)))
    if timings.routes_left_out:
        shared.notice(
            counted(
                "{count} more route is not shown; raise --max-routes to see it",
                "{count} more routes are not shown; raise --max-routes to see them",
                timings.routes_left_out,
            )
        )


def _render(timings: "Timings", style: Format, paint: Paint) -> str:
    from chronos_cli.report.timings.data import render_csv, render_json
    from chronos_cli.report.timings.text import render_markdown, render_text

    if style is Format.TEXT:
        return render_text(timings, paint, shutil.get_terminal_size().columns)
    return {Format.MARKDOWN: render_markdown, Format.CSV: render_csv, Format.JSON: render_json}[style](timings)
