"""The bytes of a model file → `Model`."""

from functools import cache, partial

from chronos_cli.anim.formats.bbmodel import read_bbmodel
from chronos_cli.anim.formats.bedrock import read_animations
from chronos_cli.anim.formats.geometry import read_geometry, read_surfaces
from chronos_cli.anim.formats.json_file import JsonFile, JsonValue
from chronos_cli.anim.model import Model
from chronos_cli.base.message import msg


def read_model(data: bytes, file: str, geometry: bytes | None = None) -> Model:
    """Read a `.bbmodel` or an `.animation.json`, or raise `ModelError`.

    `geometry` is the `.geo.json` beside an `.animation.json`. The caller keeps both within `MODEL_LIMIT_BYTES`.
    """
    root = _root(data, file)
    if file.lower().endswith(".bbmodel"):
        return read_bbmodel(root)
    if geometry is None:
        return read_animations(root, None)
    geometry_file = file[: -len(".animation.json")] + ".geo.json"
    shape = _root(geometry, geometry_file)
    return read_animations(root, read_geometry(shape))._replace(surfaces=cache(partial(read_surfaces, shape)))


def _root(data: bytes, file: str) -> JsonValue:
    root = JsonFile(data, file).parse()
    if not isinstance(root.value, dict):
        raise root.error(msg("a model file must start with a curly bracket"))
    return root
