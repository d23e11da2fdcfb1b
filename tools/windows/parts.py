"""Fetches CPython and libraries that were built for Windows. It runs none of them."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parents[2]
PYTHON_VERSION = "3.12"
# Outside the checkout, because Wine's folder has a link to the root of the disk.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "chronos-windows")


class CondaPackage(NamedTuple):
    name: str
    version: str
    licence: str
    licence_folder: Path
    files: list[str]


def cpython() -> Path:
    """conda-forge's build, with the DLLs that it needs. It is downloaded once."""
    folder = CACHE / f"cpython-{PYTHON_VERSION}"
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        asyncio.run(_install_cpython(folder))
        (folder / "complete").touch()
    return folder


async def _install_cpython(folder: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], [f"python {PYTHON_VERSION}.*"], platforms=["win-64", "noarch"])
    await rattler.install(
        records, folder, cache_dir=CACHE / "conda", platform=rattler.Subdir("win-64"), show_progress=False
    )


def conda_packages() -> list[CondaPackage]:
    records = [json.loads(file.read_bytes()) for file in sorted(cpython().glob("conda-meta/*.json"))]
    return [
        CondaPackage(
            each["name"],
            each["version"],
            each["license"],
            Path(each["extracted_package_dir"], "info/licenses"),
            each["files"],
        )
        for each in records
    ]


def build_wheel() -> Path:
    """By way of a source archive, so that nothing stale in `build/` gets into it."""
    _uv("build", "--clear", "--out-dir", CACHE / "wheel", CHECKOUT)
    return next(CACHE.glob("wheel/*.whl"))


def install(target: Path, *requirements: str) -> None:
    """pip cannot do this: it would choose dependencies for the system that it runs on."""
    for_windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    _uv("pip", "install", "--target", target, "--only-binary", ":all:", *for_windows, *requirements)
    shutil.rmtree(target / "bin", ignore_errors=True)  # Launchers for this system.


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", *arguments, "--quiet", "--python", sys.executable], check=True)
