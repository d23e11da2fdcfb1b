import errno
import sys
from functools import partial
from pathlib import Path

import pytest

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import FileChange
from chronos_cli.loader import PackLoader
from chronos_cli.workspace.transaction import recover, write_changes
from support.stopping import killed_at, stop_at
from support.system import can_change_capitals, symlink

CHANGES = [
    FileChange("pack/a.yml", b"a: 1\n", b"a: longer\n", "pack/A.yml" if can_change_capitals() else "pack/z.yml"),
    FileChange("pack/b.yml", b"b: longer\n", b"b: 1\n", "pack/sub/c.yml"),
    FileChange("outside.yml", b"c: 1\n", b"c: 2\n"),
    FileChange("pack/new.yml", None, b"d: 1\n"),
]
BEFORE = {change.file: change.before for change in CHANGES if change.before}
AFTER = {change.new_file or change.file: change.after for change in CHANGES}
ROOT = Path("pack")
WRITE = partial(write_changes, ROOT, CHANGES)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ROOT.mkdir()
    for name, data in BEFORE.items():
        Path(name).write_bytes(data)


def on_disk(pattern="*"):
    return {path.as_posix(): path.read_bytes() for path in Path().rglob(pattern) if path.is_file()}


def test_the_next_load_undoes_a_process_that_was_killed_at_any_step(caplog):
    step = 0
    while killed_at(step, WRITE):
        PackLoader(ROOT).load()
        assert on_disk("*.yml") == BEFORE
        assert not Path("pack/sub").exists()
        step += 1
    assert step == 14
    assert on_disk() == AFTER
    assert "its changes were undone" in caplog.text


def test_undoing_may_be_killed_too():
    for step in range(9):
        assert killed_at(13, WRITE)
        assert killed_at(step, partial(recover, ROOT))
        PackLoader(ROOT).load()
        assert on_disk() == BEFORE


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, ""), KeyboardInterrupt()])
def test_a_failure_at_any_step_changes_nothing(error):
    def fail():
        raise error

    for step in range(14):
        with pytest.MonkeyPatch.context() as patch, pytest.raises((ChronosError, KeyboardInterrupt)):
            stop_at(step, fail, patch.setattr)
            write_changes(ROOT, CHANGES)
        assert on_disk() == BEFORE


def test_a_file_edited_after_the_kill_is_kept_with_its_old_text():
    assert killed_at(13, WRITE)
    Path("outside.yml").write_bytes(b"mine: 1\n")
    with pytest.raises(ChronosError):
        PackLoader(ROOT).load()
    assert on_disk() == BEFORE | {"outside.yml": b"mine: 1\n", "outside.yml.before-chronos": b"c: 1\n"}


@pytest.mark.parametrize(
    ("meddle", "said"),
    [
        (lambda: Path("outside.yml").write_bytes(b"c: 3\n"), "has changed since"),
        (lambda: Path("outside.yml").unlink(), "has changed since"),
        (lambda: Path("outside.yml").chmod(0o444), "is read-only"),
        (lambda: Path("pack/sub/c.yml").mkdir(parents=True), "is already there"),
        pytest.param(
            lambda: Path("pack/A.yml").write_bytes(b""),
            "is already there",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="A.yml and a.yml are one file here"),
        ),
        (lambda: Path("pack/.chronos-journal").write_bytes(b"[1]"), "cannot be read"),
    ],
)
def test_refusals(meddle, said):
    meddle()
    before = on_disk()
    with pytest.raises(ChronosError) as caught:
        write_changes(ROOT, CHANGES)
    assert said in str(caught.value.message)
    assert on_disk() == before


@pytest.mark.parametrize("row", [r'"a\u0000.yml", "a.yml", "", "", 0', '"a.yml", "a.yml", "", "", Infinity'])
def test_a_journal_with_an_impossible_name_or_number_is_refused(row):
    Path("pack/.chronos-journal").write_text(f"[[{row}]]")
    with pytest.raises(ChronosError) as caught:
        write_changes(ROOT, CHANGES)
    assert "cannot be read" in str(caught.value.message)


def test_a_change_of_capitals_that_the_system_ignores_is_undone(monkeypatch):
    monkeypatch.setattr(Path, "rename", lambda *_: None)
    with pytest.raises(ChronosError) as caught:
        write_changes(ROOT, [FileChange("pack/a.yml", b"a: 1\n", b"a: 2\n", "pack/A.yml")])
    assert "only the capitals" in str(caught.value.message)
    assert on_disk() == BEFORE


def test_links_and_permissions_stay():
    Path("pack/a.yml").rename("real").chmod(0o640)
    symlink(Path("pack/a.yml"), "../real")
    Path("twin").hardlink_to("outside.yml")
    write_changes(ROOT, CHANGES)
    assert Path("pack/A.yml").is_symlink()
    assert Path("real").stat().st_mode & 0o777 == 0o640
    assert on_disk() == AFTER | {"real": b"a: longer\n", "twin": b"c: 2\n"}
