"""A model that can be read is listed, compressed and retargeted, or refused in words. What is written reads back."""

import json

from targets import model_file

from chronos_cli.analysis.clips.compression import compress_file
from chronos_cli.analysis.clips.listing import summarize
from chronos_cli.analysis.clips.retargeting import retarget_file
from chronos_cli.anim.editing.draft import ANIMATIONS, PROJECT
from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.report.clips import compression_json, list_json, retarget_json

WORDS, seeds = model_file.WORDS, model_file.seeds


def _open(data: bytes) -> ModelDocument:
    own, parted, geometry = data.partition(b"\f")
    file = "m.bbmodel" if b'"meta"' in own else "m.animation.json"
    return ModelDocument(read_model(own, file, geometry if parted else None), own)


_OTHER = _open(seeds()[0].replace('"origin": [1, 2, 3]', '"origin": [0, 9, 0], "rotation": [0, 0, 30]').encode())


def check(data: bytes) -> None:
    """The input's length chooses the command and the format, so that each execution does one."""
    command, is_project = divmod(len(data) % 6, 2)
    ending = PROJECT if is_project else ANIMATIONS
    try:
        document = _open(data)
        json.dumps(list_json("m", summarize(document)), allow_nan=False)
        if not (names := list(document.model.clips)):
            return
        if command == 0:
            compression = compress_file(document, names, ending, 0.05)
            report, output = compression_json(compression, "m"), compression.output
        else:
            source, target = (document, _OTHER) if command == 1 else (_OTHER, document)
            moved = retarget_file(source, target, names := list(source.model.clips), {}, ending)
            report, output = retarget_json(moved, "m"), moved.output
    except ChronosError as error:
        assert str(error.message)
        return
    json.dumps(report, allow_nan=False)
    written = read_model(output.data, f"new{ending}")
    for name in names:
        assert not any(track.faults() for track in written.clips[name].tracks.values())
