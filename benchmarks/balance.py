"""Measures `chronos balance` on the `duel` example, as whole processes. It exits with 1 if a target is missed."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Row, Run, measure, start_up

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


def rows() -> Iterator[Row]:
    python = start_up()

    def in_start_ups(what: str, run: Run, most: int) -> Row:
        figures = f"{run.seconds:.1f} s; `python -c pass` {python * 1000:.0f} ms"
        return Row(f"{what}: Python start-ups", figures, run.seconds / python, most=most)

    yield in_start_ups("`balance`, no duels", balance(), 400)
    few = duelling(DUELS)
    yield in_start_ups(f"`balance`, {DUELS} duels on two cores", few, 600)
    many = duelling(10 * DUELS)
    times, sizes = f"{many.seconds:.1f} s; {few.seconds:.1f} s", f"{many.megabytes:.0f} MB; {few.megabytes:.0f} MB"
    yield Row("Ten times the duels: times as long", times, many.seconds / few.seconds, most=11)
    yield Row("Ten times the duels: times the peak memory", sizes, many.megabytes / few.megabytes, most=1.1)


def main() -> int:
    print("| Measure | Figures | Result | Target |\n|---|---|--:|---|")
    passed = True
    for row in rows():
        print(row, flush=True)
        passed &= row.holds
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
