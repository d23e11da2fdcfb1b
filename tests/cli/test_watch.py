"""Each step expects another result than the last, so a result too many would be read in the next one's place."""

import json
import shutil
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import watchfiles
from watchfiles import Change

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.workspace.watch import matters, saves
from support.cli import interruptible
from support.packs import EXAMPLES

CAN_INTERRUPT = sys.platform != "win32"  # Windows cannot send Ctrl-C to one process alone.
SWORD, SCRIPT = Path("controllers/sword.yml"), Path("scripts/combo.yml")


@pytest.fixture(autouse=True)
def starter(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "starter", tmp_path / "pack"))


@contextmanager
def watching(line):
    with interruptible(*line.split(), "--watch") as watcher:
        try:
            yield watcher
        finally:
            watcher.send_signal(signal.SIGINT if CAN_INTERRUPT else signal.SIGTERM)
        assert watcher.stderr.read().count(b"Traceback") == 0
    if CAN_INTERRUPT:
        assert watcher.returncode == 130


def next_rules(watcher):
    return [each["rule"] for each in json.loads(watcher.stdout.readline())["diagnostics"]]


def next_errors(watcher):
    lines = []
    while b"waiting for" not in (line := watcher.stderr.readline()):
        assert line, lines
        lines.append(line.decode())
    return "".join(lines)


def test_each_way_of_saving_gives_one_result_and_a_broken_file_does_not_end_the_watch():
    sound = SWORD.read_bytes()
    with watching("validate --format json") as watcher:
        assert next_rules(watcher) == []
        SWORD.write_text("a: '")
        assert next_rules(watcher) == ["yaml-syntax"]
        Path("controllers/draft.tmp").write_bytes(sound)
        Path("controllers/draft.tmp").replace(SWORD)
        assert next_rules(watcher) == []
        SWORD.rename("controllers/sword.yml~")
        SWORD.write_bytes(b"\xff")
        assert next_rules(watcher) == ["encoding"]


def test_simulate_outlives_a_broken_or_deleted_script_and_ignores_its_own_reports():
    sound = SCRIPT.read_bytes()
    SCRIPT.write_text("a: '")
    with watching(f"simulate {SCRIPT} --quiet --junit scripts/report.xml --html out/page.html") as watcher:
        assert "scripts/combo.yml:1" in next_errors(watcher)
        SCRIPT.unlink()
        assert "no such file" in next_errors(watcher)
        SCRIPT.write_bytes(sound)
        assert next_errors(watcher) == ""
        SWORD.write_text("a: '")
        assert "controllers/sword.yml:1" in next_errors(watcher)


@pytest.mark.parametrize("name", ["scripts/more.yaml", "scripts/MORE.YML"])
def test_simulate_follows_a_script_with_another_ending(name):
    with watching("simulate --quiet") as watcher:
        assert next_errors(watcher) == ""
        Path(name).write_text("a: '")
        assert f"{name}:1" in next_errors(watcher)


def test_validate_follows_a_models_folder_that_is_named_or_made_later():
    SWORD.write_text(SWORD.read_text("utf-8").replace("setting:", "setting:\n  model: hero"), "utf-8")
    with watching("validate --format json") as watcher:
        assert next_rules(watcher) == []
        Path("chronos.toml").write_text('models = ["../art"]')
        assert next_rules(watcher) == ["missing-models-folder"]
        Path("../art").mkdir()
        assert next_rules(watcher) == ["unknown-model"]
        Path("../art/hero.bbmodel").write_text("{")
        assert next_rules(watcher) == ["unreadable-model"]


def test_simulate_follows_a_models_folder_that_is_named_later():
    SWORD.write_text(SWORD.read_text("utf-8").replace("setting:", "setting:\n  model: hero"), "utf-8")
    Path("../art").mkdir()
    with watching(f"simulate {SCRIPT} --quiet") as watcher:
        assert next_errors(watcher) == ""
        Path("chronos.toml").write_text('models = ["../art"]')
        assert next_errors(watcher) == ""
        Path("../art/hero.bbmodel").write_text("{")
        assert "unreadable-model" in next_errors(watcher)


def test_a_name_that_is_not_utf8_neither_ends_the_watch_nor_loops_it(monkeypatch):
    def watcher(*batches):
        yield from batches
        raise RuntimeError

    read_by_the_run, saved_later = watcher(set()), watcher(set(), set())
    watchers = [read_by_the_run, saved_later, watcher(set()), watcher()]
    monkeypatch.setattr(watchfiles, "watch", lambda *_, **__: watchers.pop(0))
    runs = []
    with pytest.raises(ChronosError, match="will not report changes"):
        runs.extend(len(watchers) for _ in saves(lambda: [Path()]))
    assert runs == [3, 1]


@pytest.mark.parametrize(
    ("change", "path", "counts"),
    [
        (Change.modified, "scripts", False),
        (Change.deleted, "controllers/old", True),
        (Change.added, "scripts/report.xml", False),
        (Change.added, "controllers/.sword.yml.swp", False),
        (Change.modified, "models/hero.bbmodel", True),
    ],
)
def test_what_counts_as_a_save(change, path, counts):
    assert matters(change, Path(path)) is counts
