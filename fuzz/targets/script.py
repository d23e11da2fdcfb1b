"""A simulate script is refused with located errors, or plays to frames that JSON and the trace can show."""

import json
from itertools import islice
from pathlib import Path

from material import PACKS, VALUES, check_finding

from chronos_cli import api
from chronos_cli.base.diagnostic import Severity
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
_PACKS = {path.parent.name: api.load(path.parent, with_scripts=False) for path in sorted(PACKS.glob("*/scripts"))}
WORDS = (
    *VALUES,
    *("1.0e+308", "-1.0e+308", "1.0e-320", ".inf", ".nan", "1t", "0.5s", "9" * 400 + "s", "all", "~", "50", "100"),
    *("seed: 1\n", "latency: {up: 50, down: 100, jitter: 30}\n", "bones: all\n", "until: 500\n", "clips: {idle: 1}\n"),
    *("  - {at: 50, reload: true}\n", "  - {at: 0, every: 50, times: 3, click: LEFT}\n", "  - {at: 0, hurt: 5}\n"),
)


def seeds() -> list[str]:
    """The head of each example, after a line that names its pack."""
    return [f"#{path.parents[1].name}\n{_head(path)}" for path in sorted(PACKS.glob("*/scripts/*.yml"))]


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
