"""A pack's files to its records. An unreadable part is marked, and the rest still loads."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from chronos_cli.pack.models import Models, index_models
from chronos_cli.pack.opening import empty_section, open_section, read_document
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import Client, read_client
from chronos_cli.pack.records.config import read_config
from chronos_cli.pack.records.controller import Controller, read_controller, resolve_inheritance
from chronos_cli.pack.records.forms import ID_KEYS, SETUP_FILE, Forms, forms_model_id, read_forms
from chronos_cli.pack.records.profession import (
    Profession,
    convert_old_setting,
    read_keybinding,
    read_profession,
    read_setting,
)
from chronos_cli.pack.records.scenario import read_scenario
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.schema.section import Reading, Section
from chronos_cli.workspace.files import PackFiles, shown
from chronos_cli.workspace.layout import CONFIG_FILE, FOLDERS, id_of, kind_of

Record = TypeVar("Record")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes many objects and frees none, so collecting meanwhile only doubles its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Shelf:
    """A pack's documents, opened by kind."""

    def __init__(self, files: PackFiles, with_scripts: bool) -> None:
        self.root = files.root
        self.reading = Reading()
        self.extended = False
        self.documents = {
            path: read_document(file, kind_of(path), self.reading)
            for path, file in files.files.items()
            if with_scripts or not path.startswith("scripts/")
        }

    def single(self, path: str, kind: str) -> tuple[Section, bool]:
        """The file's top section, empty if there is none, and whether what it says is known."""
        document = self.documents.get(path)
        top = open_section(document, kind, self.reading) if document else None
        known = top is not None or document is None or document.is_empty
        return top or empty_section(kind, shown(self.root / path), self.reading), known

    def each(self, folder: str, read: Callable[[str, Section], Record]) -> Registry[Record]:
        """A record for each file of the folder, by id."""
        records: Registry[Record] = Registry()
        for path, document in self.documents.items():
            if not path.startswith(f"{folder}/"):
                continue
            if path.endswith("/"):
                records.complete = False
            elif top := open_section(document, FOLDERS[folder], self.reading, self.extended):
                records[id_of(path)] = read(id_of(path), top)
            else:
                records.unreadable.add(id_of(path))
                if document.is_empty:
                    records.empty.add(id_of(path))
        return records


def load_pack(files: PackFiles, with_scripts: bool = True) -> Pack:
    shelf = _Shelf(files, with_scripts)
    config = read_config(*shelf.single(CONFIG_FILE, "config"))
    shelf.extended = config.extended
    controllers = shelf.each("controllers", read_controller)
    resolve_inheritance(controllers)
    setting = read_setting(*shelf.single("setting.yml", "setting"))
    written = shelf.each("professions", lambda _, top: read_profession(top))
    professions = list(written.values())
    if setting.old_form:
        loaded = [*controllers, *sorted(controllers.unreadable - controllers.empty)]
        professions.append(convert_old_setting(setting.source, loaded))
    scenarios = tuple(shelf.each("scripts", lambda _, top: read_scenario(top)).values())
    models = index_models(files.root, config, shelf.reading.faults)
    model_ids = [controller.model_id for controller in controllers.values()]
    for model_id in model_ids + [scenario.model.text for scenario in scenarios if scenario.model]:
        models.load(model_id, shelf.reading.faults)
    clients = shelf.each("client", read_client)
    return Pack(
        root=files.root,
        config=config,
        clients=clients,
        controllers=controllers,
        keybinding=read_keybinding(*shelf.single("keybinding.yml", "keybinding")),
        setting=setting,
        professions=_by_id(professions, written.hides_nothing and setting.default_profession is not None),
        all_professions=tuple(professions),
        forms=_forms(shelf, clients, controllers, models),
        models=models,
        scenarios=scenarios,
        documents=shelf.documents,
        near_misses=files.near_misses,
        other_folders=files.other_folders,
        faults=shelf.reading.faults,
    )


def _forms(shelf: _Shelf, clients: Registry[Client], controllers: Registry[Controller], models: Models) -> Forms | None:
    files = {folder: shelf.each(folder, lambda _, top: top) for folder in ID_KEYS}
    if SETUP_FILE not in shelf.documents and not any(files.values()):
        return None
    setup, _ = shelf.single(SETUP_FILE, "forms")
    model_id = forms_model_id(setup, controllers, models)
    models.load(model_id, shelf.reading.faults)
    return read_forms(setup, bool(setup.node), files, clients, models, model_id)


def _by_id(professions: list[Profession], all_read: bool) -> Registry[Profession]:
    by_id: Registry[Profession] = Registry(all_read and all(profession.id for profession in professions))
    for profession in professions:
        if profession.id:
            by_id.setdefault(profession.id, profession)
    return by_id
