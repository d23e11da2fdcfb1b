"""What the commands that change a pack do alike."""

import sys
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.edit import FileChange
from chronos_cli.base.system_names import from_system
from chronos_cli.report.diff import render_diff
from chronos_cli.report.terminal import paint_for, safe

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
