"""What one run of a program costs, and a row of the results. It needs Linux or macOS."""

import os
import resource
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 10
SHORTEST_TURN_SECONDS = 0.6
ENOUGH_SECONDS = 20
TICKS_A_SECOND = 20
# An installed program has its bytecode, and its output is buffered.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


class Run(NamedTuple):
    """`seconds` are by the wall clock, and `megabytes` are the peak."""

    seconds: float
    megabytes: float
    output: str
    code: int


class Row(NamedTuple):
    what: str
    figures: str
    result: float
    least: float | None = None
    most: float | None = None

    @property
    def holds(self) -> bool:
        return (self.least or 0) <= self.result <= (self.most or self.result)

    def __str__(self) -> str:
        target = f"at least {self.least}" if self.least else f"at most {self.most}" if self.most else "none"
        result = f"{self.result:,.{4 if 0 < self.result < 0.1 else 2 if self.result < 10 else 0}f}"
        return f"| {self.what} | {self.figures} | {result} | {target}{'' if self.holds else ': MISSED'} |"


def megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(*arguments: str) -> Run:
    """One run of Python."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**ENVIRONMENT, "CHRONOS_LANG": "en"},
        encoding="utf-8",
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    return Run(time.perf_counter() - began, megabytes(usage), output, os.waitstatus_to_exitcode(status))


def start_up() -> float:
    """The seconds of `python -c pass`."""
    return statistics.median(measure("-c", "pass").seconds for _ in range(21))


class Command(NamedTuple):
    """`program` is an installed one, or a path. It has done its work if it exits with 0 and prints `proof`."""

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
    A long one drops out once it has run for long enough.
    """
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for command, own in zip(commands, runs, strict=True):
            until = min(_spent(own) + SHORTEST_TURN_SECONDS, ENOUGH_SECONDS)
            while _spent(own) < until:
                own.append(command.run())
    return [max(own, key=lambda run: run.megabytes)._replace(seconds=_spent(own) / len(own)) for own in runs]


def _spent(runs: list[Run]) -> float:
    return sum(run.seconds for run in runs)


def in_start_ups(what: str, run: Run, most: int) -> Row:
    python = start_up()
    figures = f"{run.seconds:.2f} s; `python -c pass` {python * 1000:.0f} ms"
    return Row(f"{what}: Python start-ups", figures, run.seconds / python, most=most)


def time_ratio(what: str, one: Run, other: Run, most: float | None = None) -> Row:
    return Row(what, f"{one.seconds:.2f} s; {other.seconds:.2f} s", one.seconds / other.seconds, most=most)


def flat_memory(what: str, long: float, short: float) -> Row:
    """Both are peaks in megabytes."""
    return Row(what, f"{long:.0f} MB; {short:.0f} MB", long / short, most=1.1)
