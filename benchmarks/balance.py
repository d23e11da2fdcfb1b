"""`chronos balance` on the `duel` example, as whole processes."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Row, Run, flat_memory, in_start_ups, measure, time_ratio

PACK = str(Path(__file__).parents[1] / "packs/duel")
DUELS = 200


def balance(*options: str) -> Run:
    run = measure("-m", "chronos_cli", "balance", PACK, "--format", "json", *options)
    if run.code:
        sys.exit(f"chronos balance {' '.join(options)} exited with {run.code}")
    return run


def duelling(duels: int) -> Run:
    run = balance("--controller", "katana", "--controller", "spear", "--duels", str(duels), "--jobs", "2")
    (matchup,) = json.loads(run.output)["matchups"]
    if matchup["wins"] + matchup["losses"] + matchup["draws"] != duels:
        sys.exit("chronos balance did not play every duel")
    return run


def balancing(_: Path) -> Iterator[Row]:
    yield in_start_ups("`balance`, no duels", balance(), most=400)
    few = duelling(DUELS)
    yield in_start_ups(f"`balance`, {DUELS} duels on two cores", few, most=600)
    many = duelling(10 * DUELS)
    yield time_ratio("`balance`, ten times the duels: times as long", many, few, most=11)
    yield flat_memory("`balance`, ten times the duels: times the peak memory", many.megabytes, few.megabytes)
