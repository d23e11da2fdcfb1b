"""Notices changes on disk. Not every editor reports them, and none does outside its own folders."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread

import watchfiles

from chronos_cli.workspace.watch import matters

_LOG = logging.getLogger("chronos")
_TURN_MS = 100


class Watcher:
    """`changed` is called on another thread: once at the start, so that nothing is missed, and then on changes."""

    def __init__(self, folders: list[Path], changed: Callable[[], None]) -> None:
        self.folders = folders
        self._stop = Event()
        self._thread = Thread(target=self._watch, args=[changed], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self, changed: Callable[[], None]) -> None:
        batches = watchfiles.watch(
            *self.folders,
            watch_filter=lambda change, path: matters(change, Path(path)) or path.endswith(".json"),  # A baseline.
            stop_event=self._stop,
            rust_timeout=_TURN_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for number, changes in enumerate(batches):
                if changes or not number:
                    changed()
        except (OSError, RuntimeError, UnicodeEncodeError) as error:
            _LOG.warning("cannot watch %s: %s", self.folders[0], error)
