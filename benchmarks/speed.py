"""Times chronos beside yamllint, check-jsonschema, sismic and Python's own start-up, and fails if a target is missed.

Run `python benchmarks/speed.py` after `pip install ".[bench]"`. It prints the table of docs/development/performance.md.
"""

import json
import os
import platform
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from editing import editing
from generated import write_files, write_mythic, write_pack
from measure import Row, Run, measure, start_up
from playing import playing

ROUNDS = 5
SHORTEST_TURN_SECONDS = 3
TICKS_A_SECOND = 20
TIMES_AS_FAST = {10: 3, 100: 5}
SIZES = (10, 100, 1000)
# A key that only one kind of the generated files has. The rest are clients.
TELLING_KEYS = {"setting": "controller", "timeline": "script", "keys": "keybinding"}
BUSY_TIMELINE = [
    {"at": 0, "click": "LEFT", "every": 200},
    {"at": 900, "click": "RIGHT", "every": 1700},
    {"at": 2000, "press": "dodge", "every": 3100},
    {"at": 3000, "hurt": 0.001, "every": 7000},
    {"at": 1000, "set": {"speed": 0.2}, "every": 5000},
    {"at": 3000, "set": {"speed": 0}, "every": 5000},
]


class Command(NamedTuple):
    """It has done its work if it exits with 0 and prints `proof`."""

    program: str
    arguments: list[str]
    proof: str

    def run(self) -> Run:
        run = measure(str(Path(sysconfig.get_path("scripts"), self.program)), *self.arguments)
        if run.code or self.proof not in run.output:
            sys.exit(f"{self.program} did not do its work: it exited with {run.code}\n{run.output[-2000:]}")
        return run


def typical(*commands: Command) -> list[Run]:
    """The mean time and the peak memory of each.

    They take turns, and a short one repeats for its whole turn, so that the machine's slow moments fall on all alike.
    """
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for command, own in zip(commands, runs, strict=True):
            spent = 0.0
            while spent < SHORTEST_TURN_SECONDS:
                own.append(command.run())
                spent += own[-1].seconds
    return [max(own, key=lambda run: run.megabytes)._replace(seconds=fmean(run.seconds for run in own)) for own in runs]


def joined_schema(folder: Path) -> Path:
    """check-jsonschema takes one schema a run. This picks ours by the file's kind, so that it starts only once."""
    schemas = Path(str(files("chronos_cli.schemas")))
    schema: dict[str, object] = {"$ref": (schemas / "client.schema.json").as_uri()}
    for key, kind in TELLING_KEYS.items():
        own = {"$ref": (schemas / f"{kind}.schema.json").as_uri()}
        schema = {"if": {"required": [key]}, "then": own, "else": schema}
    path = folder / "joined.schema.json"
    path.write_text(json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **schema}), encoding="utf-8")
    return path


def validating(folder: Path) -> Iterator[Row]:
    schema, ours = joined_schema(folder), {}
    for size in SIZES:
        pack = folder / f"pack{size}"
        write_pack(pack, size)
        paths = sorted(map(str, pack.rglob("*.yml")))
        ours[size] = Command("chronos", ["validate", "--strict", str(pack)], f"no problems in {len(paths)} files")
        if size in TIMES_AS_FAST:
            # yamllint warns of every file that does not start with "---", so the last one shows how far it got.
            yamllint = Command("yamllint", ["--config-data", "default", *paths], paths[-1])
            checker = Command("check-jsonschema", ["--schemafile", str(schema), *paths], "ok -- validation done")
            own, linted, checked = (run.seconds for run in typical(ours[size], yamllint, checker))
            figures = f"{own:.2f} s; yamllint {linted:.2f} s; check-jsonschema {checked:.2f} s"
            what = f"`validate`, {size} controllers: times as fast as the quicker tool"
            yield Row(what, figures, min(linted, checked) / own, least=TIMES_AS_FAST[size])
    runs = typical(*ours.values())
    for size, smaller, larger in zip(SIZES[1:], runs, runs[1:], strict=False):
        what = f"`validate`, {size:,} controllers: times as long as {size // 10}"
        yield Row(what, f"{larger.seconds:.2f} s; {smaller.seconds:.2f} s", larger.seconds / smaller.seconds, most=11)
    figures = "; ".join(f"{run.megabytes:.0f} MB for {size:,}" for size, run in zip(SIZES, runs, strict=True))
    yield Row(f"`validate`, {SIZES[-1]:,} controllers: peak MB", figures, runs[-1].megabytes, most=1000)


def reading_mythic(folder: Path) -> Iterator[Row]:
    alone, beside = folder / "alone/Chronos", folder / "beside/Chronos"
    for pack in (alone, beside):
        write_pack(pack, 10)
    write_mythic(beside.with_name("MythicMobs"), 2000)
    proofs = {pack: f"{len(list(pack.parent.rglob('*.yml')))} files" for pack in (beside, alone)}
    both, own = typical(*(Command("chronos", ["validate", "--strict", str(it)], proofs[it]) for it in proofs))
    what = "`validate`, 10 controllers and 2,000 MythicMobs skills: times as long as without them"
    yield Row(what, f"{both.seconds:.2f} s; {own.seconds:.2f} s", both.seconds / own.seconds, most=1.5)


def starting() -> Iterator[Row]:
    (version,), python = typical(Command("chronos", ["--version"], "chronos ")), start_up()
    figures = f"{version.seconds * 1000:.0f} ms; `python -c pass` {python * 1000:.0f} ms"
    yield Row("`--version`: Python start-ups", figures, version.seconds / python, most=8)


def simulating(folder: Path) -> Iterator[Row]:
    def playing(seconds: int) -> Command:
        script = {"pack": str(files("chronos_cli.packs") / "katana"), "controller": "katana", "until": f"{seconds}s"}
        targets = [{"name": "dummy", "health": 10**9}]
        write_files(folder, {f"{seconds}.yml": {**script, "targets": targets, "timeline": BUSY_TIMELINE}})
        path = folder / f"{seconds}.yml"
        return Command("chronos", ["simulate", "--quiet", str(path)], f"{seconds * TICKS_A_SECOND + 1} ticks")

    (minute, hour), python = typical(playing(60), playing(3600)), start_up()
    figures = f"{hour.seconds:.2f} s; `python -c pass` {python * 1000:.0f} ms"
    yield Row("`simulate`, a busy hour: Python start-ups", figures, hour.seconds / python, most=400)
    figures = f"{hour.megabytes:.0f} MB; {minute.megabytes:.0f} MB"
    yield Row("`simulate`, that hour: times the peak memory of a minute", figures, hour.megabytes / minute.megabytes)
    ticks = 3600 * TICKS_A_SECOND
    theirs = int(measure(str(Path(__file__).with_name("combo_chart.py")), str(ticks)).output)
    figures = f"{ticks / hour.seconds:,.0f} ticks a second; sismic {theirs:,} steps a second"
    yield Row("`simulate`, that hour: times as fast as sismic", figures, ticks / hour.seconds / theirs)


def duelling(folder: Path) -> Iterator[Row]:
    def playing(name: str, seconds: int, **keys: object) -> Command:
        script = {"pack": str(files("chronos_cli.packs") / "katana"), "controller": "katana", "until": f"{seconds}s"}
        write_files(folder, {name: {**script, "player": {"health": 10**9, "max_health": 10**9}, **keys}})
        return Command("chronos", ["simulate", "--quiet", str(folder / name)], f"{seconds * TICKS_A_SECOND + 1} ticks")

    steps = [step for step in BUSY_TIMELINE if "set" not in step]
    steps += [{"at": 1000, "move": "forward", "every": 5000}, {"at": 3000, "move": "stop", "every": 5000}]
    timeline = [
        {**step, "by": me}
        for me, other in (("player", "rival"), ("rival", "player"))
        for step in (*steps, {"at": 0, "face": other, "every": 1000})
    ]
    duel = {
        "arena": True,
        "targets": [{"name": "rival", "controller": "katana", "health": 10**9}],
        "timeline": timeline,
    }
    alone, hour, minute = typical(
        playing("alone.yml", 3600, targets=[{"name": "dummy", "health": 10**9}], timeline=BUSY_TIMELINE),
        playing("hour.yml", 3600, **duel),
        playing("minute.yml", 60, **duel),
    )
    figures = f"{hour.seconds:.2f} s; {alone.seconds:.2f} s"
    yield Row(
        "`simulate`, two fighters in the arena: times one player", figures, hour.seconds / alone.seconds, most=2.5
    )
    figures = f"{hour.megabytes:.0f} MB; {minute.megabytes:.0f} MB"
    yield Row("`simulate`, their hour: times the peak memory of a minute", figures, hour.megabytes / minute.megabytes)


def main() -> int:
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| Measure | Figures, chronos first | Result | Target |\n|---|---|--:|---|")
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        for rows in (
            validating(Path(folder)),
            reading_mythic(Path(folder)),
            editing(Path(folder)),
            starting(),
            simulating(Path(folder)),
            duelling(Path(folder)),
            playing(Path(folder)),
        ):
            for row in rows:
                print(row, flush=True)
                passed &= row.holds
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
