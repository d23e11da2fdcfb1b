"""The public interface, for the commands and for other programs. Any other module may change without notice."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from chronos_cli.base.diagnostic import ChronosError, Diagnostic
from chronos_cli.loader import PackLoader, collector_paused
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.check import check_pack
from chronos_cli.workspace.discovery import find_pack

if TYPE_CHECKING:
    from chronos_cli.scenario.playback import Playback

__all__ = ["ChronosError", "load", "simulate", "validate"]


def load(path: str | os.PathLike[str] = ".", *, with_scripts: bool = True) -> Pack:
    """Read the pack at, around or below `path`. Raises `ChronosError` unless there is exactly one."""
    return PackLoader(find_pack(Path(path)), with_scripts=with_scripts).load()


def validate(pack: Pack) -> list[Diagnostic]:
    """Every mistake in the pack, in order of file, line, column and rule."""
    with collector_paused():
        return check_pack(pack)


def simulate(script: str | os.PathLike[str], *, force: bool = False) -> "Playback":
    """Iterate the result for each tick's `(frame, verdicts)`; its `ok` then says whether the script passed.

    Raises `ChronosError` if the script cannot be played, or if its pack has errors and `force` is not given.
    """
    from chronos_cli.scenario.staging import Staging

    return Staging(force).from_file(Path(script))
