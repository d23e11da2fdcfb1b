"""A simulate script is refused with located errors, or plays to frames that JSON and the trace can show."""

import json
from itertools import islice
from pathlib import Path

from material import PACKS, VALUES, check_finding

from chronos_cli.base.diagnostic import Severity
from chronos_cli.loader import PackLoader
from chronos_cli.pack.parse.opening import open_section
from chronos_cli.pack.parse.scenario import read_scenario
from chronos_cli.pack.records.steps.general import Reload
from chronos_cli.pack.schema.section import Reading
from chronos_cli.report.playback.outcomes import render_failures
from chronos_cli.report.playback.trace import Trace
from chronos_cli.report.terminal import PLAIN
from chronos_cli.rules.engine.check import check_scenario, diagnose
from chronos_cli.scenario.playback import Playback
from chronos_cli.source.yaml.reader import read_yaml

MOST_TICKS = 40
_LOADERS = {path.parent.name: PackLoader(path.parent, with_scripts=False) for path in sorted(PACKS.glob("*/scripts"))}
_PACKS = {name: loader.load() for name, loader in _LOADERS.items()}
WORDS = (
    *VALUES,
    *("1.0e+308", "-1.0e+308", "1.0e-320", ".inf", ".nan", "1t", "0.5s", "9" * 400 + "s", "all", "~", "50", "100"),
    *("seed: 1\n", "latency: {up: 50, down: 100, jitter: 30}\n", "bones: all\n", "until: 500\n", "clips: {idle: 1}\n"),
    *("  - {at: 50, reload: true}\n", "  - {at: 0, every: 50, times: 3, click: LEFT}\n", "  - {at: 0, hurt: 5}\n"),
    *("arena: true\n", "bot: react\n", "joints: all\n", "ground: {slope: 30}\n", "model: scout\n"),
)
# What the examples leave out, or reach only after MOST_TICKS.
_OWN_SEEDS = (
    """#duel
controller: katana
arena: {immunity: 5, attack_strength: true, knockback: 0.4, radius: 9}
targets:
  - {name: rival, spawn: [0, 0, 2], yaw: 180, controller: spear, bot: react, reaction: 100, latency: 50}
  - {name: ogre, distance: 1, angle: 90, mob: Ogre, health: 5}
  - {name: post, distance: 1, angle: 20, fixed: true}
timeline:
  - {at: 0, every: 300, click: LEFT}
  - {at: 50, face: ogre}
  - {at: 100, action: JUMP}
  - {at: 100, by: rival, move: [forward, left]}
  - {at: 900, hurt: {amount: 30, from: ogre}}
""",
    """#duel
controller: katana
timeline:
  - {at: 0, try_state: dodge}
  - {at: 50, control: {state: stagger, for: 200}}
  - {at: 100, set_controller: spear}
  - {at: 400, override: {controller: greatsword, for: 1s, restore: EXPLICIT, to: katana}}
  - {at: 500, end_override: true}
  - {at: 550, cancel_aim: true}
  - {at: 600, remove_controller: true}
""",
    """#locomotion
client: scout
model: scout
joints: [left_foot]
ground: {slope: 10, heights: {left_foot: 0.2}}
viewers: [{name: a, distance: 9, latency: 100, buffer: 50}]
lod: [{within: 5}, {depth: 2, every: 2}]
until: 300
timeline:
  - {at: 0, param: {move_z: 2}}
""",
)


def seeds() -> list[str]:
    """The head of each example, after a line that names its pack."""
    examples = (f"#{path.parents[1].name}\n{_head(path)}" for path in sorted(PACKS.glob("*/scripts/*.yml")))
    return [*examples, *_OWN_SEEDS]


def _head(path: Path) -> str:
    lines = [line for line in path.read_text("utf-8").splitlines(keepends=True) if line.strip()[:1] not in "#"]
    steps = [number for number, line in enumerate(lines) if line.startswith("  - ") and "at:" in line]
    return "".join(lines[: steps[8]] if len(steps) > 8 else lines)


def check(data: bytes) -> None:
    pack = _PACKS.get(data.partition(b"\n")[0][1:].decode("utf-8", "replace"), _PACKS["katana"])
    document, reading = read_yaml(data, "s.yml", keep_nulls=True), Reading()
    top = open_section(document, "script", reading)
    scenario = read_scenario(top) if top else None
    faults = [*document.faults, *reading.faults]
    if scenario and scenario.model:
        pack, _ = _LOADERS[pack.root.name].with_model(pack, scenario.model.text)
    found = check_scenario(scenario, pack, faults) if scenario else diagnose(faults)
    for diagnostic in found:
        check_finding(diagnostic, document.text)
    if not scenario or faults or any(diagnostic.severity is Severity.ERROR for diagnostic in found):
        return
    reloads = {step.path: pack for _, step, _, _ in scenario.steps if isinstance(step, Reload) and step.path}
    playback, trace = Playback(pack, scenario, reloads), Trace(pack, PLAIN)
    for frame, verdicts in islice(playback, MOST_TICKS):
        json.dumps(frame.to_json(), allow_nan=False)
        trace.row(frame, verdicts)
    render_failures(playback, {"s.yml": document.text})
