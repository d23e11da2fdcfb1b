"""The public interface, for the commands and for other programs. Any other module may change without notice."""

import os
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chronos_cli.base.diagnostic import ChronosError, Diagnostic
from chronos_cli.base.message import Message
from chronos_cli.loader import PackLoader, collector_paused
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.check import check_pack
from chronos_cli.workspace.discovery import find_pack

if TYPE_CHECKING:
    from chronos_cli.scenario.playback import Playback
    from chronos_cli.sim.frame import Frame

__all__ = ["ChronosError", "Session", "load", "simulate", "validate"]


def load(path: str | os.PathLike[str] = ".", *, with_scripts: bool = True) -> Pack:
    """Read the pack at, around or below `path`. Raises `ChronosError` unless there is exactly one."""
    return PackLoader(find_pack(Path(path)), with_scripts=with_scripts).load()


def validate(pack: Pack) -> list[Diagnostic]:
    """Every mistake in the pack, in order of file, line, column and rule."""
    with collector_paused():
        return check_pack(pack)


def simulate(script: str | os.PathLike[str], *, force: bool = False) -> "Playback":
    """Iterate the result for each tick's `(frame, verdicts)`; its `ok` then says whether the script passed.

    Raises `ChronosError` if the script cannot be played, or if its pack has errors and `force` is not given.
    """
    from chronos_cli.scenario.staging import Staging

    return Staging(force).from_file(Path(script))


class Session:
    """A simulation that is stepped by hand.

    `script` is a script file, or a mapping of the same keys. A mapping needs `pack`, here or as a key. Only the
    settings are used: the timeline and `until` are not. Raises `ChronosError` as `simulate` does.
    """

    def __init__(
        self,
        script: str | os.PathLike[str] | Mapping[str, Any],
        pack: Pack | str | os.PathLike[str] | None = None,
        *,
        force: bool = False,
    ) -> None:
        from chronos_cli.scenario.remote import Remote

        self._remote = Remote(
            script if isinstance(script, Mapping) else Path(script),
            pack if pack is None or isinstance(pack, Pack) else Path(pack),
            force,
        )
        self._session = self._remote.start()

    @property
    def frame(self) -> "Frame | None":
        """That of the last tick. None before the first."""
        return self._session.frame

    @property
    def notices(self) -> list[Message]:
        """What the simulator has had to guess or to skip so far."""
        return list(self._session.world.notices.values())

    def send(self, step: Mapping[str, Any]) -> None:
        """A step as in a script, such as `{"click": "LEFT"}`. Without `at`, it happens on the next tick.

        Raises `ChronosError`, and changes nothing, if the step is wrong, is an `expect`, or lies in the past.
        """
        self._remote.send(self._session, step)

    def advance(self) -> "Frame":
        """Plays one tick."""
        return self._session.advance()

    def copy(self) -> "Session":
        """An independent twin, which goes on from here."""
        twin = copy(self)
        twin._session = self._session.copy()
        return twin

    def script(self) -> dict[str, Any]:
        """The settings and all that was sent. Saved as YAML, it plays the same frames."""
        return self._remote.script(self._session)
