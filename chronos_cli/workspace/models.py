"""Finds model files, and reads those that are asked for."""

import os
from itertools import product
from pathlib import Path

from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.workspace.files import cause_of, read_file, shown, size_of, walk
from chronos_cli.workspace.snapshot import ModelFolder, SourceFile

_ENDINGS = (".bbmodel", ".animation.json")
_PLACES = ("", "model", "player_animation")


class ModelFiles:
    """The models around one pack. It looks at each folder and file once, so a new one is needed to see a change."""

    def __init__(self, root: Path, limit: int) -> None:
        self._root = root
        self._limit = limit
        self._folders: dict[str, ModelFolder | None] = {}
        self._files: dict[Path, tuple[SourceFile, ...]] = {}

    def folder(self, name: str) -> ModelFolder | None:
        if name not in self._folders:
            failures: list[OSError] = []
            found = find_models(self._root, name, failures)
            closed = tuple(SourceFile(shown(Path(each.filename)), b"", cause_of(each)) for each in failures)
            self._folders[name] = None if found is None else ModelFolder(found, closed)
        return self._folders[name]

    def read(self, model: Path) -> tuple[SourceFile, ...]:
        if model not in self._files:
            self._files[model] = tuple(map(self._read_part, filter(None, (model, _geometry_beside(model)))))
        return self._files[model]

    def _read_part(self, path: Path) -> SourceFile:
        if size_of(path) > self._limit:
            return SourceFile(shown(path), b"", too_large=True)
        return read_file(path, self._limit)


def find_models(root: Path, name: str, failures: list[OSError] | None = None) -> dict[str, Path] | None:
    """Each model id with its file, or None if the folder of this name is not there."""
    top = root / for_system(name)
    if not os.path.isdir(top):  # noqa: PTH112 - it never raises.
        return None
    files = [folder / file for folder, _, names in walk(top, failures) for file in names if file.endswith(_ENDINGS)]
    found: dict[str, Path] = {}
    for place, ending, file in product(_PLACES, _ENDINGS, files):
        if file.name.endswith(ending) and file.is_relative_to(top / place):
            found.setdefault(from_system(file.relative_to(top / place).as_posix()).removesuffix(ending), file)
    return found


def _geometry_beside(model: Path) -> Path | None:
    """The `.geo.json` that holds the bones of an `.animation.json`."""
    geometry = model.with_name(model.name.removesuffix(".animation.json") + ".geo.json")
    return geometry if os.path.lexists(geometry) else None
