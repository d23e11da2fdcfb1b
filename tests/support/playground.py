"""Matches of `chronos play`, and a real server for one, whose clock a test steps."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

from chronos_cli.play.lineup import DUMMY
from chronos_cli.play.match import Match
from chronos_cli.play.workbench import Workbench
from chronos_cli.web.server import Server, listen

SWORD = """
--- keybinding.yml
keys: {dodge: Q}
--- client/body.yml
main:
  initial_state: idle
  states: {idle: {animation: idle}, cut: {animation: cut}}
--- controllers/sword.yml
setting: {client_controller_id: body}
state:
  first:
    controller: main
    state_name: cut
    duration: 600  # Long enough to see.
    windows:
      derive: {start: 240, end: 400}
    execute:
      blow:
        at: 100
        expression: "for (enemy in self.getLivingEntitiesInCone(3, 90)) { self.attack(enemy) }"
  second: {controller: main, state_name: cut, duration: 300}
  heavy: {controller: main, state_name: cut, duration: 300}
  roll: {controller: main, state_name: cut, duration: 200, cooldown: {enable: true, time: 1000, group: legs}}
combo:
  first:
    input: {type: MOUSE_CLICK, value: LEFT}
    derive:
      second: {input: {type: MOUSE_CLICK, value: LEFT}}
  heavy: {input: {type: MOUSE_HOLD, value: RIGHT}}
  roll: {input: {type: KEY_PRESS, value: dodge}}
"""


def match_in(folder, player=None):
    """Against the dummy, with the player at the page."""
    match = Match(Workbench(folder), player)
    stage, lineup = match.stage, match.lineup
    match.choose(stage.number, stage.players.index(lineup.player), stage.opponents.index(DUMMY), lineup.bot, 0)
    match.set_away(False)
    return match


def tap(match, code):
    match.key(code, True)
    match.key(code, False)


def ticks(match, count=1):
    """The frame that the page then gets."""
    for _ in range(count):
        match.tick()
    return list(match.news())[-1]


def stage_of(match):
    return match.stage.to_json(match.lineup, None)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class SteppedClock:
    def __init__(self):
        self.beats = asyncio.Queue()
        self._beating = False

    async def wait(self, _seconds):
        if self._beating:
            self.beats.task_done()
        await self.beats.get()
        self._beating = True

    async def step(self, count):
        for _ in range(count):
            self.beats.put_nowait(None)
            await self.beats.join()


class Served:
    def __init__(self, match, listener):
        self.match, self.clock, self.port = match, SteppedClock(), listener.getsockname()[1]
        self.server = Server(match, listener, lambda pack: [pack.root], self.clock)
        self.address = self.server.guard.address
        self._loop = self._task = None
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()))
        self._thread.start()
        until(lambda: self._loop)

    def step(self, count=1):
        asyncio.run_coroutine_threadsafe(self.clock.step(count), self._loop).result(30)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()

    async def _run(self):
        self._task = asyncio.current_task()
        with suppress(asyncio.CancelledError):
            await self.server.run(lambda _: setattr(self, "_loop", asyncio.get_running_loop()))


@contextmanager
def serving(match):
    with listen(0) as listener:
        served = Served(match, listener)
        try:
            yield served
        finally:
            served.stop()


def step(tab, served, count=1):
    """The server hears all that the page has sent, the clock beats, and the page shows the result."""
    served.match.speed = 0.1
    tab.evaluate("page.link.send('speed', {speed: 1})")
    until(lambda: served.match.speed == 1)
    served.step(count)
    until(lambda: tab.evaluate("page.frame.tick") == served.match.round.frame.tick)
