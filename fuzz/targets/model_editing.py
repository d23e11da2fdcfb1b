"""A model that can be read is listed, drawn, compressed and retargeted, or refused in words. Output reads back."""

import json
import math

from targets import model_file

from chronos_cli.analysis.clips.compression import compress_file
from chronos_cli.analysis.clips.listing import summarize
from chronos_cli.analysis.clips.retargeting import retarget_file
from chronos_cli.anim.editing.draft import ANIMATIONS, PROJECT
from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.formats.writing.document import ModelDocument
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.report.clips import compression_json, list_json, retarget_json
from chronos_cli.report.scene.figure import model_drawing

WORDS = model_file.WORDS
_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def seeds() -> list[str]:
    """Those of the reader, then textures, and a clip with so many keys that a curve is fitted to it."""
    plain, box = model_file.seeds(), {"uuid": "c", "from": [0, 0, 0], "to": [1, 2, 3]}
    faces = {"north": {"uv": [0, 0, 4, 4], "texture": 0, "rotation": 90}, "up": {"texture": None}}
    painted = json.loads(plain[0]) | {
        "resolution": {"width": 16, "height": 16},
        "textures": [{"name": "t", "uv_width": 8, "uv_height": 8, "source": f"data:image/png;base64,{_PNG}"}],
        "elements": [box | {"faces": faces}, box | {"uuid": "d", "box_uv": True, "uv_offset": [1, 2]}],
    }
    cube = {"origin": [0, 0, 0], "size": [1, 1, 1], "uv": {"up": {"uv": [0, 1], "uv_size": [2, 2], "uv_rotation": 90}}}
    geometry = {"minecraft:geometry": [{"bones": [{"name": "arm", "cubes": [cube]}]}]}
    wave = {str(tick / 20): [round(30 * math.sin(tick / 4), 2), 0, 0] for tick in range(25)}
    sampled = {"animations": {"wave": {"bones": {"arm": {"rotation": wave}}}}}
    return [*plain, json.dumps(painted), f"{json.dumps(sampled)}\f{json.dumps(geometry)}"]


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
        json.dumps(model_drawing(document.model), allow_nan=False)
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
