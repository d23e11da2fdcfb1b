"""An installation that lacks a part says so in one sentence."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.packs import EXAMPLES


def only_line_of(*python_arguments, **options):
    done = subprocess.run([sys.executable, *python_arguments], capture_output=True, text=True, **options)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("line", "missing"),
    [("validate packs/starter", "schemas"), ("schema controller", "schemas"), ("--help", "example packs")],
)
def test_a_checkout_that_is_not_installed(line, missing):
    # With -S Python finds the libraries, but runs no .pth file, and so knows of no editable install.
    libraries = os.pathsep.join(each for each in sys.path if Path(each).name.endswith("-packages"))
    environment = os.environ | {"PYTHONPATH": libraries}
    said = only_line_of("-S", "-m", "chronos_cli", *line.split(), cwd=EXAMPLES.parent, env=environment)
    assert said == f'error: the {missing} are missing, because chronos is not installed; run "pip install -e ."'


@pytest.mark.parametrize("command", ["validate", "simulate"])
def test_pyyaml_without_libyaml(command):
    program = "import sys; sys.modules['yaml._yaml'] = None; from chronos_cli.cli.main import main; main()"
    said = only_line_of("-P", "-c", program, command, EXAMPLES / "starter")
    assert said.startswith("error: PyYAML was installed without libyaml")
