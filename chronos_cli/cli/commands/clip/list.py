"""`chronos clip list`."""

import sys

from chronos_cli.base.message import tr
from chronos_cli.cli.clip_files import FormatOption, ModelArgument, open_model, show
from chronos_cli.cli.formats import ResultFormat

HELP = tr("show each clip's length, loop, bones, keyframes, bytes and root speed")
EXAMPLES = (("chronos clip list knight.bbmodel", tr("see what each clip holds and costs")),)


def command(model: ModelArgument, style: FormatOption = ResultFormat.TEXT) -> None:
    from chronos_cli.analysis.clips.listing import summarize
    from chronos_cli.report.clips import list_json, list_text
    from chronos_cli.report.terminal import paint_for

    document = open_model(model)
    clips = summarize(document)
    show(style, list_json(document.model.file, clips), list_text(clips, paint_for(sys.stdout)))
