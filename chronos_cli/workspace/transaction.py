"""Changes several files: all of them, or none.

The old bytes go into a journal first, and deleting the journal is the moment at which the change is made. While a
journal is there and nobody holds the lock, a process was stopped half-way, and `recover` undoes what it did.
"""

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import Message, msg
from chronos_cli.base.system_names import for_system
from chronos_cli.workspace import journal
from chronos_cli.workspace.files import cause_of, shown
from chronos_cli.workspace.journal import Entry
from chronos_cli.workspace.layout import JOURNAL_FILE

_LOCK_WAIT_SECONDS = 10


def write_changes(root: Path, changes: Iterable[FileChange]) -> None:
    """`root` is the pack's folder, which holds the journal. The files may lie anywhere."""
    entries = list(map(_entry, changes))
    if not entries:
        return
    root = Path(os.path.realpath(root))
    with _locked(root):
        _recover(root)
        for entry in entries:
            with _writing(entry.path):
                _check(entry)
        writes = _one_for_each_file(entries)
        with _writing(root / JOURNAL_FILE):
            journal.save(root, entries)
        begun: list[Entry] = []
        try:
            _apply(writes, entries, begun)
            with _writing(root / JOURNAL_FILE):
                journal.discard(root)
        except BaseException:
            if os.path.lexists(root / JOURNAL_FILE):
                _undo(root, begun, keep_copies=False)
            raise


def recover(root: Path) -> None:
    """Undoes a change that was stopped half-way, and logs a warning. It waits for one that is still being made."""
    root = Path(os.path.realpath(root))
    with _locked(root):
        _recover(root)


def _entry(change: FileChange) -> Entry:
    path, new_path = (_located(name) for name in (change.file, change.new_file or change.file))
    missing = sum(not os.path.lexists(folder) for folder in new_path.parents)
    return Entry(path, new_path, change.before, change.after, missing)


def _located(file: str) -> Path:
    """Linked folders are followed. A linked file is not, since it is the link that a rename must move."""
    path = Path(os.path.abspath(for_system(file)))  # noqa: PTH100
    return Path(os.path.realpath(path.parent), path.name)


def _check(entry: Entry) -> None:
    path = entry.path
    _check_unchanged(entry)
    # The mode too, since an administrator may write to anything.
    if entry.before is not None and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        advice = msg('clear "Read-only" in its properties, or run "chmod u+w" on it')
        raise _refusal(msg('"{path}" is read-only, so nothing was changed', path=shown(path)), advice)
    if entry.moves:
        _check_free(entry)
        if path.is_symlink() and entry.new_path.parent != path.parent and not path.readlink().is_absolute():
            message = msg('"{path}" is a link that would break in another folder', path=shown(path))
            raise _refusal(message, msg("choose a name in the same folder"))


def _check_unchanged(entry: Entry) -> None:
    if (entry.path.read_bytes() if os.path.lexists(entry.path) else None) != entry.before:
        message = msg('"{path}" has changed since it was read, so nothing was changed', path=shown(entry.path))
        raise _refusal(message, msg("run the command again"))


def _check_free(entry: Entry) -> None:
    new_path = entry.new_path
    same_but_for_case = _differs_only_in_case(entry) and not journal.is_listed(new_path)
    if os.path.lexists(new_path) and not same_but_for_case:
        raise _refusal(msg('"{path}" is already there, so nothing was changed', path=shown(new_path)))


def _check_moved(entry: Entry) -> None:
    """Some systems report success, and do nothing, when only the capitals of a name change."""
    if _differs_only_in_case(entry) and not journal.is_listed(entry.new_path):
        message = msg('this disk cannot change only the capitals of "{path}"', path=shown(entry.path))
        raise _refusal(message, msg("nothing was changed; rename it to some other name first"))


def _differs_only_in_case(entry: Entry) -> bool:
    return str(entry.new_path).casefold() == str(entry.path).casefold()


def _one_for_each_file(entries: list[Entry]) -> list[Entry]:
    """Links can give one file several paths."""
    files: dict[object, Entry] = {}
    for entry in entries:
        status = None if entry.before is None else entry.path.stat()
        first = files.setdefault((status.st_dev, status.st_ino) if status and status.st_ino else entry.path, entry)
        if first.after != entry.after:
            paths = [shown(first.path), shown(entry.path)]
            raise _refusal(msg("these are links to one file, but need different changes: {paths}", paths=paths))
    return [entry for entry in files.values() if entry.after != entry.before]


def _apply(writes: list[Entry], entries: list[Entry], begun: list[Entry]) -> None:
    for entry in writes:
        with _writing(entry.path):
            _check_unchanged(entry)
            begun.append(entry._replace(new_path=entry.path) if entry.moves else entry)
            entry.path.parent.mkdir(parents=True, exist_ok=True)
            journal.write_in_place(entry.path, entry.after, "xb" if entry.before is None else "r+b")
    for entry in entries:
        if entry.moves:
            with _writing(entry.new_path):
                _check_free(entry)
                begun.append(entry)
                entry.new_path.parent.mkdir(parents=True, exist_ok=True)
                entry.path.rename(entry.new_path)
                _check_moved(entry)
    for folder in {path.parent for entry in entries for path in entry[:2]}:
        journal.sync_folder(folder)


def _recover(root: Path) -> None:
    if not os.path.lexists(root / JOURNAL_FILE):
        return
    try:
        entries = journal.load(root)
    except (OSError, ValueError, TypeError, RecursionError):
        message = msg('"{path}" records an unfinished change, but cannot be read', path=shown(root / JOURNAL_FILE))
        raise _refusal(message, msg('delete it, then run "chronos validate" to check the pack')) from None
    if copies := _undo(root, entries, keep_copies=True):
        message = msg("an earlier command was stopped half-way; it was undone, except in files that were edited since")
        raise _refusal(message, msg("compare them with their old text: {paths}", paths=list(map(shown, copies))))
    logging.getLogger("chronos").warning(msg("an earlier command was stopped half-way, so its changes were undone"))


def _undo(root: Path, entries: list[Entry], *, keep_copies: bool) -> list[Path]:
    try:
        copies = journal.undo(entries, keep_copies=keep_copies)
        journal.discard(root)
    except OSError as error:
        message = msg("a change was stopped half-way, and cannot be undone yet: {cause}", cause=cause_of(error))
        advice = msg('keep "{path}"; the next chronos command will try again', path=shown(root / JOURNAL_FILE))
        raise _refusal(message, advice) from None
    return copies


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however it ends."""
    path = root / ".chronos-lock"
    lock = FileLock(path, timeout=_LOCK_WAIT_SECONDS)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise _refusal(msg("another chronos command is changing this pack"), msg("run the command again")) from None
    try:
        yield
    finally:
        # Before the release, so that it cannot be the next holder's. Windows refuses while anyone has it open.
        with suppress(OSError):
            path.unlink()
        lock.release()
        if sys.platform == "win32":
            with suppress(OSError):
                path.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = msg('cannot write "{path}": {cause}', path=shown(path), cause=cause_of(error))
        raise _refusal(message, msg("nothing was changed; fix that, and run the command again")) from None


def _refusal(message: Message, advice: Message | None = None) -> ChronosError:
    return ChronosError(message, None, advice)
