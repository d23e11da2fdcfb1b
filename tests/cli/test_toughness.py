"""Streams, signals, locales and file systems that misbehave, met by the real program."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chronos_cli.cli.app import COMMANDS
from chronos_cli.workspace import templates
from support.cli import PROGRAM, chronos, chronos_process, interruptible
from support.packs import EXAMPLES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need POSIX streams, signals and links")

ARGUMENTS = {
    "clip": ["check"],
    "init": ["new"],
    "schema": ["client"],
    "eval": ["1"],
    "rename": ["client", "hero", "x", "--diff"],
}
PACK_COMMANDS = ("validate", "simulate", "reload", "timings", "graph", "explore", "balance")


@pytest.fixture(autouse=True)
def starter(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / "starter", tmp_path / "我的 pack"))


def in_shell(line, *arguments):
    """`"$@"` in the line is the program with its arguments."""
    return subprocess.run(["sh", "-c", line, "sh", *PROGRAM, *arguments], capture_output=True, text=True)


def unprivileged(*arguments):
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "test", "-r", "locked"]).returncode == 0):
        pytest.skip("root can read everything, and setpriv cannot change that here")
    return subprocess.run([*prefix, *PROGRAM, *arguments], capture_output=True, text=True)


def all_files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "lsp"])  # It says nothing until it is asked.
def test_every_command_ends_quietly_on_a_closed_pipe(name):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, name, *ARGUMENTS.get(name, ())], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 141
    assert all(line.startswith(b"notice: ") for line in done.stderr.splitlines())


@pytest.mark.parametrize(
    ("redirection", "path", "code"), [(">&-", ".", 0), ("2>&-", "nowhere", 2), ("2>/dev/full", "nowhere", 2)]
)
def test_a_closed_or_full_stream_keeps_the_exit_code(redirection, path, code):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("there is no device that acts as a full disk")
    done = in_shell(f'"$@" {redirection}', "validate", path)
    assert (done.returncode, done.stdout, done.stderr) == (code, "", "")


def test_ctrl_c_in_a_long_run_writes_no_report():
    before = all_files()
    line = "simulate --input click:LEFT@0 --until 3000s --format jsonl --junit report.xml"
    with interruptible(*line.split()) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert running.communicate()[1] == b""
    assert (running.returncode, all_files()) == (130, before)


def test_ctrl_c_in_init_leaves_nothing(monkeypatch):
    def write(path, data, real=templates.write_whole):
        if path.name == "setting.yml":
            raise KeyboardInterrupt
        real(path, data)

    monkeypatch.setattr(templates, "write_whole", write)
    Path("new/scripts").mkdir(parents=True)
    before = all_files()
    assert (chronos("init", "new").code, all_files()) == (130, before)


@pytest.mark.parametrize(
    "environment",
    [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp936"}],
    ids=["C", "cp936"],
)
def test_chinese_names_work_in_any_locale(environment):
    pack = shutil.copytree(EXAMPLES / "professions", "职业 包")
    shutil.copytree(EXAMPLES / "locomotion/models", "职业 包/模型")
    Path("职业 包/chronos.toml").write_text('models = ["模型"]', encoding="utf-8")
    for arguments in (
        ("validate", "--strict", pack),
        ("timings", pack, "--controller", "短剑"),
        ("reload", pack, "--against", pack),
        ("explore", pack, "--controller", "短剑", "--write", "测试"),
        ("simulate", "测试"),
    ):
        result = chronos_process(*arguments, **environment)
        assert (result.code, result) == (0, chronos(*arguments))


def test_a_deleted_working_directory():
    leave = 'mkdir gone; cd gone; rmdir ../gone; "$@"'
    assert "the folder that this terminal is in has been deleted" in in_shell(leave, "validate").stderr
    assert in_shell(leave, "simulate", Path.cwd()).returncode == 0


@pytest.mark.parametrize("name", PACK_COMMANDS)
def test_entries_that_are_not_files_are_named(name):
    Path("controllers/loop.yml").symlink_to("loop.yml")
    Path("controllers/dangling.yml").symlink_to("nowhere")
    Path("controllers/up").symlink_to("..")
    Path("controllers/folder.yml").mkdir()
    os.mkfifo("controllers/pipe.yml")
    code, out, err = chronos(name)
    assert (code, (out + err).count("error[")) == (1, 3)
    for cause in ("form a loop", "no such file or folder", "not an ordinary file"):
        assert cause in out + err


@pytest.mark.parametrize("path", ["controllers/sword.yml", "controllers", "scripts", "models"])
def test_what_may_not_be_read_is_one_error(path):
    Path("models").mkdir()
    Path("locked").touch(0)
    Path(path).chmod(0)
    done = unprivileged("validate", "--format", "short")
    Path(path).chmod(0o700)
    assert done.returncode == 1
    assert [line.partition(":")[0] for line in done.stdout.splitlines()] == [path]
    assert "permission is denied" in done.stdout


@pytest.mark.parametrize(("line", "folder"), [("simulate", "scripts/more"), ("validate more", "more")])
def test_a_folder_that_may_not_be_read_is_not_taken_for_empty(line, folder):
    Path("locked").touch(0)
    Path(folder).mkdir(0)
    done = unprivileged(*line.split())
    Path(folder).rmdir()
    assert done.returncode == 2
    assert f'cannot read "{folder}": permission is denied' in done.stderr


def test_a_read_only_file_is_not_replaced():
    Path("locked").touch(0)
    done = unprivileged("graph", "--output", "locked")
    assert (done.returncode, Path("locked").stat().st_size) == (2, 0)
    assert "permission is denied" in done.stderr


@pytest.mark.parametrize("line", ["graph --output loop", "explore --write loop", "init loop"])
def test_an_output_that_is_a_loop_of_links(line):
    Path("loop").symlink_to("loop")
    result = chronos(*line.split())
    assert (result.code, Path("loop").is_symlink()) == (2, True)
    assert "form a loop" in result.err


@pytest.mark.parametrize(
    "line",
    [
        "graph --output controllers/sword.yml",
        "graph --output link",
        "timings --output chronos.toml",
        "timings --output models/hero.BBMODEL",
        "simulate --junit scripts/combo.yml",
        "simulate --html license.yml",
        "simulate script.txt --html ./script.txt",
        "simulate --html report --junit report",
    ],
)
def test_an_output_never_replaces_an_input(line):
    Path("link").symlink_to("setting.yml")
    shutil.copy("scripts/combo.yml", "script.txt")
    before = all_files()
    result = chronos(*line.split())
    assert (result.code, result.out, all_files()) == (2, "", before)
    assert "so nothing is written to it" in result.err


def test_wildcards_work_without_a_shell():
    shutil.copy("scripts/combo.yml", "scripts/[2].yml")
    assert chronos("simulate", "scripts/*.yml") == chronos("simulate", "scripts")
    assert chronos("simulate", "scripts/[2]*") == chronos("simulate", "scripts/[2].yml")
    assert chronos("validate", "c*/*.yml") == chronos("validate")
    assert 'cannot read "*.nope"' in chronos("validate", "*.nope").err
