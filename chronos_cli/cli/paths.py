"""Paths on the command line. Windows' shells leave `*` and `?` to the program."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import from_system

_NOT_ON_WINDOWS = '<>:"|?*'


def matches(pattern: Path) -> list[Path]:
    """A path that is no pattern gives itself."""
    if not _holds(pattern, "*?") or os.path.lexists(pattern):
        # With a `:` it may be a step that lost its quotes, and `simulate` has better advice for that.
        return [pattern if _holds(pattern, ":") else checked(pattern)]
    import glob

    found = sorted(glob.glob(str(pattern).replace("[", "[[]")))  # noqa: PTH207 - it may be absolute.
    if not found and sys.platform == "win32":  # Elsewhere it may be the name of something that is yet to be made.
        raise ChronosError(msg('no file or folder matches "{pattern}"', pattern=_typed(pattern)))
    return list(map(Path, found)) or [pattern]


def all_matches(patterns: Iterable[str]) -> list[Path]:
    return [path for pattern in patterns for path in matches(Path(pattern))]


def only_match(pattern: Path) -> Path:
    first, *others = found = matches(pattern)
    if others:
        message = msg('"{pattern}" matches several: {paths}', pattern=_typed(pattern), paths=list(map(_typed, found)))
        raise ChronosError(message, mend=msg("name one of them"))
    return checked(first)


def checked(path: Path) -> Path:
    """Windows would refuse such a name late, or with a `:` write to a hidden part of another file."""
    if sys.platform == "win32" and _holds(path, _NOT_ON_WINDOWS):
        cause = msg("on Windows, a name cannot have any of {characters}", characters=" ".join(_NOT_ON_WINDOWS))
        raise ChronosError(msg('"{path}" is not a path', path=_typed(path)), mend=cause)
    return path


def _holds(path: Path, characters: str) -> bool:
    return not set(characters).isdisjoint(str(path).removeprefix(path.drive))


def _typed(path: Path) -> str:
    return from_system(path.as_posix())
