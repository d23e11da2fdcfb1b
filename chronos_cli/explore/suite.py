"""Saves the scripts that enter each state, with expectations, as a regression suite."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.explore.explorer import Exploration
from chronos_cli.game.events import Entered, Failed
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.scenario.script_data import script_of
from chronos_cli.sim.session import Session
from chronos_cli.workspace.files import shown
from chronos_cli.workspace.layout import FOLDERS
from chronos_cli.workspace.output import write_whole

# It is read back, so it is never translated. The checksum tells a file that somebody has edited since.
_STAMP = "# Written by chronos explore; once edited, this file is never overwritten. {checksum}\n"
_LONGEST_NAME = 30


def check_folder(pack: Pack, folder: Path) -> None:
    """The plugin would load a script in one of its own folders as a controller, a client or the like."""
    for name in FOLDERS:
        if name != "scripts" and _real(folder).is_relative_to(_real(pack.root / name)):
            message = msg(
                '"{path}" is inside the pack\'s folder "{name}", which is not for scripts',
                path=shown(folder),
                name=name,
            )
            raise ChronosError(message, None, msg("write them to a folder such as scripts/explored"))


def write_suite(pack: Pack, explorations: Iterable[Exploration], folder: Path) -> tuple[list[Path], list[str]]:
    """The files that were written, and the states that have none, because a script fails on the way to them."""
    written: dict[str, Path] = {}
    failing = []
    for exploration in explorations:
        for state, verdict in exploration.states.items():
            if verdict.scenario is None:
                continue
            if script := _with_expectations(pack, verdict.scenario):
                body = _yaml({"pack": _path_to(pack.root, folder), **script})
                path = _free_path(folder, f"{_safe(exploration.controller)}-{_safe(state)}", written)
                write_whole(path, _stamp(body) + body)
                written[path.name.casefold()] = path
            else:
                failing.append(state)
    return list(written.values()), failing


def _with_expectations(pack: Pack, scenario: Scenario) -> dict[str, Any] | None:
    """Each tick that enters a state is expected to do so again, and the last to leave the same client states."""
    script = script_of(scenario)
    for frame in Session(pack, scenario).frames():
        if any(isinstance(event, Failed) for event in frame.events):
            return None
        entered = [{"type": "enter", "state": event.state} for event in frame.events if isinstance(event, Entered)]
        if entered:
            wanted: dict[str, Any] = {"state": frame.state, "events": entered}
            if frame.tick == scenario.last_tick and frame.client.subs:
                wanted["client"] = {name: {"state": sub.state} for name, sub in frame.client.subs.items()}
            script["timeline"].append({"at": frame.ms, "expect": wanted})
    script["timeline"].sort(key=lambda entry: entry["at"])
    return script


def _yaml(script: dict[str, Any]) -> str:
    """One line for each key, and for each step."""

    def line(value: object) -> str:
        return yaml.safe_dump(
            [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9
        ).strip()[1:-1]

    head = "".join(f"{key}: {line(value)}\n" for key, value in script.items() if key != "timeline")
    steps = "".join(f"  - {line(entry)}\n" for entry in script["timeline"])
    return f"{head}timeline:\n{steps}"


def _real(path: Path) -> Path:
    """`Path.resolve` raises on a loop of links, which is for the write to report."""
    return Path(os.path.realpath(path))


def _path_to(root: Path, folder: Path) -> str:
    root, folder = _real(root), _real(folder)
    # On Windows no relative path leads to another drive.
    return from_system((Path(os.path.relpath(root, folder)) if root.anchor == folder.anchor else root).as_posix())


def _safe(name: str) -> str:
    """Two of these and a dash make a name that every file system takes, and that is no device of Windows."""
    return re.sub(r"\W", "_", unicodedata.normalize("NFC", name))[:_LONGEST_NAME]


def _free_path(folder: Path, stem: str, taken: dict[str, Path]) -> Path:
    paths = (folder / for_system(f"{stem}.yml" if number == 1 else f"{stem}-{number}.yml") for number in count(1))
    return next(path for path in paths if path.name.casefold() not in taken and _may_replace(path))


def _may_replace(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    first, _, body = path.read_text(encoding="utf-8", errors="replace").partition("\n")
    return f"{first}\n" == _stamp(body)


def _stamp(body: str) -> str:
    return _STAMP.format(checksum=hashlib.sha256(body.encode("utf-8", "backslashreplace")).hexdigest()[:12])
