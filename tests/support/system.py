"""Skips a test where the system lacks what it needs."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
needs_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows behaves so")
needs_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process alone")


def symlink(path, target):
    """Windows lets few users make one. Wine says that it has, and makes none."""
    try:
        Path(path).symlink_to(target)
        Path(path).readlink()
    except OSError:
        pytest.skip("symbolic links cannot be made here")


def can_change_capitals():
    """Wine ignores a rename that changes nothing else."""
    with TemporaryDirectory() as folder:
        Path(folder, "a").touch()
        Path(folder, "a").rename(Path(folder, "A"))
        return [path.name for path in Path(folder).iterdir()] == ["A"]
