import subprocess

import pytest

from chronos_cli.base.edit import FileChange
from chronos_cli.cli.changes import diff_of
from support.system import needs_git

CHANGES = [
    FileChange("old.yml", b"a: 1\n", b"a: 1\n", "新 名.yml"),
    FileChange("moved.yml", b"a: 1\r\n", b"a: 2\r\n", "sub/Moved.yml"),
    FileChange("太 刀.yml", b"\xef\xbb\xbfa: 1\r\nb: 2", b"\xef\xbb\xbfa: 3\r\nb: 4"),
    FileChange("gbk.yml", "a: 斩\n".encode("gbk"), "a: 斩\n".encode()),
    FileChange("new.yml", None, b"a: 1\n"),
]


@pytest.mark.parametrize("below", [".", "plugins/配置"])
@needs_git
def test_git_applies_the_diff(tmp_path, monkeypatch, below):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    here = tmp_path / below
    here.mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(here)
    for change in CHANGES[:-1]:
        (here / change.file).write_bytes(change.before)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=diff_of(CHANGES), check=True)
    found = {path.relative_to(here).as_posix(): path.read_bytes() for path in here.rglob("*.yml")}
    assert found == {change.new_file or change.file: change.after for change in CHANGES}
