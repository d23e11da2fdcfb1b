"""Prints the table of docs/development/performance.md, and exits with 1 if a target is missed.

Run `python benchmarks/speed.py [PART...] [--model FILE]` after `pip install ".[bench]"`.
"""

import os
import platform
import sys
import tempfile
from argparse import ArgumentParser
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

# For each part: its module, and the functions that yield its rows.
PARTS = {
    "validate": ("validating", "validating", "reading_mythic", "starting"),
    "simulate": ("simulating", "simulating"),
    "arena": ("arena", "crowding"),
    "balance": ("balance", "balancing"),
    "rig": ("rig", "posing", "matching"),
    "compress": ("compress", "compressing"),
    "lsp": ("editing", "editing"),
    "lsp-memory": ("editing", "editing_on"),
    "play": ("playing", "playing"),
}
# These are long, use one core each, and never read the wall clock.
SIDE_BY_SIDE = ("lsp-memory", "play")


def print_part(name: str, models: list[Path]) -> None:
    module, *functions = PARTS[name]
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        tables = [getattr(import_module(module), function)(Path(folder)) for function in functions]
        if name == "compress":
            tables += [import_module(module).compressed(model, Path(folder)) for model in models]
        for rows in tables:
            for row in rows:
                print(row, flush=True)
                passed &= row.holds
    sys.exit(0 if passed else 1)


def passes(names: list[str], models: list[Path]) -> bool:
    """Each part has a process of its own, since a program's peak memory is never less than that of its starter."""
    processes = [get_context("spawn").Process(target=print_part, args=(name, models)) for name in names]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return not any(process.exitcode for process in processes)


def main() -> int:
    parser = ArgumentParser(description="Measures chronos, and exits with 1 if a target is missed.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these, of: {', '.join(PARTS)}")
    parser.add_argument("--model", type=Path, action="append", default=[], help="compress this model file too")
    given = parser.parse_args()
    if unknown := [name for name in given.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(PARTS)}")
    chosen = [name for name in PARTS if name in given.parts or not given.parts]
    turns = [[name] for name in chosen if name not in SIDE_BY_SIDE]
    turns.append([name for name in chosen if name in SIDE_BY_SIDE])
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| Measure | Figures, chronos first | Result | Target |\n|---|---|--:|---|", flush=True)
    models = [model.resolve() for model in given.model]
    # In the checkout's root, `python -m chronos_cli` would take the checkout in place of the installed copy.
    os.chdir(Path(__file__).resolve().parent)
    results = [passes(names, models) for names in turns]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
