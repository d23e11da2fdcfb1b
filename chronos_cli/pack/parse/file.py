"""One file of any kind to its record. An unreadable part is marked, and the rest is still read."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from chronos_cli.base.diagnostic import Fault
from chronos_cli.pack.parse.client import read_client
from chronos_cli.pack.parse.config import read_config
from chronos_cli.pack.parse.controller import read_controller
from chronos_cli.pack.parse.forms import read_charm, read_form, read_setup
from chronos_cli.pack.parse.opening import empty_section, open_section, read_document
from chronos_cli.pack.parse.profession import read_keybinding, read_profession, read_setting
from chronos_cli.pack.parse.scenario import read_scenario
from chronos_cli.pack.parse.skill import read_skill
from chronos_cli.pack.parse.weapon import read_weapon
from chronos_cli.pack.schema.section import Reading, Section
from chronos_cli.source.tree import Document
from chronos_cli.workspace.layout import ROOT_FILES, id_of, kind_of
from chronos_cli.workspace.snapshot import SourceFile

# Each is given the file's top section, and whether what the file says is known.
_ROOT_READERS: Mapping[str, Callable[[Section, bool], object]] = {
    "config": read_config,
    "setting": read_setting,
    "keybinding": read_keybinding,
    "forms": lambda top, _: read_setup(top),
}
# Each is given the id that the file's path makes, and its top section.
_FOLDER_READERS: Mapping[str, Callable[[str, Section], object]] = {
    "client": read_client,
    "controller": read_controller,
    "profession": lambda _, top: read_profession(top),
    "form": lambda _, top: read_form(top),
    "weapon": lambda _, top: read_weapon(top),
    "skill": lambda _, top: read_skill(top),
    "charm": lambda _, top: read_charm(top),
    "script": lambda _, top: read_scenario(top),
}


class ParsedFile(NamedTuple):
    """Never changed. If nothing in it can be used, `record` is None, or the defaults for a file in the pack's root."""

    document: Document
    record: Any
    faults: tuple[Fault, ...]


def parse_file(path: str, file: SourceFile, extended: bool) -> ParsedFile:
    """`path` is from the pack's root. `extended` is the dialect, which only a client depends on."""
    kind, reading, record = kind_of(path), Reading(), None
    document = read_document(file, kind, reading)
    top = open_section(document, kind, reading, extended) if kind else None
    if kind and path in ROOT_FILES:
        known = top is not None or document.is_empty
        record = _ROOT_READERS[kind](top or empty_section(kind, file.name, reading), known)
    elif kind and top:
        record = _FOLDER_READERS[kind](id_of(path), top)
    return ParsedFile(document, record, reading.close())


def default_record(path: str, name: str) -> Any:
    """Stands for a file of the pack's root that is not there. `name` is the path that people would see."""
    kind, reading = ROOT_FILES[path], Reading()
    reading.close()
    return _ROOT_READERS[kind](empty_section(kind, name, reading), True)
