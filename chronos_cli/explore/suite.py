"""Saves the scripts that enter each state, with expectations, as a regression suite."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from chronos_cli.explore.explorer import Exploration
from chronos_cli.game.events.server import Entered, Failed
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.scenario.script_data import script_expecting
from chronos_cli.scenario.script_folder import ScriptFolder
from chronos_cli.sim.session import Session


def write_suite(pack: Pack, explorations: Iterable[Exploration], folder: Path) -> tuple[list[Path], list[str]]:
    """The files that were written, and the states that have none, because a script fails on the way to them."""
    files, failing = ScriptFolder(pack, folder, "explore"), []
    for exploration in explorations:
        for state, verdict in exploration.states.items():
            if verdict.scenario is None:
                continue
            if script := _with_expectations(pack, verdict.scenario):
                files.write((exploration.controller, state), script)
            else:
                failing.append(state)
    return files.written, failing


def _with_expectations(pack: Pack, scenario: Scenario) -> dict[str, Any] | None:
    """Each tick that enters a state is expected to do so again, and the last to leave the same client states."""
    expects = []
    for frame in Session(pack, scenario).frames():
        if any(isinstance(event, Failed) for event in frame.events):
            return None
        entered = [{"type": "enter", "state": event.state} for event in frame.events if isinstance(event, Entered)]
        if entered:
            wanted: dict[str, Any] = {"state": frame.state, "events": entered}
            if frame.tick == scenario.last_tick and frame.client.subs:
                wanted["client"] = {name: {"state": sub.state} for name, sub in frame.client.subs.items()}
            expects.append((frame.ms, wanted))
    return script_expecting(scenario, expects)
