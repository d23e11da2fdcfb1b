"""Reads a pack's bytes. Only the paths of `layout` are opened, so `license.yml` never is."""

import errno
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from chronos_cli.base.message import Message, msg
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.workspace.layout import FOLDERS, is_macos_companion, is_near_miss, kind_of
from chronos_cli.workspace.snapshot import PackFiles, SourceFile


def relative_path(path: Path | str, folder: Path) -> str | None:
    """The path from the folder, with `/`. None if it is on another Windows drive."""
    try:
        return from_system(Path(os.path.relpath(path, folder)).as_posix())
    except ValueError:
        return None


def shown(path: Path) -> str:
    """The path from the working directory, with `/`."""
    try:
        relative = relative_path(path, Path())
    except OSError:  # The working directory is gone.
        relative = None
    return relative or from_system(path.as_posix())


def cause_of(error: OSError) -> Message:
    causes = {
        errno.ENOENT: msg("there is no such file or folder"),
        errno.EACCES: msg("permission is denied, or another program holds it open"),
        errno.ELOOP: msg("its symbolic links form a loop"),
        errno.EISDIR: msg("it is a folder"),
        errno.ENOTDIR: msg("a part of its path is not a folder"),
        errno.ENOSPC: msg("the disk is full"),
        errno.ENAMETOOLONG: msg("its name is too long"),
        errno.EROFS: msg("the disk is read-only"),
    }
    return causes.get(_exact_code(error)) or msg("the system says: {cause}", cause=error.strerror or error)


def _exact_code(error: OSError) -> int:
    """Windows says "permission denied" of a folder that is opened as a file, and "no such file" of `file/a`."""
    if sys.platform == "win32" and isinstance(error.filename, str | Path):
        path = Path(error.filename)
        # Only `open` leaves out the Windows code. A folder that may not be listed has one.
        if error.errno == errno.EACCES and error.winerror is None and os.path.isdir(path):  # noqa: PTH112 - it never raises.
            return errno.EISDIR
        if error.errno == errno.ENOENT and any(map(os.path.isfile, path.parents)):
            return errno.ENOTDIR
    return error.errno or 0


def folder_at(root: Path, name: str) -> Path | None:
    """The folder that a setting names, if it is there. `..` is the folder that holds `root`, even a linked one."""
    path = os.path.normpath(root / for_system(name))
    return Path(path) if os.path.isdir(path) else None  # noqa: PTH112 - it never raises.


def size_of(path: Path) -> int:
    """0 where the file cannot be looked at; reading it then says why."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def read_file(path: Path, limit: int) -> SourceFile:
    """Reads one byte past the limit at most, which is enough to refuse the file."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            return SourceFile(shown(path), b"", msg("it is not an ordinary file"))
        with path.open("rb") as stream:
            return SourceFile(shown(path), stream.read(min(size, limit) + 1))
    except OSError as error:
        return SourceFile(shown(path), b"", cause_of(error))
    except ValueError:
        return SourceFile(shown(path), b"", msg("its name has a character that no file's name can have"))


def walk(
    top: Path, failures: list[OSError] | None = None, *, hidden_files: bool = False
) -> Iterator[tuple[Path, list[str], list[str]]]:
    """`os.walk` in sorted order, without hidden entries, following each linked folder once, and none back up."""
    visited = set(map(str, Path(os.path.realpath(top)).parents))
    on_error = None if failures is None else failures.append
    for folder, folders, files in os.walk(top, onerror=on_error, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield Path(folder), folders, sorted(name for name in files if hidden_files or not name.startswith("."))


def read_pack(root: Path, limit: int) -> PackFiles:
    failures: list[OSError] = []
    _, folders, paths = next(walk(root, failures), (root, [], []))
    for name in FOLDERS:
        if os.path.isdir(root / name):  # noqa: PTH112 - Path.is_dir raises where permission is denied.
            for folder, _, names in walk(root / name, failures, hidden_files=True):
                prefix = folder.relative_to(root).as_posix()
                inside = (f"{prefix}/{name}" for name in names)
                paths += [path for path in inside if "/." not in path or is_macos_companion(path)]
    found = dict(sorted((from_system(path), root / path) for path in paths))
    files = {path: read_file(file, limit) for path, file in found.items() if kind_of(path)}
    for failure in failures:
        folder = Path(failure.filename)
        files[folder.relative_to(root).as_posix() + "/"] = SourceFile(shown(folder), b"", cause_of(failure))
    near_misses = {path: shown(file) for path, file in found.items() if not kind_of(path) and is_near_miss(path)}
    return PackFiles(root, files, near_misses, tuple(name for name in folders if name not in FOLDERS))
