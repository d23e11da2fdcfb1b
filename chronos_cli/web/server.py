"""Serves one page and one socket, and ticks the match while a tab is there to play it."""

import asyncio
import errno
import json
import logging
import os
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web

from chronos_cli.base.clock import TICK_SECONDS
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.pack.pack import Pack
from chronos_cli.play.match import Match
from chronos_cli.web.clock import Clock
from chronos_cli.web.guard import HOST, MOST_MESSAGE_BYTES, Allowance, Guard
from chronos_cli.web.messages import REPLACED, read_request
from chronos_cli.web.page import render_page
from chronos_cli.workspace.files import cause_of
from chronos_cli.workspace.watcher import Watcher

_HEARTBEAT_SECONDS = 10
_PARTING_SECONDS = 0.5
# A request that is not even HTTP would be logged with a traceback.
_SILENT = logging.Logger("chronos.web", logging.CRITICAL)


def listen(port: int) -> socket.socket:
    """On port 0, the system picks a free one."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = msg("port {port} is already in use", port=port)
        else:
            message = msg("cannot listen on port {port}: {cause}", port=port, cause=cause_of(error))
        raise ChronosError(message, mend=msg("choose another with --port, or leave it out")) from None


class Server:
    """One tab plays at a time: the newest. `folders` gives the folders to watch for a pack."""

    def __init__(
        self, match: Match, listener: socket.socket, folders: Callable[[Pack], Iterable[Path]], clock: Clock
    ) -> None:
        self.guard = Guard(listener.getsockname()[1])
        self._match, self._listener, self._folders, self._clock = match, listener, folders, clock
        self._html = render_page()
        self._tab: web.WebSocketResponse | None = None
        self._saved, self._changed = asyncio.Event(), asyncio.Event()

    async def run(self, ready: Callable[[str], None]) -> None:
        """Until it is cancelled, which is what `asyncio.run` makes of Ctrl-C on every system."""
        app = web.Application(middlewares=[self.guard.check], client_max_size=MOST_MESSAGE_BYTES)
        app.add_routes([web.get("/", self._page), web.get("/socket", self._socket)])
        runner = web.AppRunner(app, access_log=None, logger=_SILENT, shutdown_timeout=_PARTING_SECONDS)
        await runner.setup()
        work = [asyncio.create_task(job) for job in (self._tick(), self._watch())]
        try:
            await web.SockSite(runner, self._listener).start()
            ready(self.guard.address)
            await asyncio.gather(*work)
        finally:
            for task in work:
                task.cancel()
            await _close(self._tab, WSCloseCode.GOING_AWAY)
            await runner.cleanup()

    async def _page(self, _: web.Request) -> web.Response:
        return self.guard.page(self._html)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(max_msg_size=MOST_MESSAGE_BYTES, heartbeat=_HEARTBEAT_SECONDS, compress=False)
        await tab.prepare(request)
        earlier, self._tab = self._tab, tab
        self._match.welcome()
        self._changed.set()
        others = [asyncio.create_task(job) for job in (_close(earlier, REPLACED), self._show(tab))]
        try:
            await self._hear(tab)
        finally:
            others[1].cancel()
            if self._tab is tab:
                self._tab = None
                self._match.set_away(True)
        return tab

    async def _hear(self, tab: web.WebSocketResponse) -> None:
        allowance = Allowance(asyncio.get_running_loop().time)
        async for message in tab:
            if self._tab is not tab or message.type is WSMsgType.ERROR:
                return
            cost = 1
            with self._match.telling_errors():
                request, fields = read_request(message.data)
                cost = request.cost
                request.act(self._match, *fields)
            self._changed.set()
            if not allowance.spend(cost):
                await _close(tab, WSCloseCode.POLICY_VIOLATION)

    async def _show(self, tab: web.WebSocketResponse) -> None:
        """A tab that reads slowly gets the newest frame, and not a queue of old ones."""
        with suppress(ConnectionError):
            while await self._changed.wait() and self._tab is tab:
                self._changed.clear()
                with self._match.telling_errors():
                    for news in self._match.news():
                        await tab.send_str(json.dumps(news, separators=(",", ":")))

    async def _tick(self) -> None:
        while True:
            await self._clock.wait(TICK_SECONDS / self._match.speed)
            if self._tab is not None and self._match.is_running:
                with self._match.telling_errors():
                    self._match.tick()
                self._changed.set()

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()

        def saved() -> None:
            loop.call_soon_threadsafe(self._saved.set)

        while True:
            watcher = Watcher(self._watched(), saved)
            try:
                while watcher.folders == self._watched():
                    await self._saved.wait()
                    self._saved.clear()
                    with self._match.telling_errors():
                        self._match.reread()
                    self._changed.set()
            finally:
                watcher.stop()

    def _watched(self) -> list[Path]:
        return list(filter(os.path.isdir, self._folders(self._match.bench.saved)))


async def _close(tab: web.WebSocketResponse | None, code: int) -> None:
    if tab is not None:
        with suppress(TimeoutError):
            await asyncio.wait_for(tab.close(code=code), _PARTING_SECONDS)
