"""`python -m tools.windows.test [--zip FILE] [PYTEST ARGUMENTS]` runs tests on Windows Python, under Wine.

With no arguments for pytest, it runs the short set. `tests` is the whole suite.
"""

import argparse
import shutil
import sys
from pathlib import Path

from tools.windows import parts, portable, wine

# Every command as a real program, and the code that deals with the system itself.
SHORT_SET = (
    "tests/windows",
    "tests/workspace",
    "tests/cli/test_paths.py",
    "tests/cli/test_rename.py",
    "tests/cli/test_watch.py",
    "tests/cli/commands/test_reload.py",
)
_AT_START = """
import sys, _winapi
del _winapi.CopyFile2  # Tests copy packs with shutil, and Wine aborts in the call that it prefers.
sys.path.append({checkout!r})
import chronos_cli
chronos_cli.__path__.append({checkout!r})  # For packs/ and schemas/.
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--zip", type=Path, help="the portable zip to test; by default, a new one")
    options, for_pytest = parser.parse_known_args()
    wine.prepare()
    archive = options.zip or portable.build(parts.CACHE / "portable.zip")
    pytest = ("-m", "pytest", *(for_pytest or SHORT_SET))
    return wine.run(_python(), *pytest, environment={"CHRONOS_TEST_ZIP": wine.windows_path(archive)})


def _python() -> Path:
    """It has the libraries, and takes chronos from the checkout."""
    folder = parts.CACHE / f"tests-{parts.PYTHON_VERSION}"
    left_out = shutil.ignore_patterns("*.pdb", "ucrtbase.dll", "api-ms-*")
    shutil.copytree(parts.cpython(), folder, ignore=left_out, dirs_exist_ok=True)
    parts.install(folder / "Lib/site-packages", "-r", str(parts.CHECKOUT / "pyproject.toml"), "--extra", "test")
    (folder / "Lib/sitecustomize.py").write_text(_AT_START.format(checkout=wine.windows_path(parts.CHECKOUT)), "utf-8")
    return folder / "python.exe"


if __name__ == "__main__":
    sys.exit(main())
