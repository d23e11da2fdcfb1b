"""What the commands that change a pack do alike."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.cli.shared import notice
from chronos_cli.report.diff import render_diff
from chronos_cli.report.terminal import paint_for, safe
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_file, shown
from chronos_cli.workspace.overlay import path_from

_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def diff_of(changes: Sequence[FileChange]) -> bytes:
    """Git refuses or skips a file that is not below where it is run, so a notice may say where to run it."""
    folder = _folder_to_apply_in(changes)
    if folder != Path.cwd():
        notice(msg('run "git apply" in "{path}": the paths of this diff start there', path=shown(folder)))
        changes = [
            each._replace(
                file=path_from(folder, each.file), new_file=each.new_file and path_from(folder, each.new_file)
            )
            for each in changes
        ]
    return render_diff(changes, from_system(folder.relative_to(_top_of(folder)).as_posix()) + "/")


def _folder_to_apply_in(changes: Sequence[FileChange]) -> Path:
    here = Path.cwd()
    names = (name for change in changes for name in (change.file, change.new_file) if name)
    folders = [Path(os.path.normpath(here / for_system(name))).parent for name in names]
    if all(folder.is_relative_to(here) for folder in folders) or len({folder.anchor for folder in folders}) > 1:
        return here
    return _top_of(Path(os.path.commonpath(folders)))


def _top_of(folder: Path) -> Path:
    """That of its repository, if it is in one."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)


def print_diff(changes: Sequence[FileChange]) -> None:
    """Byte for byte, unless a terminal shows it."""
    diff = diff_of(changes)
    if sys.stdout.isatty():
        paint = paint_for(sys.stdout)
        for line in (each.decode("utf-8", "replace") for each in diff.splitlines()):
            print(paint(safe(line.expandtabs()), _STYLES.get(line[:1], "")))
    elif hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(diff)
    else:
        sys.stdout.write(diff.decode("utf-8", "surrogateescape"))


def saved_bytes(texts: Iterable[Text]) -> dict[str, bytes]:
    """By file. Raises `ChronosError` if one no longer holds its text."""
    saved = {}
    for text in texts:
        saved[text.file] = data = read_file(Path(for_system(text.file)), FILE_LIMIT_BYTES).data
        if data.decode("utf-8", "replace").lstrip("\ufeff") != text.content:
            message = msg('"{path}" has changed since it was read, so nothing was changed', path=text.file)
            raise ChronosError(message, None, msg("run the command again"))
    return saved
