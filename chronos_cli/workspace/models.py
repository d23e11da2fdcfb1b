"""Finds model files without reading them."""

import os
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.workspace.files import walk

_ENDINGS = (".bbmodel", ".animation.json")
_PLACES = ("", "model", "player_animation")


def present_folders(root: Path, folders: Iterable[str]) -> list[Path]:
    return list(filter(os.path.isdir, (root / for_system(folder) for folder in folders)))


def find_models(root: Path, folders: Iterable[str], failures: list[OSError] | None = None) -> dict[str, Path] | None:
    """Each model id with its file, or None if none of the folders is there."""
    tops = present_folders(root, folders)
    if not tops:
        return None
    found: dict[str, Path] = {}
    for top in tops:
        files = [folder / name for folder, _, names in walk(top, failures) for name in names if name.endswith(_ENDINGS)]
        for place in _PLACES:
            for ending in _ENDINGS:
                for file in files:
                    if file.name.endswith(ending) and file.is_relative_to(top / place):
                        found.setdefault(
                            from_system(file.relative_to(top / place).as_posix()).removesuffix(ending), file
                        )
    return found


def geometry_beside(model: Path) -> Path | None:
    """The `.geo.json` that holds the bones of an `.animation.json`."""
    geometry = model.with_name(model.name.removesuffix(".animation.json") + ".geo.json")
    return geometry if os.path.lexists(geometry) else None
