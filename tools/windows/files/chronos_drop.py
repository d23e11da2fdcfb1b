"""The portable zip's ways in: `chronos.exe`, and `python -m chronos_drop COMMAND SCRIPT [PATH...]` for a .cmd file."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from chronos_cli.cli.main import main

# In both languages at once, since whoever reads it has not yet learnt of --lang.
_ADVICE = """请把配置包的文件夹（通常是 plugins\\Chronos）拖到 check.cmd 上来检查，或拖到 play.cmd 上来试玩。
想输入命令，或者还没有配置包，请双击 terminal.cmd。

Drop a pack's folder (often plugins\\Chronos) on check.cmd to check it, or on play.cmd to play it.
To type commands, or if you have no pack yet, double-click terminal.cmd.
"""


def start() -> None:
    """A window that Explorer has opened for `chronos.exe` would close before anyone could read it."""
    if _has_own_window() and all(map(os.path.exists, sys.argv[1:])):
        _advise()
        input()
    else:
        main()


def _has_own_window() -> bool:
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty():
        import ctypes

        launcher_and_python = 2
        return bool(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 1)(), 1) == launcher_and_python)
    return False


def dropped(cmd_line: str, script: str) -> list[str] | None:
    """The paths in a line such as `cmd /c ""C:\\check.cmd" C:\\a&b"`. None if cmd was started in another way."""
    found = re.search(rf' /c ""[^"]*\\{re.escape(script)}"(.*)" *$', cmd_line, re.IGNORECASE)
    return [each.strip('"') for each in re.findall(r'"[^"]*"|[^ ]+', found[1])] if found else None


def _advise() -> None:
    sys.stdout.buffer.write(_ADVICE.encode() + b"\n")
    sys.stdout.flush()


def _run(command: str, script: str, *given: str) -> None:
    paths = dropped(os.environ.get("CHRONOS_CMD_LINE", ""), script)
    if command == "--was-dropped":
        sys.exit(paths is None)
    if not (paths or given):
        _advise()
        sys.exit(2)
    if paths and all(Path(path).is_absolute() for path in paths):
        # Messages give paths from the working folder, which Explorer leaves anywhere.
        with suppress(OSError):
            os.chdir(Path(paths[0]).parent)
    sys.argv[1:] = [command, *(paths or given)]
    main()


if __name__ == "__main__":
    _run(*sys.argv[1:])
