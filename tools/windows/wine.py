"""Runs Windows programs under Debian's Wine 8. What Wine lacks is added to Wine, so programs run as they ship."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from tools.windows.parts import CACHE, CHECKOUT, cpython

_WINE = Path("/usr/lib/wine/wine64")
_SERVER = _WINE.with_name("wineserver")
_LINKER = "x86_64-w64-mingw32-ld"
_PREFIX = CACHE / "wine"
_ENVIRONMENT = {
    "WINEPREFIX": str(_PREFIX),
    "WINEDEBUG": "-all",
    # Wine's C runtime lacks functions that numpy calls. Python's WMI query aborts; without it, Python asks elsewhere.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;_wmi.pyd=",
    # Wine decodes file names by the locale.
    "LC_ALL": "C.UTF-8",
}


def windows_path(path: Path) -> str:
    return "Z:" + str(path.absolute()).replace("/", "\\")


def prepare() -> None:
    if not (_WINE.exists() and shutil.which(_LINKER)):
        sys.exit("first run: apt-get install --no-install-recommends wine64 binutils-mingw-w64-x86-64")
    if (_PREFIX / "complete").exists():
        return
    _PREFIX.mkdir(parents=True, exist_ok=True)
    # Wine says that it is Windows 7 unless told otherwise, which is older than this Python supports.
    _quietly(_WINE, "winecfg", "-v", "win10")
    _quietly(_SERVER, "--wait")
    system = _PREFIX / "drive_c/windows/system32"
    (system / "ucrtbase.dll").unlink()
    shutil.copyfile(cpython() / "ucrtbase.dll", system / "ucrtbase.dll")
    # Libraries that are built with Rust call ProcessPrng.
    exports = _PREFIX / "prng.def"
    exports.write_text("LIBRARY bcryptprimitives EXPORTS ProcessPrng = advapi32.SystemFunction036\n")
    subprocess.run([_LINKER, "--shared", "--entry", "0", "-o", system / "bcryptprimitives.dll", exports], check=True)
    (_PREFIX / "complete").touch()


def run(program: Path, *arguments: str, environment: Mapping[str, str]) -> int:
    """In the checkout. Output comes through a pipe, since Python cannot start with a Linux file as a stream."""
    # Wine's services start apart, or they would hold that pipe open. They stop after ten idle seconds.
    _quietly(_SERVER, "--persistent=10", check=False)
    _quietly(_WINE, "cmd", "/c", "exit")
    with subprocess.Popen(
        [_WINE, program, *arguments],
        cwd=CHECKOUT,
        env={**os.environ, **_ENVIRONMENT, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while chunk := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    return process.returncode


def _quietly(*command: str | Path, check: bool = True) -> None:
    nothing = subprocess.DEVNULL
    subprocess.run(command, env=os.environ | _ENVIRONMENT, stdin=nothing, stdout=nothing, stderr=nothing, check=check)
