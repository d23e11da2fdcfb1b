"""A round as a simulate script that checks what happened."""

import os
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import msg
from chronos_cli.game.events import Entered, Hit, Struck
from chronos_cli.pack.pack import Pack
from chronos_cli.play.round import KEPT_MINUTES, Round, digest_after
from chronos_cli.scenario.recording import without_bots
from chronos_cli.scenario.script_data import yaml_of
from chronos_cli.scenario.staging import Staging
from chronos_cli.sim.frame import Frame
from chronos_cli.workspace.files import shown


def kept_test(played: Round, saved: Pack) -> FileChange:
    """A new file in scripts/. It is first played on the saved pack, and refused if that gives another fight."""
    if played.log is None:
        message = msg("this round is longer than {minutes} minutes, so it cannot be kept", minutes=KEPT_MINUTES)
        raise ChronosError(message, mend=msg("press Restart, play it again, and keep that"))
    script = {**without_bots(played.settings), "until": played.frame.ms}
    timeline = [timed.to_data() for timed in played.log]
    playback = Staging().from_data({**script, "timeline": timeline}, saved)
    digest = 0
    for frame, _ in playback:
        digest = digest_after(digest, frame)
        if wanted := _expected(frame, frame.tick == played.frame.tick):
            timeline.append({"at": frame.ms, "expect": wanted})
    if digest != played.digest:
        message = msg("the pack has changed since this round began, so a test would not play the same")
        raise ChronosError(message, mend=msg("press Restart, play it again, and keep that"))
    if not playback.ok:
        raise ChronosError(msg("a script failed in this round, so the test would fail too"))
    script["timeline"] = sorted(timeline, key=lambda entry: entry["at"])
    return FileChange(shown(_free_name(saved.root)), None, yaml_of(script, compact=True).encode())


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
