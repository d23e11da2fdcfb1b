"""Changes as a unified diff that `git apply` takes."""

import re
from collections.abc import Iterable, Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO
from posixpath import normpath

from chronos_cli.base.edit import FileChange

_NEEDS_QUOTES = re.compile(r'["\\\x00-\x1f\x7f]')


def render_diff(changes: Iterable[FileChange], git_prefix: str = "") -> bytes:
    """Bytes, since a file's line ends and encoding must come through.

    `git_prefix` is the working directory, from the top of its repository. Git reads the paths of a renamed file
    from there, and all others from where it is run.
    """
    # A header without hunks would claim the plain diff after it, so renamed files come last.
    ordered = sorted(changes, key=lambda change: change.new_file is not None)
    return b"".join(line for change in ordered for line in _lines(change, git_prefix))


def _lines(change: FileChange, git_prefix: str) -> Iterator[bytes]:
    old = new = change.file
    if change.new_file:
        old, new = normpath(git_prefix + old), normpath(git_prefix + change.new_file)
        yield b"diff --git %s %s\n" % (_path(f"a/{old}"), _path(f"b/{new}"))
        yield b"rename from %s\nrename to %s\n" % (_path(old), _path(new))
    names = [b"/dev/null" if change.before is None else _path(f"a/{old}"), _path(f"b/{new}")]
    old_name, new_name = (name + b"\t" * (b" " in name) for name in names)
    before, after = (BytesIO(data or b"").readlines() for data in (change.before, change.after))
    for line in diff_bytes(unified_diff, before, after, old_name, new_name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _path(path: str) -> bytes:
    if _NEEDS_QUOTES.search(path):
        path = '"' + _NEEDS_QUOTES.sub(lambda found: f"\\{ord(found[0]):03o}", path) + '"'
    return path.encode("utf-8", "surrogateescape")
