"""Runs the command line, in this process or as a real program."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from chronos_cli.cli.main import run

PROGRAM = (sys.executable, "-P", "-m", "chronos_cli")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def chronos(*arguments):
    """Quick. Help texts stay in the language in which their module was first imported."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = run([str(argument) for argument in arguments])
    return Result(code, out.getvalue(), err.getvalue())


def chronos_process(*arguments, **environment):
    done = subprocess.run([*PROGRAM, *map(str, arguments)], capture_output=True, env=os.environ | environment)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def interruptible(*arguments):
    return subprocess.Popen(
        [*PROGRAM, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=None if sys.platform == "win32" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
