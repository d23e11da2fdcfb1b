"""`chronos clip compress`."""

import sys
from typing import Annotated

import typer

from chronos_cli.base.message import tr
from chronos_cli.cli import clip_files
from chronos_cli.cli.clip_files import ClipsOption, FormatOption, ModelArgument, OutputOption, OverwriteOption
from chronos_cli.cli.formats import ResultFormat

HELP = tr("make clips smaller, with no change that a player can see")
EXAMPLES = (
    ("chronos clip compress knight.bbmodel -o small.bbmodel", tr("make every clip smaller")),
    (
        "chronos clip compress knight.bbmodel -o run.animation.json --clip run --tolerance 0.05",
        tr("one clip, more roughly, in the other format"),
    ),
)


def command(
    model: ModelArgument,
    output: OutputOption,
    tolerance: Annotated[
        float, typer.Option(metavar="BLOCKS", min=0, help=tr("how far any part of the model may stray"))
    ] = 0.01,
    clips: ClipsOption = None,
    rate: Annotated[
        float | None, typer.Option(metavar="HZ", min=1, max=1000, help=tr("keyframes a second, where that is enough"))
    ] = None,
    overwrite: OverwriteOption = False,
    style: FormatOption = ResultFormat.TEXT,
) -> None:
    from chronos_cli.analysis.clips.compression import compress_file
    from chronos_cli.report.clips import compression_json, compression_text
    from chronos_cli.report.terminal import paint_for
    from chronos_cli.workspace.files import shown

    ending = clip_files.check_output(output, [model], overwrite)
    document, file = clip_files.open_model(model), shown(output)
    result = compress_file(document, clip_files.chosen_clips(document, clips), ending, tolerance, rate)
    text = compression_text(result, file, paint_for(sys.stdout))
    clip_files.deliver(result.output, output, style, compression_json(result, file), text)
