"""`chronos clip bake`."""

import math
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import clip_files
from chronos_cli.cli.clip_files import FormatOption, OutputOption, OverwriteOption
from chronos_cli.cli.formats import ResultFormat

if TYPE_CHECKING:
    from chronos_cli.scenario.playback import Playback

HELP = tr("save a script's final pose, rig and all, as a clip that the plugin can play")
EXAMPLES = (
    ("chronos clip bake scripts/slope.yml --name climb -o hero.bbmodel", tr("a copy of the model, with one more clip")),
    (
        "chronos clip bake scripts/slope.yml --name climb -o climb.animation.json --from 1s --to 2s --loop",
        tr("one second of the run, as a loop"),
    ),
)


def command(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help=tr("the script to play"))],
    name: Annotated[str, typer.Option("--name", metavar="CLIP", help=tr("the name of the new clip"))],
    output: OutputOption,
    start: Annotated[str, typer.Option("--from", metavar="TIME", help=tr("where in the run the clip starts"))] = "0",
    end: Annotated[
        str | None, typer.Option("--to", metavar="TIME", help=tr("where it ends; by default, with the script"))
    ] = None,
    loop: Annotated[bool, typer.Option("--loop", help=tr("make the clip loop"))] = False,
    overwrite: OverwriteOption = False,
    style: FormatOption = ResultFormat.TEXT,
) -> None:
    from chronos_cli.analysis.clips.baking import bake
    from chronos_cli.analysis.clips.conversion import Output, without_skeleton
    from chronos_cli.base.system_names import for_system
    from chronos_cli.report.clips import bake_json, bake_text
    from chronos_cli.scenario.sessions import start_session
    from chronos_cli.workspace.files import shown

    if not name.strip():
        raise ChronosError(msg("the clip needs a name"))
    first, last = _time("--from", start), None if end is None else _time("--to", end)
    ending = clip_files.check_output(output, [script], overwrite)
    playback = _staged(script)
    session_of = partial(start_session, playback.pack, reloads=playback.session.world.reloads)
    draft, model, notices = bake(playback.scenario, session_of, name, first, last, loop)
    source, file = Path(for_system(model.file)), shown(output)
    clip_files.check_output(output, [source], overwrite)
    document = clip_files.open_model(source)
    result = Output(document.write([draft], ending, alone=True), [*notices, *without_skeleton(document, ending)])
    clip_files.deliver(result, output, style, bake_json(draft, file, len(result.data)), bake_text(draft, file))


def _time(option: str, written: str) -> float:
    from chronos_cli.pack.records.script_values import time_from_text

    try:
        ms = time_from_text(written)
    except ValueError:
        ms = math.nan
    if not 0 <= ms < math.inf:
        message = msg(
            '{option} cannot be "{value}"; write a time such as 500, 1.5s or 10t', option=option, value=written
        )
        raise ChronosError(message)
    return ms


def _staged(script: Path) -> "Playback":
    from chronos_cli.report.diagnostics.text import render_diagnostics
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.scenario.staging import Staging, UnsoundError

    staging = Staging()
    try:
        return staging.from_file(script)
    except UnsoundError as error:
        sys.stderr.write(render_diagnostics(error.diagnostics, staging.texts, paint_for(sys.stderr)))
        raise typer.Exit(1 if error.pack else 2) from None
