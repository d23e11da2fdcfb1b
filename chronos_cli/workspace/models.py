"""Finds model files without reading them."""

import os
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.workspace.files import walk

_ENDINGS = (".bbmodel", ".animation.json")
_PLACES = ("", "model", "player_animation")


def find_models(root: Path, folders: Iterable[str], failures: list[OSError] | None = None) -> dict[str, Path] | None:
    """Each model id with its file, or None if none of the folders is there."""
    tops = [root / folder for folder in folders if os.path.isdir(root / folder)]  # noqa: PTH112 - it never raises.
    if not tops:
        return None
    found: dict[str, Path] = {}
    for top in tops:
        files = [folder / name for folder, _, names in walk(top, failures) for name in names if name.endswith(_ENDINGS)]
        for place in _PLACES:
            for ending in _ENDINGS:
                for file in files:
                    if file.name.endswith(ending) and file.is_relative_to(top / place):
                        found.setdefault(file.relative_to(top / place).as_posix().removesuffix(ending), file)
    return found


def geometry_beside(model: Path) -> Path | None:
    """The `.geo.json` that holds the bones of an `.animation.json`."""
    geometry = model.with_name(model.name.removesuffix(".animation.json") + ".geo.json")
    return geometry if os.path.lexists(geometry) else None
