"""A folder of scripts that chronos writes. It never replaces a file that a person made or has edited."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.pack.pack import Pack
from chronos_cli.scenario.script_data import yaml_of
from chronos_cli.workspace.files import relative_path, shown
from chronos_cli.workspace.layout import FOLDERS
from chronos_cli.workspace.output import write_whole

# It is read back, so it is never translated. The checksum tells a file that somebody has edited since.
_STAMP = "# Written by chronos {command}; once edited, this file is never overwritten. {checksum}\n"
_LONGEST_NAME = 30


def check_folder(pack: Pack, folder: Path) -> None:
    """The plugin would load a script in one of its own folders as a controller, a client or the like."""
    for name in FOLDERS:
        if name != "scripts" and _real(folder).is_relative_to(_real(pack.root / name)):
            message = msg(
                '"{path}" is inside the pack\'s folder "{name}", which is not for scripts',
                path=shown(folder),
                name=name,
            )
            raise ChronosError(message, None, msg("write them to a folder such as scripts/explored"))


def path_to_pack(pack: Pack, folder: Path) -> str:
    """As a script in this folder names it. On Windows no relative path leads to another drive."""
    root = _real(pack.root)
    return relative_path(root, _real(folder)) or from_system(root.as_posix())


class ScriptFolder:
    """`command` is the one that writes. It replaces only its own files."""

    def __init__(self, pack: Pack, folder: Path, command: str) -> None:
        self._folder, self._command = folder, command
        self._to_pack = path_to_pack(pack, folder)
        self._taken: dict[str, Path] = {}

    @property
    def written(self) -> list[Path]:
        return list(self._taken.values())

    def write(self, name: Iterable[str], script: Mapping[str, Any]) -> None:
        """`name` has two parts or more, and `script` has no `pack`."""
        body, stem = yaml_of({"pack": self._to_pack, **script}), "-".join(map(_safe, name))
        paths = (self._folder / for_system(f"{stem}.yml" if n == 1 else f"{stem}-{n}.yml") for n in count(1))
        path = next(path for path in paths if path.name.casefold() not in self._taken and self._may_replace(path))
        write_whole(path, self._stamp(body) + body)
        self._taken[path.name.casefold()] = path

    def _may_replace(self, path: Path) -> bool:
        if not os.path.lexists(path):
            return True
        if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
            return False
        first, _, body = path.read_text(encoding="utf-8", errors="replace").partition("\n")
        return f"{first}\n" == self._stamp(body)

    def _stamp(self, body: str) -> str:
        checksum = hashlib.sha256(body.encode("utf-8", "backslashreplace")).hexdigest()[:12]
        return _STAMP.format(command=self._command, checksum=checksum)


def _real(path: Path) -> Path:
    """`Path.resolve` raises on a loop of links, which is for the write to report."""
    return Path(os.path.realpath(path))


def _safe(name: str) -> str:
    """Two or more of these with dashes make a name that every file system takes, and that is no device of Windows."""
    return re.sub(r"\W", "_", unicodedata.normalize("NFC", name))[:_LONGEST_NAME]
