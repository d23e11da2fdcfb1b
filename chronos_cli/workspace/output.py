"""Writes an output file whole, or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.workspace.discovery import pack_above
from chronos_cli.workspace.files import cause_of, shown
from chronos_cli.workspace.layout import ENDINGS, kind_of
from chronos_cli.workspace.reports import is_report

PICTURES = (".png", ".svg")
_NOT_TEXT = (*PICTURES, ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".pdf", ".xlsx", ".docx")


def check_outputs(outputs: Iterable[Path | None], scripts: Iterable[Path] = (), *, draws: bool = False) -> None:
    """Refuses a report's path where it could replace a file of some pack, one of `scripts`, or another report.

    Also a name that promises what the command cannot write. One that `draws` can write `PICTURES`.
    """
    taken = {os.path.normcase(os.path.realpath(script)) for script in scripts}
    for path in filter(None, outputs):
        real = os.path.normcase(os.path.realpath(path))
        if any(name.lower().endswith(ENDINGS) for name in (path.name, real)):
            message = msg('"{path}" is named like a file of a pack, so nothing is written to it', path=shown(path))
            raise ChronosError(message, mend=msg("give the output a name with another ending"))
        if real in taken and not _is_special(path):
            message = msg('"{path}" is given twice, so nothing is written to it', path=shown(path))
            raise ChronosError(message, mend=msg("give the output a different name"))
        if os.path.isfile(real) and not is_report(Path(real)) and (pack_above(path) or pack_above(Path(real))):  # noqa: PTH113
            message = msg('"{path}" is a file of a pack, and not a report of chronos, so it is kept', path=shown(path))
            raise ChronosError(message, mend=msg("give the output a different name"))
        if path.suffix.lower() in _NOT_TEXT and not (draws and path.suffix.lower() in PICTURES):
            message = msg('this command cannot write a "{ending}" file', ending=path.suffix)
            mend = msg("for a picture, end the name in .png or .svg") if draws else None
            raise ChronosError(message, mend=mend or msg("give the output a name with another ending"))
        taken.add(real)


def check_recording(path: Path, others: Iterable[Path | None]) -> None:
    """A recording is a script, so it may be named like one. It replaces no file but an earlier recording."""
    real = Path(os.path.realpath(path))
    home = pack_above(real)
    if any(other and os.path.normcase(os.path.realpath(other)) == os.path.normcase(real) for other in others):
        message = msg('"{path}" is given twice, so nothing is written to it', path=shown(path))
    elif home and kind_of(real.relative_to(os.path.realpath(home)).as_posix()) not in (None, "script"):
        message = msg('"{path}" is named like a file of a pack, so nothing is written to it', path=shown(path))
    elif os.path.isfile(real) and not is_report(real):  # noqa: PTH113 - it never raises.
        message = msg('"{path}" exists and is not a recording, so it is kept', path=shown(path))
    else:
        return
    raise ChronosError(message, mend=msg("give the output a different name"))


def write_whole(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Text is written as UTF-8. Missing folders are made. If anything fails, an older file stays as it was."""
    chunks = [content] if isinstance(content, str | bytes) else content
    try:
        if _is_special(path):
            _write(path, chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ChronosError(msg('cannot write "{path}": {cause}', path=shown(path), cause=cause_of(error))) from None


def _is_special(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, must not be replaced. Nor must a loop of links."""
    real = os.path.realpath(path)
    return (os.path.exists(path) and not os.path.isfile(path)) or os.path.islink(real)  # noqa: PTH110, PTH113, PTH114 - they never raise.


def _replace(path: Path, chunks: Iterable[str | bytes]) -> None:
    # Renaming would get round a file's being read-only.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with suppress(FileExistsError):  # A file stands where the folder should, which the write then reports.
        path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".chronos-{os.getpid()}.tmp")
    try:
        _write(draft, chunks)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(path: Path, chunks: Iterable[str | bytes]) -> None:
    with path.open("wb") as stream:
        for chunk in chunks:
            stream.write(chunk if isinstance(chunk, bytes) else chunk.encode("utf-8", "backslashreplace"))
