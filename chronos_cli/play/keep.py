"""A round as a simulate script that checks what happened."""

import os
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import Message, msg
from chronos_cli.game.events.server import Entered, Hit, Struck
from chronos_cli.pack.records.steps.general import Reload
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.play.round import KEPT_MINUTES, Round, digest_after, outline_after
from chronos_cli.scenario.recording import without_bots
from chronos_cli.scenario.script_data import yaml_of
from chronos_cli.scenario.staging import Staging, UnsoundError
from chronos_cli.sim.frame import Frame
from chronos_cli.workspace.files import shown


class NeedsRestartError(ChronosError):
    """Nothing of this round can be kept, but a new one could be."""

    def __init__(self, message: Message) -> None:
        super().__init__(message, mend=msg("press Restart, play it again, and keep that"))


def kept_test(played: Round, root: Path) -> tuple[FileChange, bool]:
    """A new file in scripts/, and whether it has the whole round.

    It is first played on the saved files. If they give another fight, it has what was played since the pack changed.
    """
    log, footing, path = played.log, played.footing, _free_name(root)
    if log is None:
        raise NeedsRestartError(
            msg("this round is longer than {minutes} minutes, so it cannot be kept", minutes=KEPT_MINUTES)
        )
    if test := _tested(path, played.settings, log, played.frame.ms, digest_after, played.digest):
        return test, True
    if footing:
        since = [timed._replace(at=timed.at - footing.ms) for timed in log[footing.logged :]]
        steps = [TimedStep(0, step) for step in footing.steps]
        steps += [timed for timed in since if timed.at or not isinstance(timed.step, Reload)]
        if test := _tested(path, footing.settings, steps, played.frame.ms - footing.ms, outline_after, played.outline):
            return test, False
    raise NeedsRestartError(msg("the pack has changed since this round began, so a test would not play the same"))


def _tested(
    path: Path,
    settings: Mapping[str, Any],
    steps: list[TimedStep],
    until: int,
    summed: Callable[[int, Frame], int],
    wanted_sum: int,
) -> FileChange | None:
    """None if, read from its own text and place, the script does not play frames of that sum."""
    timeline = [timed.to_data() for timed in steps]
    script, staging = {**without_bots(settings), "until": until, "timeline": timeline}, Staging()
    try:
        playback = staging.from_file(path, yaml_of(script).encode())
    except UnsoundError:
        return None
    total = 0
    for frame, _ in playback:
        total = summed(total, frame)
        if wanted := _expected(frame, frame.ms == until):
            timeline.append({"at": frame.ms, "expect": wanted})
    if total != wanted_sum:
        return None
    if not playback.ok:
        raise ChronosError(msg("a script failed in this round, so the test would fail too"))
    timeline.sort(key=lambda entry: entry["at"])
    data = yaml_of(script).encode()
    # The expectations must be readable too.
    staging.from_file(path, data)
    return FileChange(shown(path), None, data)


def _expected(frame: Frame, is_last: bool) -> dict[str, Any]:
    """Each move that begins and each blow, and where it all ends."""
    blows = [event for event in frame.all_events if isinstance(event, Hit | Struck)]
    if not (is_last or blows or any(isinstance(event, Entered) for event in frame.events)):
        return {}
    plain: Mapping[str, Any] = frame.to_json()
    keys = ["health", *(["position"] if is_last else [])] if is_last or blows else []
    wanted = {"state": frame.state, **dict(_parts(plain, keys))}
    if keys and plain.get("targets"):
        wanted["targets"] = {name: dict(_parts(target, keys)) for name, target in plain["targets"].items()}
    return wanted


def _parts(plain: Mapping[str, Any], keys: list[str]) -> Iterator[tuple[str, Any]]:
    return ((key, plain[key]) for key in keys if key in plain)


def _free_name(root: Path) -> Path:
    return next(path for number in count(1) if not os.path.lexists(path := root / "scripts" / f"play-{number}.yml"))
