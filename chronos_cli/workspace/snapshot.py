"""What was read from the disk or from git, as plain data."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from chronos_cli.base.message import Message


class SourceFile(NamedTuple):
    """`name` is the path that people see. `trouble` or `too_large` says why there is no `data`."""

    name: str
    data: bytes
    trouble: Message | None = None
    too_large: bool = False


class PackFiles(NamedTuple):
    """Both maps go by the path from the pack's root. `near_misses` gives the name of each file that is not loaded."""

    root: Path
    files: Mapping[str, SourceFile]
    near_misses: Mapping[str, str]
    other_folders: tuple[str, ...] = ()


class ModelFolder(NamedTuple):
    """`files` goes by model id. `unreadable` are the folders in it that could not be listed."""

    files: Mapping[str, Path]
    unreadable: tuple[SourceFile, ...]
