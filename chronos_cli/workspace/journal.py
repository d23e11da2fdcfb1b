"""The record from which half-made changes are undone, even by a later process."""

import json
import os
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from operator import index
from pathlib import Path
from typing import NamedTuple

from chronos_cli.workspace.layout import ENDINGS, JOURNAL_FILE

_COPY_ENDING = ".before-chronos"


class Entry(NamedTuple):
    """`new_path` is `path` unless the file is renamed. `new_folders` counts the folders that are made for it."""

    path: Path
    new_path: Path
    before: bytes | None
    after: bytes
    new_folders: int

    @property
    def moves(self) -> bool:
        # Windows' paths are equal whatever their case.
        return str(self.path) != str(self.new_path)


def save(root: Path, entries: Iterable[Entry]) -> None:
    """The journal appears whole, and is on the disk before any file changes."""
    rows = [
        [_stored(path, root), _stored(new_path, root), _encoded(before), _encoded(after), new_folders]
        for path, new_path, before, after, new_folders in entries
    ]
    draft = root / f"{JOURNAL_FILE}.tmp"
    try:
        draft.unlink(missing_ok=True)
        write_in_place(draft, json.dumps(rows).encode(), "xb")
        draft.replace(root / JOURNAL_FILE)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(root)


def load(root: Path) -> list[Entry]:
    """Raises `ValueError` or `TypeError` for a journal that `save` did not write."""
    entries = [
        Entry(root / path, root / new, None if before is None else b64decode(before), b64decode(after), index(folders))
        for path, new, before, after, folders in json.loads((root / JOURNAL_FILE).read_bytes())
    ]
    paths = (path for entry in entries for path in entry[:2])
    if not all(path.name.lower().endswith(ENDINGS) and b"\0" not in os.fsencode(path) for path in paths):
        raise ValueError
    return entries


def discard(root: Path) -> None:
    (root / JOURNAL_FILE).unlink()
    sync_folder(root)


def undo(entries: list[Entry], *, keep_copies: bool) -> list[Path]:
    """It can be stopped and run again. A file that somebody else has changed stays as it is.

    With `keep_copies`, such a file's old text is saved beside it, and those copies are returned.
    """
    copies = []
    for entry in reversed(entries):
        path, before = entry.path, entry.before
        if entry.moves and is_listed(entry.new_path) and not is_listed(path):
            entry.new_path.rename(path)
        now = path.read_bytes() if path.exists() else None
        if now != before:
            if before is None:
                if now is not None and entry.after.startswith(now):
                    path.unlink()
            elif now is not None and _is_mix(now, before, entry.after):
                write_in_place(path, before)
            elif keep_copies:
                copies.append(_keep_copy(path, before))
        for folder in entry.new_path.parents[: entry.new_folders]:
            with suppress(OSError):
                folder.rmdir()
    return copies


def write_in_place(path: Path, data: bytes, mode: str = "r+b") -> None:
    """A new file put in its place would lose its links, its owner and its access list."""
    with path.open(mode) as stream:
        stream.write(data)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())


def is_listed(path: Path) -> bool:
    """Whether it is there with exactly these capitals."""
    return os.path.lexists(path) and any(each.name == path.name for each in path.parent.iterdir())


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Some network disks cannot.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _is_mix(now: bytes, before: bytes, after: bytes) -> bool:
    """Whether a write of either over the other, stopped anywhere, could have left this."""
    return len(now) >= min(len(before), len(after)) and all(
        byte in before[at : at + 1] or byte in after[at : at + 1] for at, byte in enumerate(now)
    )


def _keep_copy(path: Path, data: bytes) -> Path:
    copy = path.with_name(path.name + _COPY_ENDING)
    while os.path.lexists(copy):
        copy = copy.with_name(copy.name + "~")
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_in_place(copy, data, "xb")
    return copy


def _stored(path: Path, root: Path) -> str:
    """From the root, so that a pack that is moved or copied undoes its own files."""
    try:
        return os.path.relpath(path, root)
    except ValueError:  # On another Windows drive.
        return str(path)


def _encoded(data: bytes | None) -> str | None:
    return None if data is None else b64encode(data).decode()
