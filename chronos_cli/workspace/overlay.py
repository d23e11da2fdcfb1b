"""Unsaved text, as a layer over the disk."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from chronos_cli.base.edit import FileChange
from chronos_cli.base.system_names import for_system
from chronos_cli.workspace.files import relative_path, shown
from chronos_cli.workspace.layout import is_macos_companion, is_near_miss, kind_of
from chronos_cli.workspace.snapshot import PackFiles, SourceFile

Overlay = Mapping[str, bytes | None]
"""A file's bytes by its path from the pack's root, with `/`. None takes the file away."""


def with_overlay(saved: PackFiles, overlay: Overlay) -> PackFiles:
    """What `read_pack` would give if the overlay were saved."""
    files, near_misses = dict(saved.files), dict(saved.near_misses)
    for path, data in overlay.items():
        name, hidden = shown(saved.root / for_system(path)), "/." in f"/{path}" and not is_macos_companion(path)
        if data is None or hidden:
            files.pop(path, None)
            near_misses.pop(path, None)
        elif kind_of(path):
            files[path] = SourceFile(name, data)
        elif is_near_miss(path):
            near_misses[path] = name
    return saved._replace(files=dict(sorted(files.items())), near_misses=dict(sorted(near_misses.items())))


def path_from(root: Path, file: str) -> str:
    """As an overlay has it. That of a file outside the pack starts with `..`."""
    return relative_path(for_system(file), root) or file


def overlay_of(root: Path, changes: Iterable[FileChange]) -> Overlay:
    """The changes, as if they were saved."""
    overlay: dict[str, bytes | None] = {}
    for change in changes:
        overlay.setdefault(path_from(root, change.file), None)
        overlay[path_from(root, change.new_file or change.file)] = change.after
    return overlay
