"""Reads a model."""

from chronos_cli.anim.model import MODEL_LIMIT_BYTES, Model, ModelError
from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.workspace.snapshot import SourceFile


def parse_model(file: SourceFile, *geometry: SourceFile) -> Model | Fault:
    from chronos_cli.anim.formats.reader import read_model

    for part in (file, *geometry):
        if part.too_large:
            message = msg("this model is larger than {limit} MB", limit=MODEL_LIMIT_BYTES >> 20)
            mend = msg("save it without its textures")
            return Fault("limit-exceeded", Finding(Span.of_file(part.name), message, mend))
        if part.trouble:
            return unreadable_model(part)
    try:
        return read_model(file.data, file.name, *(part.data for part in geometry))
    except ModelError as error:
        return Fault("unreadable-model", error.finding)


def unreadable_model(file: SourceFile) -> Fault:
    message = msg("this cannot be read: {cause}", cause=file.trouble)
    return Fault("unreadable-model", Finding(Span.of_file(file.name), message))
