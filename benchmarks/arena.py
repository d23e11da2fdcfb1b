"""Times the arena, the rotation search and bots, in CPU time within one process, and fails if a target is missed.

Run `python benchmarks/arena.py`. An hour's time and memory, as a whole program, are in speed.py.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files
from typing import Any

from measure import Row, start_up
from speed import BUSY_TIMELINE

from chronos_cli import api
from chronos_cli.bots.duel import play_duel
from chronos_cli.bots.plan import Plans
from chronos_cli.bots.rotation.search import best_rotation
from chronos_cli.pack.pack import Pack
from chronos_cli.scenario.staging import Staging

ROUNDS = 7
DUELS = 200
ENDLESS = 10**9
MINUTE = {"controller": "katana", "until": "60s", "player": {"health": ENDLESS, "max_health": ENDLESS}}
FIGHTING = [step for step in BUSY_TIMELINE if "set" not in step]
CIRCLING = [{"at": 0, "move": ["forward", "left"]}]

staging = Staging()


def example(name: str) -> Pack:
    return api.load(str(files("chronos_cli.packs") / name), with_scripts=False)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def least(pack: Pack, *scripts: dict[str, Any]) -> list[float]:
    """The scripts take turns, so that the machine's slow moments fall on all alike."""
    rounds = [
        [seconds(partial(sum, (1 for _ in staging.from_data({**MINUTE, **script}, pack)))) for script in scripts]
        for _ in range(ROUNDS)
    ]
    return [min(own) for own in zip(*rounds, strict=True)]


def walking_duel() -> dict[str, Any]:
    timeline = [
        {**step, "by": me}
        for me, other in (("player", "rival"), ("rival", "player"))
        for step in (*FIGHTING, *CIRCLING, {"at": 0, "face": other, "every": 1000})
    ]
    rival = {"name": "rival", "controller": "katana", "health": ENDLESS}
    return {"arena": True, "targets": [rival], "timeline": timeline}


def crowd(bodies: int) -> dict[str, Any]:
    dummies = [{"name": f"d{n}", "angle": n * 5, "health": ENDLESS, "fixed": True} for n in range(bodies - 1)]
    return {"arena": True, "until": "15s", "targets": dummies, "timeline": FIGHTING}


def playing() -> Iterator[Row]:
    alone = {
        "targets": [{"name": "dummy", "health": ENDLESS}],
        "timeline": [*FIGHTING, {"at": 0, "set": {"speed": 0.2}}],
    }
    one, two, few, many = least(example("katana"), alone, walking_duel(), crowd(16), crowd(64))
    yield Row("Two fighters who walk all minute: times one who does", f"{two:.3f} s; {one:.3f} s", two / one, most=2.5)
    yield Row("64 bodies: times 16, with the same selector calls", f"{many:.3f} s; {few:.3f} s", many / few, most=4)


def searching() -> Iterator[Row]:
    pack, python, plans = example("duel"), start_up(), Plans()
    sides = [staging.read_data({"controller": name, "timeline": []}, name) for name in pack.controllers]
    spent = seconds(lambda: [best_rotation(pack, side) for side in sides])
    yield Row("The `duel` pack's rotations: times `python -c pass`", f"{spent:.1f} s", spent / python, most=400)
    a, b = (side._replace(bot="pressure") for side in sides[:2])
    spent = seconds(lambda: [play_duel(pack, a, b, number, plans) for number in range(DUELS)]) / 2
    yield Row(f"{DUELS} duels, halved for two cores: the same", f"{spent:.1f} s", spent / python, most=600)


def main() -> int:
    print("| Measure | Figures | Result | Target |\n|---|---|--:|---|")
    passed = True
    for rows in (playing(), searching()):
        for row in rows:
            print(row, flush=True)
            passed &= row.holds
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
