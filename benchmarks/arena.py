"""How the arena's cost grows with fighters and bodies, in CPU time within one process, with every frame made."""

import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from measure import Row
from simulating import ALONE, ENDLESS, FIGHTING, IMMORTAL, duel

from chronos_cli import api
from chronos_cli.scenario.playback import Playback
from chronos_cli.scenario.staging import Staging

ROUNDS = 7
MINUTE = {"controller": "katana", "until": "60s", "player": IMMORTAL}


def seconds(playback: Playback) -> float:
    began = time.process_time()
    for _ in playback:
        pass
    return time.process_time() - began


def least(*scripts: dict[str, Any]) -> list[float]:
    """The scripts take turns, so that the machine's slow moments fall on all alike."""
    pack, staging = api.load(str(files("chronos_cli.packs") / "katana"), with_scripts=False), Staging()
    rounds = [[seconds(staging.from_data(MINUTE | script, pack)) for script in scripts] for _ in range(ROUNDS)]
    return [min(own) for own in zip(*rounds, strict=True)]


def crowd(bodies: int) -> dict[str, Any]:
    dummies = [{"name": f"d{n}", "angle": n * 5, "health": ENDLESS, "fixed": True} for n in range(bodies - 1)]
    return {"arena": True, "until": "15s", "targets": dummies, "timeline": FIGHTING}


def crowding(_: Path) -> Iterator[Row]:
    walk = [{"at": 0, "move": ["forward", "left"]}]
    bodiless = ALONE | {"timeline": [*FIGHTING, {"at": 0, "set": {"speed": 0.2}}]}
    walker = ALONE | {"arena": True, "timeline": [*FIGHTING, *walk, {"at": 0, "face": "dummy", "every": 1000}]}
    outside, one, two, few, many = least(bodiless, walker, duel(walk), crowd(16), crowd(64))
    what = "The arena, a minute of two fighters who never stop walking: times as long as one who does so at a dummy"
    yield Row(what, f"{two:.3f} s; {one:.3f} s", two / one, most=2.5)
    yield Row("That minute: times as long as one player with no arena", f"{two:.3f} s; {outside:.3f} s", two / outside)
    what = "The arena, 64 bodies: times as long as 16, with the same selector calls"
    yield Row(what, f"{many:.3f} s; {few:.3f} s", many / few, most=4)
