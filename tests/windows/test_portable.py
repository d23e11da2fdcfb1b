import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from chronos_cli import __version__
from support.system import needs_windows
from tools.windows.files.chronos_drop import dropped

ASKS_FOR_A_KEY = "any key"
# It saves the page, and then ends the server that opened it. Wine aborts in `os.getppid`.
BROWSER = """
import ctypes, os, pathlib, signal, sys, urllib.request
about = (ctypes.c_size_t * 6)()
ctypes.windll.ntdll.NtQueryInformationProcess(ctypes.c_void_p(-1), 0, about, ctypes.sizeof(about), None)
try:
    page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1]).read()
    pathlib.Path(sys.argv[0] + ".html").write_bytes(page)
finally:
    os.kill(about[5], signal.SIGTERM)
"""


def drop(script, *paths):
    """Starts cmd as Explorer does, which quotes a path only if it has a space."""
    given = " ".join(f'"{path}"' if " " in str(path) else str(path) for path in paths)
    line = f'{os.environ["COMSPEC"]} /c ""{script}" {given}"'
    # Wine's cmd does not set this variable itself.
    environment = os.environ | {"CMDCMDLINE": line}
    pipe = subprocess.PIPE
    return subprocess.Popen(line, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)


def finish(process):
    return process.communicate(b"\r\n", timeout=120)[0].decode(errors="replace")


@pytest.mark.parametrize("name", ["配置 包 (1) & [旧]", "刀&剑(2)", "a,b=c;d"])
def test_dropping_a_pack_on_check(portable, example, name):
    (example("starter", name) / "setting.yml").write_text("a: '")
    output = finish(drop(portable / "check.cmd", Path(name).absolute()))
    assert f"--> {name}/setting.yml:1" in output
    assert ASKS_FOR_A_KEY in output.splitlines()[-1]


def test_dropping_a_pack_on_play(portable, example, tmp_path, monkeypatch):
    (browser := tmp_path / "browser.py").write_text(BROWSER)
    monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(browser), "%s"]))
    output = finish(drop(portable / "play.cmd", example("starter", "配置 包 (1) & [旧]")))
    assert "chronos play" in Path(f"{browser}.html").read_text("utf-8")
    assert ASKS_FOR_A_KEY in output.splitlines()[-1]


def test_the_window_waits_for_a_key_and_then_gives_the_exit_code(portable, example):
    (pack := example("starter")).joinpath("setting.yml").write_text("a: '")
    process = drop(portable / "check.cmd", pack)
    seen = b""
    while ASKS_FOR_A_KEY.encode() not in seen:
        more = process.stdout.read1()
        assert more, seen
        seen += more
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    finish(process)
    assert process.returncode == 1


@pytest.mark.parametrize("script", ["check.cmd", "play.cmd"])
def test_a_double_click_says_what_to_do_in_both_languages(portable, script):
    output = finish(drop(portable / script))
    assert all(words in output for words in ("请把配置包的文件夹", "Drop a pack's folder", ASKS_FOR_A_KEY))


def test_a_script_that_was_opened_inside_the_zip_says_so(portable, tmp_path):
    assert "Unzip the whole zip first" in finish(drop(shutil.copy(portable / "check.cmd", tmp_path)))


def test_the_terminal_knows_chronos(portable):
    output = drop(portable / "terminal.cmd").communicate(b"chronos --version\r\nexit\r\n", timeout=120)[0]
    assert f"chronos {__version__}".encode() in output


def test_other_pythons_are_ignored(portable, example, tmp_path):
    example("starter")
    user_site = tmp_path / "Python/Python312/site-packages"
    for folder in (tmp_path, user_site):
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("yaml.py", "sitecustomize.py", "other.pth"):
            (folder / name).write_text("import os; os._exit(9)\n")
    others = dict.fromkeys(("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "APPDATA"), str(tmp_path))
    environment = os.environ | others | {"PATH": str(Path(sys.executable).parent)}
    done = subprocess.run([portable / "chronos.exe", "validate"], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_each_library_has_its_licence_and_nothing_is_there_for_wine(portable):
    licensed = {folder.name.lower().replace("-", "_") for folder in (portable / "licences").iterdir()}
    libraries = {folder.name.partition("-")[0].lower() for folder in portable.rglob("*.dist-info")}
    assert libraries - licensed == {"chronos_cli"}
    assert {"python", "openssl", "vc14_runtime", "distlib"} <= licensed
    names = {file.name for file in portable.rglob("*")}
    assert not names & {"bcryptprimitives.dll", "ucrtbase.dll", "sitecustomize.py"}


@needs_windows
def test_a_quoted_path_may_end_in_a_backslash(program, example):
    example("starter")
    line = subprocess.list2cmdline(program) + r' explore ".\配置 包\" --write="新 脚本\" --controller "sword"'
    assert subprocess.run(line, capture_output=True).returncode == 0
    assert list(Path("新 脚本").rglob("*.yml"))


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        (r'C:\WINDOWS\system32\cmd.exe /c ""D:\a b\CHECK.cmd" D:\a&b "D:\c (d)""', [r"D:\a&b", r"D:\c (d)"]),
        (r'C:\WINDOWS\system32\cmd.exe /c ""D:\check.cmd" "', []),
        (r'"C:\WINDOWS\system32\cmd.exe" ', None),
        (r'cmd.exe /c ""D:\mine.cmd" D:\pack"', None),
    ],
)
def test_what_was_dropped(line, paths):
    assert dropped(line, "check.cmd") == paths
