"""What the commands that change a pack do alike."""

import sys
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.report.diff import render_diff
from chronos_cli.report.terminal import paint_for, safe
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_file

_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def diff_of(changes: Iterable[FileChange]) -> bytes:
    here = Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return render_diff(changes, from_system(here.relative_to(top).as_posix()) + "/")


def print_diff(changes: Iterable[FileChange]) -> None:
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
