"""Joints with IK and motion matching, and that numpy is imported late."""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generated import write_files
from measure import TICKS_A_SECOND, Command, Row, in_start_ups, measure, time_ratio, typical

LIMBS = ("left_leg", "right_leg", "left_arm", "right_arm", "neck", "tail", "cape")
LIMB_BONES = 4
KEYS_A_SECOND = 2
MATCHED_CLIPS, MATCHED_SECONDS = 50, 10
FEET = ["left_leg3", "right_leg3"]
PARAMETERS = {name: {"type": "float", "smooth": 100} for name in ("x", "z")}
RIG = [
    {"type": "two_bone", "tip": "right_arm2", "target": [0.3, 0.7, -0.2]},
    {"type": "fabrik", "root": "tail0", "tip": "tail3", "target": [0.3, 1.2, 0.3]},
]
# The wish changes twice a second, and is smoothed, so that nearly every search has a new one.
TIMELINE = [
    {"at": 500 * step, "every": 6500, "param": {"x": round(4 * math.sin(step), 2), "z": round(4 * math.cos(step), 2)}}
    for step in range(13)
]


def geometry() -> dict[str, Any]:
    """30 bones: a root, hips and seven limbs of four."""
    bones: list[dict[str, Any]] = [{"name": "root"}, {"name": "hips", "parent": "root", "pivot": [0, 16, 0]}]
    for side, limb in enumerate(LIMBS):
        for at in range(LIMB_BONES):
            parent = f"{limb}{at - 1}" if at else "hips"
            bones.append({"name": f"{limb}{at}", "parent": parent, "pivot": [side - 3, 16 - 4 * at, at % 2]})
    return {"minecraft:geometry": [{"bones": bones}]}


def clip(number: int, seconds: float, limbs: tuple[str, ...]) -> dict[str, Any]:
    times = [key / KEYS_A_SECOND for key in range(math.ceil(seconds * KEYS_A_SECOND))] + [seconds]
    names = ["hips", *(f"{limb}{at}" for limb in limbs for at in range(LIMB_BONES))]
    bones = {
        name: {"rotation": {str(time): [round(20 * math.sin(3 * time + at + number), 2), 0, at] for time in times}}
        for at, name in enumerate(names)
    }
    travel = [round(16 * seconds * (number % 5 + 1) * turn(number), 2) for turn in (math.sin, math.cos)]
    bones["root"] = {"position": {"0": [0, 0, 0], str(seconds): [travel[0], 0, travel[1]]}}
    return {"loop": True, "animation_length": seconds, "bones": bones}


def playing(folder: Path, clips: dict[str, Any], state: dict[str, Any], rig: list[Any], **script: Any) -> Command:
    sub = {"initial_state": "move", "parameters": PARAMETERS, "states": {"move": state}, "rig": rig}
    script = {"client": "hero", "model": "hero", "until": "60s", "timeline": TIMELINE, **script}
    write_files(folder, {"client/hero.yml": {"main": sub}, "scripts/run.yml": script})
    (folder / "chronos.toml").write_text('dialect = "extended"\n', encoding="utf-8")
    (folder / "models").mkdir()
    for name, data in (("hero.animation.json", {"animations": clips}), ("hero.geo.json", geometry())):
        (folder / "models" / name).write_text(json.dumps(data), encoding="utf-8")
    arguments = ["simulate", "--quiet", str(folder / "scripts/run.yml")]
    return Command("chronos", arguments, f"{60 * TICKS_A_SECOND + 1} ticks")


def posing(folder: Path) -> Iterator[Row]:
    # Its length is no multiple of a tick, so no pose comes twice.
    clips, state = {"walk": clip(0, 1.2347, LIMBS)}, {"animation": "walk"}
    (run,) = typical(playing(folder / "joints", clips, state, RIG, joints="all"))
    yield in_start_ups("A minute of 30 joints with two IK chains", run, most=100)
    rigged, plain = playing(folder / "rigged", clips, state, RIG), playing(folder / "plain", clips, state, [])
    yield time_ratio("That minute with no joints: times as long as with no rig", *typical(rigged, plain), most=1.1)
    program = "import atexit, sys; atexit.register(lambda: print(int('numpy' in sys.modules))); import runpy; "
    output = measure("-c", program + "runpy.run_module('chronos_cli', run_name='__main__')", *rigged.arguments).output
    if rigged.proof not in output:
        sys.exit(f"chronos did not do its work:\n{output}")
    imported = int(output.split()[-1])
    yield Row("That minute with no joints: runs without numpy", "one run", 1 - imported, least=1)


def matching(folder: Path) -> Iterator[Row]:
    clips = {f"clip{number}": clip(number, MATCHED_SECONDS, LIMBS[:2]) for number in range(MATCHED_CLIPS)}
    match = {"match": {"clips": list(clips), "root": "root", "bones": FEET, "velocity": ["x", "z"]}}
    rows = MATCHED_CLIPS * MATCHED_SECONDS * TICKS_A_SECOND
    for name, script in (("with", {"joints": "all"}), ("without", {})):
        matched = playing(folder / f"match-{name}", clips, match, [], **script)
        # At this speed no pose comes twice, as none does while matching.
        plain = playing(folder / f"clip-{name}", clips, {"animation": "clip0", "speed": 1.001}, [], **script)
        what = f"A minute of matching over {rows:,} rows, {name} joints: times as long as one clip"
        yield time_ratio(what, *typical(matched, plain), most=2)
