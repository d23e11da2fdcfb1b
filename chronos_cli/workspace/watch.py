"""Waits for the files of a pack to be saved."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR

import watchfiles

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.workspace.files import cause_of
from chronos_cli.workspace.layout import ENDINGS, FOLDERS, MYTHIC_FOLDERS

# An editor's save is several steps, such as a write and two renames. It is over once all is still for this long.
_STILL_MS = 150


def saves(folders: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """Yields once as soon as it is watching, so that no save is missed, and then once for each save.

    `folders` is asked again after each save. A folder that is not there is watched from when it appears.
    """
    wanted, due = list(folders()), True
    try:
        while True:
            watched = _present(wanted)
            batches = _batches(list(watched))
            next(batches)
            # Even reading a file whose name is not UTF-8 ends the watcher, with a RuntimeError.
            # Just after a run, that was the run.
            with suppress(RuntimeError):
                if due:
                    yield
                due = False
                for changes in batches:
                    due = not changes
                    if changes:
                        wanted = list(folders())
                    if _present(wanted) != watched:
                        due = True
                        break
                    if changes:
                        yield
    except OSError as error:
        raise ChronosError(msg("cannot watch for changes: {cause}", cause=cause_of(error))) from None
    except (RuntimeError, UnicodeEncodeError):
        raise ChronosError(
            msg("the system will not report changes in these folders"),
            mend=msg("rename any folder whose name is not UTF-8, or close other programs that watch files"),
        ) from None


def _present(folders: list[Path]) -> dict[Path, int]:
    """Each with its inode, which tells a folder from another that has taken its place."""
    present = {}
    for folder in folders:
        with suppress(OSError, ValueError):
            if S_ISDIR((status := folder.stat()).st_mode):
                present[folder] = status.st_ino
    return present


def _batches(folders: list[Path]) -> Iterator[set[tuple[watchfiles.Change, str]]]:
    return watchfiles.watch(
        *folders,
        watch_filter=lambda change, path: matters(change, Path(path)),
        step=_STILL_MS,
        rust_timeout=_STILL_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )


def matters(change: watchfiles.Change, path: Path) -> bool:
    """Editors' swap files and backups do not, and nor do the reports that a run writes."""
    if path.name.startswith(".") or ".git" in path.parts:
        return False
    in_mythic = any(part.lower() in MYTHIC_FOLDERS for part in path.parts)
    if path.name.lower().endswith((*ENDINGS, ".txt") if in_mythic else ENDINGS):
        return True
    # Windows calls a folder modified whenever a file is written into it, a report too.
    if change is watchfiles.Change.modified:
        return False
    if path.name in FOLDERS:
        return True
    # A folder that is moved gives no event for the files in it.
    is_folder = os.path.isdir(path) or (not os.path.lexists(path) and path.name.isidentifier())  # noqa: PTH112
    return is_folder and (
        in_mythic or path.parent.name.lower() == "packs" or any(part in FOLDERS for part in path.parts)
    )
