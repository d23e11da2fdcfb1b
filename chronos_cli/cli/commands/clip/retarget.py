"""`chronos clip retarget`."""

from pathlib import Path
from typing import Annotated

import typer

from chronos_cli.base.message import tr
from chronos_cli.cli import clip_files
from chronos_cli.cli.clip_files import ClipsOption, FormatOption, ModelArgument, OutputOption, OverwriteOption
from chronos_cli.cli.formats import ResultFormat

HELP = tr("move clips to another model's skeleton")
EXAMPLES = (
    ("chronos clip retarget bought.bbmodel --to mine.bbmodel -o new.bbmodel", tr("pair the bones by name")),
    (
        "chronos clip retarget bought.bbmodel --to mine.bbmodel -o new.bbmodel --map bones.yml",
        tr("pair them as a file says"),
    ),
)


def command(
    model: ModelArgument,
    to: Annotated[Path, typer.Option("--to", metavar="MODEL", help=tr("the model that is to play the clips"))],
    output: OutputOption,
    bone_map: Annotated[
        Path | None, typer.Option("--map", metavar="FILE", help=tr('pairs of bones, in lines such as "arm: right_arm"'))
    ] = None,
    clips: ClipsOption = None,
    overwrite: OverwriteOption = False,
    style: FormatOption = ResultFormat.TEXT,
) -> None:
    from chronos_cli.analysis.clips.bone_map import read_bone_map
    from chronos_cli.analysis.clips.retargeting import retarget_file
    from chronos_cli.report.clips import retarget_json, retarget_text
    from chronos_cli.source.decoding import FILE_LIMIT_BYTES
    from chronos_cli.workspace.files import read_file, shown

    ending = clip_files.check_output(output, [model, to, bone_map], overwrite)
    source, target, file = clip_files.open_model(model), clip_files.open_model(to), shown(output)
    given = read_bone_map(read_file(bone_map, FILE_LIMIT_BYTES), source.model, target.model) if bone_map else {}
    result = retarget_file(source, target, clip_files.chosen_clips(source, clips), given, ending)
    clip_files.deliver(result.output, output, style, retarget_json(result, file), retarget_text(result, file))
