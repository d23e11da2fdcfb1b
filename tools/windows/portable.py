"""`python -m tools.windows.portable` builds the zip that runs on Windows with nothing installed, in `dist/`."""

import io
import shutil
from fnmatch import fnmatch
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from chronos_cli import __version__
from tools.windows import licences, parts

_FILES = Path(__file__).with_name("files")
_TAG = parts.PYTHON_VERSION.replace(".", "")

# What is taken from each of CPython's packages. Windows 10 has the rest of the C runtime.
_TAKEN = {
    "python": ("python.exe", "python3*.dll", "DLLs/*.pyd", "Lib/*.py"),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll"),
    "bzip2": ("Library/bin/*.dll",),
    "libexpat": ("Library/bin/*.dll",),
    "libffi": ("Library/bin/*.dll",),
    "liblzma": ("Library/bin/*.dll",),
    "libzlib": ("zlib.dll",),
    "openssl": ("Library/bin/*.dll",),
}
_UNUSED_MODULES = (
    *("ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data", "sqlite3", "test", "tkinter", "turtle*", "venv"),
    *("_ctypes_test", "_msi", "_sqlite3", "_test*", "_tkinter", "winsound", "xxlimited*"),
)
_UNUSED_IN_LIBRARIES = ("numpy/**/tests", "numpy/f2py", "numpy/_core/include", "numpy/random/_examples")
_FOR_DEVELOPERS = (".pyi", ".pxd", ".pyx", ".lib", ".c", ".h")


def build(archive: Path) -> Path:
    with TemporaryDirectory() as scratch:
        top = Path(scratch, "chronos")
        site = top / "python/Lib/site-packages"
        _add_python(top / "python")
        parts.install(site, str(parts.build_wheel()))
        _trim(site)
        _add_launchers(top, site)
        packages = [each for each in parts.conda_packages() if each.name in _TAKEN]
        components = [*map(licences.of_conda_package, packages), *licences.of_libraries(site)]
        licences.write([*components, licences.of_library(distribution("distlib"))], top / "licences")
        archive.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for file in sorted(filter(Path.is_file, top.rglob("*"))):
                zipped.write(file, file.relative_to(scratch))
    return archive


def _add_python(folder: Path) -> None:
    source = parts.cpython()
    for package in parts.conda_packages():
        for name in package.files:
            if any(fnmatch(name, pattern) for pattern in _TAKEN.get(package.name, ())) and not _is_unused(name):
                # Windows finds a DLL beside the program before any other.
                target = folder / name.removeprefix("Library/bin/")
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / name, target)
    # With this file, Python takes no path from the registry, from PYTHONPATH or from the user's own packages.
    _write_text(folder / f"python{_TAG}._pth", "DLLs\nLib\nLib\\site-packages\n")


def _is_unused(name: str) -> bool:
    module = name.removeprefix("Lib/").removeprefix("DLLs/").partition("/")[0].partition(".")[0]
    return any(fnmatch(module, pattern) for pattern in _UNUSED_MODULES)


def _trim(site: Path) -> None:
    for folder in [folder for pattern in _UNUSED_IN_LIBRARIES for folder in site.glob(pattern)]:
        shutil.rmtree(folder)
    for file in list(site.rglob("*")):
        # direct_url.json has the path at which the wheel was built.
        if file.suffix in _FOR_DEVELOPERS or file.name in ("direct_url.json", "uv_cache.json", ".lock"):
            file.unlink()


def _add_launchers(top: Path, site: Path) -> None:
    (top / "chronos.exe").write_bytes(_program())
    shutil.copyfile(_FILES / "chronos_drop.py", site / "chronos_drop.py")
    for name, command in (("check", "validate"), ("play", "play")):
        _write_text(top / f"{name}.cmd", (_FILES / "drop.cmd").read_text("utf-8").replace("COMMAND", command))
    _write_text(top / "terminal.cmd", (_FILES / "terminal.cmd").read_text("utf-8"))
    # Without the mark, an old Notepad reads it as GBK.
    _write_text(top / "README.txt", "\ufeff" + (_FILES / "README.txt").read_text("utf-8"))


def _program() -> bytes:
    """The launcher that pip uses. Unlike a .cmd file, it can be started by an editor, and it leaves `&` alone."""
    with ZipFile(script := io.BytesIO(), "w") as zipped:
        zipped.writestr("__main__.py", "from chronos_drop import start\n\nstart()\n")
    launcher = files("distlib").joinpath("t64.exe").read_bytes()
    # mctools has a bad escape, of which Python warns when it first compiles it.
    return launcher + b"#!<launcher_dir>\\python\\python.exe -I -W ignore::SyntaxWarning\r\n" + script.getvalue()


def _write_text(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\r\n")


if __name__ == "__main__":
    built = build(parts.CHECKOUT / f"dist/chronos-{__version__}-windows.zip")
    print(f"{built} ({built.stat().st_size / 1e6:.0f} MB)")
