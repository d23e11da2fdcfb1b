"""What one run of a program costs, and a row of the results. It needs Linux or macOS."""

import os
import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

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
        result = f"{self.result:,.{1 if self.result < 100 else 0}f}"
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
