"""The server's one thread does its background work whenever the editor has nothing to say."""

import os
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

_CHUNK_BYTES = 1 << 16


class Inbox:
    """The stream that pygls reads. `work` does one short step, and says whether there was any to do."""

    def __init__(self, work: Callable[[], bool]) -> None:
        self._work = work
        self._arrivals: SimpleQueue[bytes | Callable[[], object]] = SimpleQueue()
        self._data = bytearray()
        self._ended = False

    def listen(self, descriptor: int) -> None:
        def pump() -> None:
            try:
                while chunk := os.read(descriptor, _CHUNK_BYTES):
                    self._arrivals.put(chunk)
            finally:
                self._arrivals.put(b"")

        Thread(target=pump, daemon=True).start()

    def post(self, task: Callable[[], object]) -> None:
        """From any thread. The task runs on the server's."""
        self._arrivals.put(task)

    def work_while_quiet(self) -> None:
        while not self._data and self._arrivals.empty() and self._work():
            pass

    def readline(self) -> bytes:
        while b"\n" not in self._data and not self._ended:
            self._wait()
        return self.read(self._data.find(b"\n") + 1)

    def read(self, n: int) -> bytes:
        while len(self._data) < n and not self._ended:
            self._wait()
        taken = bytes(self._data[:n])
        del self._data[:n]
        return taken

    def _wait(self) -> None:
        self.work_while_quiet()
        arrival = self._arrivals.get()
        if isinstance(arrival, bytes):
            self._data += arrival
            self._ended = not arrival
        else:
            arrival()
