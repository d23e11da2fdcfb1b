"""Gathers the licences of all that the portable zip holds. One that is missing, or is the GPL, stops the build."""

import json
import re
import shutil
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

from tools.windows.parts import CondaPackage

# For libraries whose wheel leaves its licence out.
_SUPPLIED = Path(__file__).with_name("files") / "licences"
_LICENCE_FILE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_HEADING = """The parts of this folder that others wrote, with their licences.
The full texts are in the folders beside this file. An indented line is a part that the library above it was built from.
本文件夹中由他人编写的部分及其许可证。许可证全文在本文件旁边的各个文件夹中。缩进的行是构建其上方的库时用到的部分。
"""


class LicenceError(Exception):
    pass


class Component(NamedTuple):
    """`texts` are by their name in the zip. `inside` has the title and licence of each part that it was built from."""

    name: str
    version: str
    licence: str
    texts: dict[str, Path]
    inside: tuple[tuple[str, str], ...] = ()


def of_conda_package(package: CondaPackage) -> Component:
    files = [file for file in package.licence_folder.iterdir() if file.suffix not in (".RTF", ".DOCX")]
    return Component(package.name, package.version, package.licence, {file.name: file for file in files})


def of_libraries(site: Path) -> list[Component]:
    return [of_library(each) for each in distributions(path=[str(site)]) if each.name != "chronos-cli"]


def of_library(library: Distribution) -> Component:
    about = {
        "/".join(file.parts[1:]): Path(file.locate())
        for file in library.files or ()
        if file.parts[0].endswith(".dist-info")
    }
    texts = {name.removeprefix("licenses/"): file for name, file in about.items() if _LICENCE_FILE.search(name)}
    texts = texts or {file.name: file for file in _SUPPLIED.glob(f"{library.name}.txt")}
    inside = [part for name, file in about.items() if name.startswith("sboms/") for part in _in_bill(file)]
    inside += [part for file in texts.values() for part in _bundled(file)]
    return Component(library.name, library.version, _declared(library), texts, tuple(sorted(set(inside))))


def write(components: Iterable[Component], folder: Path) -> None:
    lines = [_HEADING]
    for name, version, licence, texts, inside in sorted(components, key=lambda each: each.name.lower()):
        if not (licence and texts):
            raise LicenceError(f"{name} comes without its licence; put the text in {_SUPPLIED / name}.txt")
        for title, terms in ((name, licence), *inside):
            if is_gpl(terms):
                raise LicenceError(f"{title} is under {terms}")
        lines += [f"{name} {version}: {licence}", *(f"    {title}: {terms}" for title, terms in inside)]
        for path, file in texts.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name / path)
    (folder / "INDEX.txt").write_text("\n".join(lines) + "\n", "utf-8-sig", newline="\r\n")


def is_gpl(licence: str) -> bool:
    """Not where there is a choice, nor for a compiler's runtime, which any program may hold on its own terms."""
    choices = [licence] if " AND " in licence else licence.split(" OR ")
    return all(re.search(r"GPL(?!\S* WITH GCC-exception)|General Public", choice) for choice in choices)


def _declared(library: Distribution) -> str:
    fields = library.metadata
    classes = [each.rpartition(" :: ")[2] for each in fields.get_all("Classifier", []) if each.startswith("License")]
    return " AND ".join(fields.get_all("License-Expression") or classes or fields.get_all("License", []))


def _in_bill(file: Path) -> list[tuple[str, str]]:
    """A CycloneDX bill of materials, in which a wheel lists the Rust crates that it was built from."""
    return [
        (f"{part['name']} {part['version']}", licence.get("expression") or licence["license"]["id"])
        for part in json.loads(file.read_bytes()).get("components", ())
        for licence in part.get("licenses", ())
    ]


def _bundled(file: Path) -> list[tuple[str, str]]:
    """numpy lists what it bundles at the end of its licence."""
    return re.findall(r"^Name: (.+)\n(?:.+\n)*?License: (.+)", file.read_text("utf-8"), re.MULTILINE)
