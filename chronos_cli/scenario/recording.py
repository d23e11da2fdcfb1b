"""A run written out as a plain script, in which the steps that bots sent are part of the timeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.pack.records.script_values import plain_data, plain_number
from chronos_cli.pack.records.steps.general import Reload
from chronos_cli.scenario.playback import Playback
from chronos_cli.scenario.script_data import yaml_of
from chronos_cli.scenario.script_folder import path_to_pack
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.workspace.reports import RECORDING_MARK


def recorded_script(written: Mapping[str, Any], playback: Playback, folder: Path) -> str:
    """`written` is the script as it was read. The session must have kept its `piloted` steps.

    Paths start from `folder`, where the result is to be saved.
    """
    script = {"pack": None, **without_bots(written)}
    timeline = script.pop("timeline", None) or []
    for entry in timeline:
        if isinstance(path := entry.get(Reload.key), str):
            entry[Reload.key] = path_to_pack(playback.session.world.reloads[path], folder)
    script["pack"], script["until"] = path_to_pack(playback.pack, folder), plain_number(playback.scenario.until)
    script["timeline"] = [*timeline, *(timed.to_data() for timed in playback.session.piloted or ())]
    text = f"{RECORDING_MARK}\n{yaml_of(script)}"
    _check_readable(text)
    return text


def _check_readable(text: str) -> None:
    for fault in read_yaml(text.encode(), "", keep_nulls=True, for_server=False).faults:
        if fault.rule == "limit-exceeded":
            message = msg(
                "the run was not recorded, because the script would be too large to read: {cause}",
                cause=fault.finding.message,
            )
            raise ChronosError(message, mend=msg('record a shorter run, with an earlier "until"'))


def without_bots(written: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a script, for a timeline that has the bots' steps."""
    script: dict[str, Any] = plain_data(written)
    for fighter in (script, *(script.get("targets") or ())):
        fighter.pop("bot", None)
        fighter.pop("reaction", None)
    return script
