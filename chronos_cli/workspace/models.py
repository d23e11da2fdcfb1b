"""Finds model files without reading them."""

import os
from itertools import product
from pathlib import Path

from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.workspace.files import walk

_ENDINGS = (".bbmodel", ".animation.json")
_PLACES = ("", "model", "player_animation")


def present_folder(root: Path, folder: str) -> Path | None:
    path = root / for_system(folder)
    return path if os.path.isdir(path) else None  # noqa: PTH112 - it never raises.


def find_models(root: Path, name: str, failures: list[OSError] | None = None) -> dict[str, Path] | None:
    """Each model id with its file, or None if the folder of this name is not there."""
    top = present_folder(root, name)
    if top is None:
        return None
    files = [folder / file for folder, _, names in walk(top, failures) for file in names if file.endswith(_ENDINGS)]
    found: dict[str, Path] = {}
    for place, ending, file in product(_PLACES, _ENDINGS, files):
        if file.name.endswith(ending) and file.is_relative_to(top / place):
            found.setdefault(from_system(file.relative_to(top / place).as_posix()).removesuffix(ending), file)
    return found


def geometry_beside(model: Path) -> Path | None:
    """The `.geo.json` that holds the bones of an `.animation.json`."""
    geometry = model.with_name(model.name.removesuffix(".animation.json") + ".geo.json")
    return geometry if os.path.lexists(geometry) else None
