import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.cli import chronos
from support.system import needs_git
from tools import tutorial

TOP = Path(__file__).parents[2]


class Reader:
    """Runs each command as a real program, without the machine's own Git settings."""

    def __init__(self, language, home):
        self.failed = []
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "CHRONOS_LANG": language,
            "PRE_COMMIT_HOME": str(home),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def __call__(self, command, folder):
        program = [sys.executable, "-m", "pre_commit"] if command[0] == "pre-commit" else command[:1]
        done = subprocess.run(
            [*program, *command[1:]], cwd=folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        if done.returncode:
            self.failed.append(command[:2])
        return done.stdout.decode()


@pytest.mark.parametrize("language", tutorial.PAGES)
@needs_git
def test_a_reader_sees_what_the_page_shows(language, tmp_path):
    page = (TOP / tutorial.PAGES[language]).read_text("utf-8")
    reader, pack = Reader(language, tmp_path / "cache"), tmp_path / "my-pack"
    assert tutorial.follow(page, tmp_path, reader) == page, "run: python -m tools.regenerate"
    assert reader.failed == [["chronos", "validate"]], "only the missing animation is meant to fail"

    # The script clicks on the first tick of each window, so no player hits faster.
    frames = map(json.loads, chronos("simulate", pack / "scripts/combo.yml", "--format", "jsonl").out.splitlines())
    assert [frame["ms"] for frame in frames for event in frame["events"] if event["type"] == "hit"] == [200, 750, 1400]

    sword = pack / "controllers/sword.yml"
    sword.write_text(sword.read_text("utf-8").replace("start: 50,", "start: 200,"), "utf-8")
    assert "scripts/dodge.yml" in reader(["git", "commit", "--all", "-m", "Break the roll"], pack)
    assert reader.failed[1:] == [["git", "commit"]]


def test_refreshing_replaces_the_output_of_chronos_alone():
    page = "```console\n> chronos eval 1+1\n{}\n> git status\nkept\n```\n"
    assert tutorial.refreshed(page.format("stale"), "en") == page.format("2")
