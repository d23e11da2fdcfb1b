"""An hour of busy combat, as a whole program: one player beside sismic, and two fighters in the arena."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import Any

from generated import write_files
from measure import TICKS_A_SECOND, Command, Row, flat_memory, in_start_ups, measure, time_ratio, typical

MINUTE, HOUR = 60, 3600
SISMIC_RUNS = 2
ENDLESS = 10**9
BUSY_TIMELINE = [
    {"at": 0, "click": "LEFT", "every": 200},
    {"at": 900, "click": "RIGHT", "every": 1700},
    {"at": 2000, "press": "dodge", "every": 3100},
    {"at": 3000, "hurt": 0.001, "every": 7000},
    {"at": 1000, "set": {"speed": 0.2}, "every": 5000},
    {"at": 3000, "set": {"speed": 0}, "every": 5000},
]
FIGHTING = [step for step in BUSY_TIMELINE if "set" not in step]
IMMORTAL = {"health": ENDLESS, "max_health": ENDLESS}
ALONE = {"targets": [{"name": "dummy", "health": ENDLESS}], "timeline": BUSY_TIMELINE}


def duel(moves: list[dict[str, Any]]) -> dict[str, Any]:
    """Both fight as the lone player does, and make these moves."""
    timeline = [
        {**step, "by": me}
        for me, other in (("player", "rival"), ("rival", "player"))
        for step in (*FIGHTING, *moves, {"at": 0, "face": other, "every": 1000})
    ]
    rival = {"name": "rival", "controller": "katana", "health": ENDLESS}
    return {"arena": True, "player": IMMORTAL, "targets": [rival], "timeline": timeline}


def playing(folder: Path, name: str, seconds: int, keys: dict[str, Any]) -> Command:
    script = {"pack": str(files("chronos_cli.packs") / "katana"), "controller": "katana", "until": f"{seconds}s"}
    path = folder / f"{name}{seconds}.yml"
    write_files(folder, {path.name: script | keys})
    return Command("chronos", ["simulate", "--quiet", str(path)], f"{seconds * TICKS_A_SECOND + 1} ticks")


def simulating(folder: Path) -> Iterator[Row]:
    pair = duel([{"at": 1000, "move": "forward", "every": 5000}, {"at": 3000, "move": "stop", "every": 5000}])
    plays = (("alone", ALONE), ("pair", pair))
    minute, hour, their_minute, their_hour = typical(
        *(playing(folder, name, seconds, keys) for name, keys in plays for seconds in (MINUTE, HOUR))
    )
    yield in_start_ups("`simulate`, a busy hour", hour, most=120)
    yield flat_memory("`simulate`, that hour: times the peak memory of a minute", hour.megabytes, minute.megabytes)
    ticks, chart = HOUR * TICKS_A_SECOND, str(Path(__file__).with_name("combo_chart.py"))
    theirs = fmean(int(measure(chart, str(ticks)).output) for _ in range(SISMIC_RUNS))
    figures = f"{ticks / hour.seconds:,.0f} ticks a second; sismic {theirs:,.0f} steps a second"
    yield Row("`simulate`, that hour: times as fast as sismic", figures, ticks / hour.seconds / theirs, least=2)

    yield time_ratio("`simulate`, an hour of two fighters: times as long as one player's", their_hour, hour, most=2.5)
    what = "`simulate`, their hour: times the peak memory of a minute"
    yield flat_memory(what, their_hour.megabytes, their_minute.megabytes)
