"""Small controllers for `chronos explore`, and checks of its scripts under `chronos simulate`."""

import json

import yaml

from support.cli import chronos
from support.packs import write_pack

SURROUNDINGS = """
    --- client/hero.yml
    main:
      initial_state: idle
      states: {act: {animation: act}, idle: {animation: idle}}
    --- keybinding.yml
    category: Combat
    keys: {dodge: R, guard: G}
"""
LEFT, RIGHT = ({"type": "MOUSE_CLICK", "value": button} for button in ("LEFT", "RIGHT"))
DODGE = {"type": "KEY_PRESS", "value": "dodge"}
AUTO, FORCE = {"type": "AUTO"}, {"type": "FORCE"}


def window(kind, start, end):
    return {"windows": {kind: {"start": start, "end": end}}}


def when(expression):
    return {"conditions": {"expression": expression}}


def runs(expression, at=0):
    return {"execute": {"step": {"at": at, "expression": expression}}}


def node(trigger, **derive):
    return {"input": trigger, **({"derive": derive} if derive else {})}


def write_controller(folder, states, combo, **setting):
    write_pack(folder, SURROUNDINGS)
    usual = {"controller": "main", "state_name": "act", "duration": 500}
    controller = {
        "setting": {"client_controller_id": "hero", **setting},
        "state": {name: usual | own for name, own in states.items()},
        "combo": combo,
    }
    (folder / "controllers").mkdir(exist_ok=True)
    text = yaml.safe_dump(json.loads(json.dumps(controller)), sort_keys=False, allow_unicode=True)
    (folder / "controllers/sword.yml").write_text(text, encoding="utf-8")
    return folder


def frames_of(folder, script):
    path = folder / "probe.yml"
    path.write_text(json.dumps({"pack": ".", **script}, ensure_ascii=False), encoding="utf-8")
    result = chronos("simulate", path, "--format", "jsonl", "--force")
    path.unlink()
    return [json.loads(line) for line in result.out.splitlines()]


def events_of(folder, script, kind):
    return [event for frame in frames_of(folder, script) for event in frame["events"] if event["type"] == kind]


def explored(folder, states, combo, *options, **setting):
    """The JSON, once each script in it has been seen to enter its state."""
    write_controller(folder, states, combo, **setting)
    found = chronos("explore", folder, "--format", "json", "--force", *options).json
    for state, verdict in found["states"].items():
        if verdict["reachable"]:
            assert state in [event["state"] for event in events_of(folder, verdict["script"], "enter")]
    return found
