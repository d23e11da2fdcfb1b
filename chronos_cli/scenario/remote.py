"""A session that is driven from outside, with plain data: it checks each step as a script's would be checked."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chronos_cli.base.clock import TICK_MS, first_tick_at
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import from_system
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.steps.controller import Override, SetController, SetProfession
from chronos_cli.pack.records.steps.general import Expect, Reload
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.scenario.script_data import script_of
from chronos_cli.scenario.sessions import start_session
from chronos_cli.scenario.staging import Staging, UnsoundError
from chronos_cli.sim.session import Session

# Which names a step may use depends on the steps of these kinds before it.
_CHANGES_NAMES = (SetController, SetProfession, Override, Reload)


class Remote:
    """It never changes once made, so the copies of a session share one."""

    def __init__(self, script: Path | Mapping[str, Any], pack: Pack | Path | None, force: bool) -> None:
        self._staging = Staging(force)
        with _first_error_in_full():
            if isinstance(script, Mapping):
                playback, self._folder = self._staging.from_data(script, pack), Path.cwd()
            elif pack is None:
                playback, self._folder = self._staging.from_file(script), script.absolute().parent
            else:
                raise ChronosError(msg("a script file finds its own pack, so do not give a pack as well"))
        self.pack, self._settings = playback.pack, playback.scenario._replace(steps=())
        # Bots are slow to make, and without a timeline the playback's session is the one that is wanted.
        self._fresh = start_session(self.pack, self._settings) if playback.scenario.steps else playback.session

    def start(self) -> Session:
        return self._fresh.copy()

    def send(self, session: Session, entry: Mapping[str, Any]) -> None:
        """All of the entry's steps, or else none."""
        world, sent = session.world, session.scenario.steps
        with _first_error_in_full():
            timeline = [{"at": world.now, **entry} if isinstance(entry, Mapping) else entry]
            # The schema wants to know what is played. The check below goes by the real settings.
            steps = self._staging.read_data({"controller": "", "timeline": timeline}, "<step>").steps
            for timed in steps:
                _refuse_unsendable(timed, world.tick)
            if not any(isinstance(timed.step, _CHANGES_NAMES) for timed in steps):
                sent = tuple(timed for timed in sent if isinstance(timed.step, _CHANGES_NAMES))
            _, reloads = self._staging.check(self._settings._replace(steps=(*sent, *steps)), self.pack, self._folder)
        world.reloads = reloads
        for timed in steps:
            session.send(timed)

    def script(self, session: Session) -> dict[str, Any]:
        """Its paths are absolute, so it plays wherever it is saved."""
        script = {"pack": _path_of(self.pack), **script_of(session.scenario)}
        for entry in script["timeline"]:
            if isinstance(path := entry.get(Reload.key), str):
                entry[Reload.key] = _path_of(session.world.reloads[path])
        return script


def _refuse_unsendable(timed: TimedStep, tick: int) -> None:
    if isinstance(timed.step, Expect):
        raise ChronosError(msg('a session takes no "expect": read the frame instead'), timed.step.span)
    if first_tick_at(timed.at) < tick:
        message = msg("{at} ms has passed: the next tick is at {now} ms", at=timed.at, now=tick * TICK_MS)
        raise ChronosError(message, timed.step.span, msg('leave out "at" to send it now'))


def _path_of(pack: Pack) -> str:
    return from_system(Path(os.path.realpath(pack.root)).as_posix())


@contextmanager
def _first_error_in_full() -> Iterator[None]:
    """A program prints the exception and not a list of diagnostics, so it has to say what is wrong."""
    try:
        yield
    except UnsoundError as error:
        first = error.diagnostics[0]
        raise ChronosError(first.message, first.span, first.mend) from None
