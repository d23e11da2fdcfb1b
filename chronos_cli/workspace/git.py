"""Reads a pack as it was at a git revision. Only the paths of `layout` are read, so `license.yml` never is."""

import io
import os
import subprocess
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system
from chronos_cli.workspace.files import read_pack, shown
from chronos_cli.workspace.layout import kind_of
from chronos_cli.workspace.snapshot import PackFiles, SourceFile

# A hook runs with these set for its own folder, which need not be the pack's.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_LINK, _SUBMODULE = b"120000", b"160000"


def read_revision(root: Path, revision: str, limit: int) -> PackFiles:
    """Git holds nothing of what a link or a submodule leads to, so those files are taken as they are now."""
    _check_repository(root)
    tree = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    if tree.returncode:
        if revision == "HEAD":
            raise ChronosError(msg("the git repository has no commit yet"))
        raise ChronosError(msg('"{revision}" is neither a folder nor a git revision', revision=revision))
    files: dict[str, SourceFile] = {}
    blobs: dict[str, bytes] = {}
    links = []
    for entry in _output(root, "ls-tree", "-r", "-l", "-z", tree.stdout.decode().strip()).split(b"\0")[:-1]:
        details, _, name = entry.partition(b"\t")
        mode, _, blob, size = details.split()
        path = name.decode("utf-8", "surrogateescape")
        if mode in (_LINK, _SUBMODULE):
            links.append(f"{path}/")
        elif not kind_of(path) or "/." in path:
            continue
        elif int(size) > limit:
            files[path] = SourceFile(shown(root / for_system(path)), b"", msg("it is too large"))
        else:
            blobs[path] = blob
    contents = io.BytesIO(_output(root, "cat-file", "--batch", feed=b"".join(blob + b"\n" for blob in blobs.values())))
    for path in blobs:
        length = int(contents.readline().split()[2])
        files[path] = SourceFile(shown(root / for_system(path)), contents.read(length + 1)[:-1])
    if links:
        files |= {
            path: file for path, file in read_pack(root, limit).files.items() if f"{path}/".startswith(tuple(links))
        }
    return PackFiles(root, dict(sorted(files.items())), {})


def _check_repository(root: Path) -> None:
    done = _git(root, "rev-parse", "--git-dir")
    if b"safe.directory" in done.stderr:
        raise ChronosError(
            msg("git will not read this repository, because it belongs to another user"),
            mend=msg('run "git status" there to see how to allow it'),
        )
    if done.returncode:
        raise ChronosError(msg('"{path}" is not in a git repository', path=shown(root)))


def _output(root: Path, *arguments: str, feed: bytes = b"") -> bytes:
    done = _git(root, *arguments, feed=feed)
    if done.returncode:
        raise ChronosError(msg("git failed, and says: {cause}", cause=done.stderr.decode(errors="replace").strip()))
    return done.stdout


def _git(root: Path, *arguments: str, feed: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        return subprocess.run(
            ["git", "-C", str(root), *map(for_system, arguments)], input=feed, capture_output=True, env=environment
        )
    except OSError:
        raise ChronosError(msg("git is not installed, or cannot be started")) from None
