"""Times `chronos explore` on generated controllers of 40 states, against Python's own start-up.

Run `python benchmarks/explore.py [SHAPE...]`. It fails if a state gets no script, or a run takes 1,000 start-ups
or 500 MB. It needs Linux or macOS. The shape `siblings` compares 10 conditional siblings with 100, by CPU time, and
fails if they take over 15 times as long.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from generated import write_files
from measure import measure, start_up

from chronos_cli import api
from chronos_cli.cli.commands.explore import BUDGET, CHECK_BUDGET
from chronos_cli.explore.explorer import explore

MOST_START_UPS = 1000
MOST_MEGABYTES = 500
SIBLINGS, MOST_GROWTH = (10, 100), 15
# Five trees, each a line six deep with two side branches.
TREES, DEPTH, BRANCHES_AT = 5, 6, (1, 3)

LEFT, RIGHT = ({"type": "MOUSE_CLICK", "value": button} for button in ("LEFT", "RIGHT"))
KEYS = [{"type": "KEY_PRESS", "value": key} for key in ("kick", "dodge", "guard")]
MIXED = [
    {"type": "MOUSE_HOLD", "value": "LEFT"},
    {"type": "KEY_HOLD", "value": "dodge"},
    {"mode": "SEQUENCE", "time_window": 300, "inputs": [{"type": "ACTION", "value": "SPRINT"}, KEYS[2]]},
]


class Shape(NamedTuple):
    """`gains` is what each state adds to the counter, in turn; with `rare`, only the end of one combo adds to it."""

    needed: int = 3
    cooldowns: tuple[int, int] = (2000, 5000)
    gains: tuple[int, ...] = (1,)
    rare: bool = True
    buffered: bool = False
    cancels: bool = False
    mixed_inputs: bool = False


SHAPES = {
    "plain": Shape(),
    "long-cooldowns": Shape(needed=10, cooldowns=(30_000, 60_000)),
    "buffered": Shape(needed=10, buffered=True, cancels=True),
    "every-hit-counts": Shape(needed=10, rare=False, buffered=True, cancels=True),
    "rage": Shape(needed=100, gains=(3, 7, 1, 5), rare=False, buffered=True, cancels=True),
    "holds-and-sequences": Shape(needed=10, buffered=True, cancels=True, mixed_inputs=True),
}


def controller(shape: Shape) -> dict[str, Any]:
    states: dict[str, dict[str, Any]] = {}
    combo = {}
    for tree, opener in enumerate([LEFT, RIGHT, *(MIXED if shape.mixed_inputs else KEYS)]):
        line: list[dict[str, Any]] = [{"input": LEFT if depth else opener, "derive": {}} for depth in range(DEPTH)]
        combo[f"t{tree}_0"] = line[0]
        for depth, node in enumerate(line):
            states[f"t{tree}_{depth}"] = state(shape, len(states))
            if depth + 1 < DEPTH:
                node["derive"][f"t{tree}_{depth + 1}"] = line[depth + 1]
            if depth in BRANCHES_AT:
                states[f"t{tree}_{depth}b"] = state(shape, len(states))
                node["derive"][f"t{tree}_{depth}b"] = {"input": RIGHT}
        del line[-1]["derive"]
    for names, group, ms in zip((("t0_2", "t1_0"), ("t2_0", "t4_3")), "ab", shape.cooldowns, strict=True):
        for name in names:
            states[name]["cooldown"] = {"enable": True, "group": group, "time": ms}
    for number, name in enumerate(["t0_5"] if shape.rare else states):
        gain = shape.gains[number % len(shape.gains)]
        states[name]["execute"] = {"count": {"at": 100, "expression": f"var.count += {gain}"}}
    for name, needed in (("t4_5", shape.needed), ("t1_3b", shape.needed - 1), ("t3_4", 2)):
        states[name]["conditions"] = {"expression": f"var.count >= {needed}"}
    setting = {"client_controller_id": "hero", "action": {"init": "var.count = 0"}}
    return {"setting": setting, "state": states, "combo": combo}


def state(shape: Shape, number: int) -> dict[str, Any]:
    duration = 600 + 50 * (number % 7)
    windows = {"derive": {"start": 200 + 25 * (number % 3), "end": duration - 100}}
    if shape.cancels:
        windows["cancel"] = {"start": 150 + 50 * (number % 5), "end": duration}
    buffer = {"buffer_at": 400} if shape.buffered else {}
    return {"controller": "main", "state_name": "act", "duration": duration, "windows": windows, **buffer}


def siblings(count: int) -> dict[str, Any]:
    """One click, and a move for each level."""
    usual = {"controller": "main", "state_name": "act", "duration": 500}
    states = {f"s{n}": usual | {"conditions": {"expression": f"self.getLevel() == {n}"}} for n in range(count)}
    combo = {name: {"input": LEFT} for name in states}
    return {"setting": {"client_controller_id": "hero"}, "state": states, "combo": combo}


def seconds_for_siblings(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        write_pack(Path(folder), siblings(count))
        pack = api.load(folder)
    began = time.process_time()
    found = explore(pack, pack.controllers["big"], BUDGET, CHECK_BUDGET)
    assert found.checked and all(verdict.reachable for verdict in found.states.values())
    return time.process_time() - began


def grows_in_step() -> bool:
    few, many = (min(seconds_for_siblings(count) for _ in range(3)) for count in SIBLINGS)
    print(f"{SIBLINGS[0]} siblings: {few:.2f} s of CPU; {SIBLINGS[1]}: {many:.2f} s, {many / few:.1f} times as long\n")
    return many / few < MOST_GROWTH


def write_pack(folder: Path, big: dict[str, Any]) -> None:
    clips = {"act": {"animation": "act"}, "idle": {"animation": "idle"}}
    files = {
        "client/hero.yml": {"main": {"initial_state": "idle", "states": clips}},
        "keybinding.yml": {"category": "Combat", "keys": {"kick": "K", "dodge": "R", "guard": "G"}},
        "controllers/big.yml": big,
    }
    write_files(folder, files)


def main() -> int:
    names = sys.argv[1:] or ["siblings", *SHAPES]
    passed = "siblings" not in names or grows_in_step()
    python = start_up()
    print(f"python -c pass: {python * 1000:.1f} ms\n")
    print(f"{'shape':<22}{'scripts':>8}{'longest':>9}{'seconds':>9}{'start-ups':>11}{'MB':>6}")
    for name in (name for name in names if name != "siblings"):
        with tempfile.TemporaryDirectory() as folder:
            write_pack(Path(folder), controller(SHAPES[name]))
            seconds, megabytes, output, _ = measure("-P", "-m", "chronos_cli", "explore", folder, "--format", "json")
        states = json.loads(output)["states"].values()
        lengths = [len(verdict["script"]["timeline"]) for verdict in states if verdict["reachable"]]
        ratio, found = seconds / python, f"{len(lengths)}/{len(states)}"
        print(f"{name:<22}{found:>8}{max(lengths):>9}{seconds:>9.1f}{ratio:>11.0f}{megabytes:>6.0f}", flush=True)
        passed &= len(lengths) == len(states) and ratio < MOST_START_UPS and megabytes < MOST_MEGABYTES
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
