"""Stops a change of several files at a chosen step."""

import os
import sys
from itertools import count
from multiprocessing import get_context
from pathlib import Path

from chronos_cli.workspace import journal

_KILLED = 9


def stop_at(step, stop, set_attribute):
    """Before each write, rename and commit, and half-way through each write."""
    steps, write = count(), journal.write_in_place

    def guarded(action):
        return lambda *args: stop() if next(steps) == step else action(*args)

    def in_halves(path, data, mode="r+b"):
        with path.open(mode) as stream:
            stream.write(data[: len(data) // 2])
        guarded(write)(path, data)

    set_attribute(journal, "write_in_place", guarded(in_halves))
    for owner, name in ((Path, "rename"), (Path, "replace"), (journal, "discard")):
        set_attribute(owner, name, guarded(getattr(owner, name)))


def killed_at(step, work):
    """Whether `work`, in another process, got as far as that step. There the process ends with no clean-up."""
    process = get_context("fork" if sys.platform == "linux" else "spawn").Process(target=_child, args=[step, work])
    process.start()
    process.join()
    assert process.exitcode in (0, _KILLED)
    return process.exitcode != 0


def _child(step, work):
    stop_at(step, lambda: os._exit(_KILLED), setattr)
    work()
