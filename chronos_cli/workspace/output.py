"""Writes an output file whole, or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.workspace.files import cause_of, shown


def write_whole(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Text is written as UTF-8. Missing folders are made. If anything fails, an older file stays as it was."""
    chunks = [content] if isinstance(content, str | bytes) else content
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, must not be replaced.
            _write(path, chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        raise ChronosError(msg('cannot write "{path}": {cause}', path=shown(path), cause=cause_of(error))) from None


def _replace(path: Path, chunks: Iterable[str | bytes]) -> None:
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
