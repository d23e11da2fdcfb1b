"""Plays fights on several cores. Workers are always spawned, as on Windows, and each loads the pack for itself."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from chronos_cli.analysis.balance.fights import Series, Tally
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.bots.plan import Plans
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.workspace.snapshot import PackFiles

# Small, so that Ctrl-C has little to wait for.
_BATCH = 4
# Fewer fights than this do not repay the start of a process.
_LEAST_FOR_A_WORKER = 12
_MOST_WORKERS_OF_WINDOWS = 61
_BATCHES_AHEAD = 3

# The position of a series, and the numbers of some of its fights.
Batch = tuple[int, range]


class _Work(NamedTuple):
    pack: Pack
    plans: Plans
    series: Sequence[Series]

    def play(self, batch: Batch) -> tuple[int, Tally]:
        index, numbers = batch
        return index, self.series[index].play(self.pack, self.plans, numbers)


_work_of_this_process: _Work


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pack_of(files: PackFiles) -> Pack:
    return PackLoader(files.root, with_scripts=False).load_files(files)


def play_all(
    pack: Pack, files: PackFiles, series: Sequence[Series], jobs: int, on_played: Callable[[int], object]
) -> list[Tally]:
    """A tally for each series. `files` are those of `pack`. `on_played` is told how many more fights are over."""
    plans = Plans()
    for each in series:
        each.learn(pack, plans)
    batches = (
        (index, range(first, min(first + _BATCH, each.fights)))
        for index, each in enumerate(series)
        for first in range(0, each.fights, _BATCH)
    )
    tallies = [Tally()] * len(series)

    def count(index: int, tally: Tally) -> None:
        tallies[index] = tallies[index].plus(tally)
        on_played(tally.wins + tally.losses + tally.draws)

    workers = min(jobs, sum(each.fights for each in series) // _LEAST_FOR_A_WORKER, _MOST_WORKERS_OF_WINDOWS)
    if workers < 2:
        for batch in batches:
            count(*_Work(pack, plans, series).play(batch))
        return tallies
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start, (files, plans, series))
    try:
        _keep_busy(pool, batches, workers * _BATCHES_AHEAD, count)
    except BrokenExecutor:
        message = msg("a process that plays duels was stopped from outside")
        raise ChronosError(message, mend=msg("try again; --jobs 1 uses less memory")) from None
    finally:
        with _interrupt_held_back():
            pool.shutdown(cancel_futures=True)
    return tallies


def _keep_busy(
    pool: ProcessPoolExecutor, batches: Iterator[Batch], ahead: int, count: Callable[[int, Tally], None]
) -> None:
    """Only `ahead` batches exist at a time, so memory does not grow with the number of fights."""
    running: set[Future[tuple[int, Tally]]] = set()
    while True:
        with _interrupt_held_back():
            running |= {pool.submit(_play, batch) for batch in islice(batches, ahead - len(running))}
        if not running:
            return
        # On Windows, Ctrl-C does not end a wait that has no time limit.
        done, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
        for future in done:
            count(*future.result())


@contextmanager
def _interrupt_held_back() -> Iterator[None]:
    """A process that is started meanwhile inherits this, so Ctrl-C cannot make it print a traceback as it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(files: PackFiles, plans: Plans, series: Sequence[Series]) -> None:
    global _work_of_this_process
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    _work_of_this_process = _Work(pack_of(files), plans, series)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(batch: Batch) -> tuple[int, Tally]:
    return _work_of_this_process.play(batch)
