"""What one run of a program costs. It needs Linux or macOS."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

# An installed program has its bytecode, and its output is buffered.
_ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


class Run(NamedTuple):
    """`seconds` are by the wall clock, and `megabytes` are the peak."""

    seconds: float
    megabytes: float
    output: str
    code: int


def measure(*arguments: str) -> Run:
    """One run of Python."""
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**_ENVIRONMENT, "CHRONOS_LANG": "en"},
        encoding="utf-8",
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - began, megabytes, output, os.waitstatus_to_exitcode(status))


def start_up() -> float:
    """The seconds of `python -c pass`."""
    return statistics.median(measure("-c", "pass").seconds for _ in range(21))
