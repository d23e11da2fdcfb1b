"""Reads the files of a MythicMobs folder that hold skills, mobs and items."""

import os
from collections.abc import Iterator
from pathlib import Path

from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.workspace.files import cause_of, read_file, shown, walk
from chronos_cli.workspace.layout import MYTHIC_FOLDERS, mythic_kind_of
from chronos_cli.workspace.overlay import Overlay
from chronos_cli.workspace.snapshot import SourceFile


def read_mythic(top: Path, limit: int) -> dict[str, SourceFile]:
    """By the path from `top`. A folder that cannot be listed stands as a file that cannot be read."""
    failures: list[OSError] = []
    files = {path: read_file(file, limit) for path, file in _paths(top, failures) if mythic_kind_of(path)}
    for failure in failures:
        folder = Path(failure.filename)
        files[folder.relative_to(top).as_posix() + "/"] = SourceFile(shown(folder), b"", cause_of(failure))
    return files


def with_mythic_overlay(saved: dict[str, SourceFile], top: Path, root: Path, overlay: Overlay) -> dict[str, SourceFile]:
    """The overlay's paths are from the pack's `root`, as in `../MythicMobs/Skills/sword.yml`."""
    files = dict(saved)
    for written, data in overlay.items():
        file = Path(os.path.normpath(root / for_system(written)))
        path = from_system(file.relative_to(top).as_posix()) if file.is_relative_to(top) else ""
        if data is None:
            files.pop(path, None)
        elif mythic_kind_of(path) and "/." not in f"/{path}":
            files[path] = SourceFile(shown(file), data)
    return files


def _paths(top: Path, failures: list[OSError]) -> Iterator[tuple[str, Path]]:
    """The other folders are not entered: they may hold a file for every player."""
    for folder, folders, names in walk(top, failures):
        parts = folder.relative_to(top).parts
        if not parts:
            folders[:] = [name for name in folders if name.lower() in (*MYTHIC_FOLDERS, "packs")]
        elif len(parts) == 2 and parts[0].lower() == "packs":
            folders[:] = [name for name in folders if name.lower() in (*MYTHIC_FOLDERS, "files")]
        yield from ((from_system("/".join((*parts, name))), folder / name) for name in names)
