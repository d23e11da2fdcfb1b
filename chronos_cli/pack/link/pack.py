"""All the parsed files of a pack, joined."""

from collections.abc import Callable, Mapping
from typing import Any

from chronos_cli.pack.link.forms import forms_model_id, link_forms
from chronos_cli.pack.link.inheritance import link_controllers
from chronos_cli.pack.link.models import ModelSource, index_models, with_models
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.parse.file import ParsedFile
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.forms import ID_KEYS, SETUP_FILE
from chronos_cli.pack.records.profession import Profession
from chronos_cli.pack.registry import Registry
from chronos_cli.pack.reuse import Reuse
from chronos_cli.pack.schema.section import Name
from chronos_cli.workspace.layout import CONFIG_FILE, FOLDERS, id_of
from chronos_cli.workspace.snapshot import PackFiles


def link(
    files: PackFiles,
    parsed: Mapping[str, ParsedFile],
    default_of: Callable[[str], Any],
    source: ModelSource,
    reuse: Reuse,
) -> Pack:
    """`default_of` gives the record that stands for a missing file of the pack's root."""

    def single(path: str) -> Any:
        return parsed[path].record if path in parsed else default_of(path)

    folders = _by_folder(parsed)
    config, setting = single(CONFIG_FILE), single("setting.yml")
    controllers = link_controllers(folders["controllers"], reuse)
    scenarios = tuple(folders["scripts"].values())
    professions = list(folders["professions"].values())
    if setting.profession:
        professions.append(_allowing_all(setting.profession, controllers))

    index, folder_faults = index_models(config, source)
    form_files = {folder: folders[folder] for folder in ID_KEYS}
    setup = single(SETUP_FILE) if SETUP_FILE in parsed or any(form_files.values()) else None
    forms_model = forms_model_id(setup.source, controllers, index) if setup else ""
    model_ids = [controller.model_id for controller in controllers.values()]
    model_ids += [scenario.model.text for scenario in scenarios if scenario.model]
    models, model_faults = with_models(index, [*model_ids, forms_model], source, reuse)

    all_read = folders["professions"].hides_nothing and setting.default_profession is not None
    return Pack(
        root=files.root,
        config=config,
        clients=folders["client"],
        controllers=controllers,
        keybinding=single("keybinding.yml"),
        setting=setting,
        professions=_by_id(professions, all_read),
        all_professions=tuple(professions),
        forms=link_forms(setup, form_files, folders["client"], models, forms_model) if setup else None,
        models=models,
        scenarios=scenarios,
        documents={path: file.document for path, file in parsed.items()},
        near_misses=files.near_misses,
        other_folders=files.other_folders,
        faults=(*(fault for file in parsed.values() for fault in file.faults), *folder_faults, *model_faults),
    )


def _by_folder(parsed: Mapping[str, ParsedFile]) -> dict[str, Registry[Any]]:
    """Each folder's records, by the id that their path makes."""
    folders: dict[str, Registry[Any]] = {folder: Registry() for folder in FOLDERS}
    for path, file in parsed.items():
        records = folders.get(path.partition("/")[0])
        if records is None:
            continue
        if path.endswith("/"):
            records.complete = False
        elif file.record is not None:
            records[id_of(path)] = file.record
        else:
            records.unreadable.add(id_of(path))
            if file.document.is_empty:
                records.empty.add(id_of(path))
    return folders


def _allowing_all(converted: Profession, controllers: Registry[Controller]) -> Profession:
    allowed: Registry[Name] = Registry()
    for name in (*controllers, *sorted(controllers.unreadable - controllers.empty)):
        allowed[name] = Name(name, converted.source.span)
    return converted._replace(allowed=allowed)


def _by_id(professions: list[Profession], all_read: bool) -> Registry[Profession]:
    by_id: Registry[Profession] = Registry(all_read and all(profession.id for profession in professions))
    for profession in professions:
        if profession.id:
            by_id.setdefault(profession.id, profession)
    return by_id
