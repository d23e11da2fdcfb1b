"""What the `clip` commands share: their options, and the reading and writing of model files."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chronos_cli.base.diagnostic import ChronosError, Fault
from chronos_cli.base.message import msg, tr
from chronos_cli.cli import shared
from chronos_cli.cli.formats import ResultFormat

if TYPE_CHECKING:
    from chronos_cli.analysis.clips.conversion import Output
    from chronos_cli.anim.formats.writing.document import ModelDocument


ModelArgument = Annotated[Path, typer.Argument(metavar="MODEL", help=tr("a .bbmodel or an .animation.json"))]
FormatOption = Annotated[ResultFormat, typer.Option("--format", help=tr("how to print the result"))]
OutputOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help=tr("the new .bbmodel or .animation.json"))
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help=tr("replace the output if it exists"))]
ClipsOption = Annotated[
    list[str] | None, typer.Option("--clip", metavar="NAME", help=tr("only this clip; give it again for another"))
]


def open_model(path: Path) -> "ModelDocument":
    from chronos_cli.anim.formats.writing.document import ModelDocument
    from chronos_cli.anim.model import MODEL_LIMIT_BYTES, ModelError
    from chronos_cli.pack.parse.model import parse_model
    from chronos_cli.workspace.models import ModelFiles

    _ending(path)
    files = ModelFiles(path.parent, MODEL_LIMIT_BYTES).read(path)
    model = parse_model(*files)
    if isinstance(model, Fault):
        raise ModelError(model.finding)
    return ModelDocument(model, files[0].data)


def chosen_clips(document: "ModelDocument", names: list[str] | None) -> list[str]:
    from chronos_cli.base.suggest import did_you_mean, suggest

    clips, file = document.model.clips, document.model.file
    for name in names or ():
        if name not in clips:
            closest = suggest(name, clips)
            mend = did_you_mean(closest) if closest else msg('"chronos clip list" shows its clips')
            raise ChronosError(msg('{file} has no clip "{clip}"', file=file, clip=name), mend=mend)
    if not clips:
        raise ChronosError(msg("{file} has no clips", file=file))
    return [name for name in clips if not names or name in names]


def check_output(output: Path, inputs: Iterable[Path | None], overwrite: bool) -> str:
    """Gives the ending that says its format."""
    from chronos_cli.workspace.files import shown

    ending = _ending(output)
    if os.path.exists(output) and any(os.path.exists(each) and output.samefile(each) for each in inputs if each):  # noqa: PTH110 - it never raises.
        message = msg('"{path}" is an input, so nothing is written to it', path=shown(output))
        raise ChronosError(message, mend=msg("give the output a different name"))
    if os.path.lexists(output) and not overwrite:
        message = msg('"{path}" exists, so nothing is written to it', path=shown(output))
        raise ChronosError(message, mend=msg("give the output a different name, or add --overwrite"))
    return ending


def deliver(output: "Output", path: Path, style: ResultFormat, data: object, text: str) -> None:
    from chronos_cli.workspace.output import write_whole

    write_whole(path, output.data)
    show(style, data, text)
    for notice in {repr(each): each for each in output.notices}.values():
        shared.notice(notice)


def show(style: ResultFormat, data: object, text: str) -> None:
    from chronos_cli.report.terminal import json_text

    sys.stdout.write(json_text(data, 2) + "\n" if style is ResultFormat.JSON else text)


def _ending(path: Path) -> str:
    from chronos_cli.anim.formats.writing.document import ending_of
    from chronos_cli.workspace.files import shown

    ending = ending_of(path.name)
    if ending is None:
        raise ChronosError(msg('"{path}" does not end in .bbmodel or .animation.json', path=shown(path)))
    return ending
