"""From a script to its playback: finds its packs, loads each once, and refuses those with errors."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Fault, Finding, Severity
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.base.system_names import for_system
from chronos_cli.loader import PackLoader, collector_paused
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.parse.opening import open_section, read_document
from chronos_cli.pack.parse.scenario import read_scenario
from chronos_cli.pack.quick_script import quick_document
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import Reload
from chronos_cli.pack.schema.section import Name, Reading
from chronos_cli.rules.engine.check import check_pack, check_scenario, diagnose
from chronos_cli.scenario.playback import Playback
from chronos_cli.scenario.script_data import document_of
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.tree import Document, Text
from chronos_cli.workspace.discovery import existing, find_pack, pack_above
from chronos_cli.workspace.files import read_file, shown
from chronos_cli.workspace.layout import kind_of
from chronos_cli.workspace.snapshot import SourceFile


class UnsoundError(ChronosError):
    """A script or, if `pack` is given, that pack has errors."""

    def __init__(self, message: Message, diagnostics: list[Diagnostic], pack: Pack | None = None) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics
        self.pack = pack


class Staging:
    """With `force`, a pack with errors is played as far as it loaded. `texts` has every file that was read.

    `last_script` is the latest that was read, as it is written.
    A staging that is given the `loaders` of an earlier one parses only the files that have changed since.
    """

    def __init__(self, force: bool = False, loaders: dict[Path, PackLoader] | None = None) -> None:
        self._loaders = {} if loaders is None else loaders
        self.force = force
        self.texts: dict[str, Text] = {}
        self.last_script: Mapping[str, Any] = {}
        self.errors: dict[str, list[Diagnostic]] = {}
        self._packs: dict[str, Pack] = {}

    @property
    def packs(self) -> list[Pack]:
        return list(self._packs.values())

    def from_file(self, path: Path, unsaved: bytes | None = None) -> Playback:
        path = existing(path) if unsaved is None else path
        home = pack_above(path)
        inside = path.relative_to(home).as_posix() if home else path.name
        if path.name == "license.yml" or (home and kind_of(inside) not in (None, "script")):
            mend = msg('give a script from the scripts folder, or try --input "click:LEFT@0"')
            raise ChronosError(
                msg('"{path}" is one of the pack\'s own files, not a script', path=shown(path)), mend=mend
            )
        reading = Reading()
        file = read_file(path, FILE_LIMIT_BYTES) if unsaved is None else SourceFile(shown(path), unsaved)
        document = read_document(file, "script", reading)
        scenario = self._read(document, reading)
        if scenario.pack:
            return self._stage(scenario, self._named(scenario.pack, path.parent), path.parent)
        if home is None:
            mend = msg("move it into the pack's scripts folder, or give the pack's path under \"pack\"")
            raise ChronosError(msg("there is no pack above this script"), Span.of_file(scenario.file), mend)
        return self._stage(scenario, self._load(home), path.parent)

    def from_options(self, folder: Path, options: Mapping[str, str], steps: str) -> Playback:
        """A pack with one controller needs none named."""
        pack = self._load(find_pack(folder))
        if not options.keys() - {"until", "arena", "dummy", "rival", "bot"}:
            if len(pack.controllers) != 1:
                mend = msg("the controllers are: {names}", names=list(pack.controllers)) if pack.controllers else None
                raise ChronosError(
                    msg("say what to play, with --controller, --client, --form or --profession"), mend=mend
                )
            options = {"controller": next(iter(pack.controllers)), **options}
        document, reading = quick_document(options, steps), Reading()
        reading.faults += document.faults
        return self._stage(self._read(document, reading), pack, Path())

    def from_data(self, script: Mapping[str, Any], pack: Pack | Path | None) -> Playback:
        """Without `pack`, the script must name one. Its paths start from the current folder."""
        scenario = self.read_data(script, "<settings>")
        if isinstance(pack, Pack):
            self._loaders.setdefault(pack.root, PackLoader(pack.root, with_scripts=False))
            self._admit(os.path.realpath(pack.root), pack)
            pack = self._load(pack.root)
        elif pack:
            pack = self._load(find_pack(pack))
        elif scenario.pack:
            pack = self._named(scenario.pack, Path())
        else:
            raise ChronosError(msg('say which pack to play, under "pack"'))
        return self._stage(scenario, pack, Path())

    def read_data(self, script: Mapping[str, Any], file: str) -> Scenario:
        document, reading = document_of(script, file), Reading()
        reading.faults += document.faults
        return self._read(document, reading)

    def _read(self, document: Document, reading: Reading) -> Scenario:
        self.texts[document.text.file] = document.text
        top = open_section(document, "script", reading)
        scenario = read_scenario(top) if top else None
        if scenario is None and not reading.faults:
            mend = msg('write at least "controller" and "timeline"')
            reading.faults.append(
                Fault("missing-key", Finding(Span.of_file(document.text.file), msg("this script is empty"), mend))
            )
        if scenario is None or reading.faults:
            raise _unsound_script(diagnose(reading.faults))
        self.last_script = top.node if top else {}
        return scenario

    def _stage(self, scenario: Scenario, pack: Pack, folder: Path) -> Playback:
        pack, reloads = self.check(scenario, pack, folder)
        return Playback(pack, scenario, reloads)

    def check(self, scenario: Scenario, pack: Pack, folder: Path) -> tuple[Pack, dict[str, Pack]]:
        """The pack and those that the script reloads, each with the script's model. Raises if it cannot be played."""
        paths = [
            Name(step.path, step.span)
            for _, step, _, _ in scenario.steps
            if isinstance(step, Reload) and step.path is not None
        ]
        reloads = {path.text: self._named(path, folder) for path in paths}
        faults: list[Fault] = []
        if scenario.model:
            pack = self._with_model(pack, scenario.model, faults)
            reloads = {path: self._with_model(each, scenario.model, faults) for path, each in reloads.items()}
        found = check_scenario(scenario, pack, faults, [reloads[path.text] for path in paths])
        if errors := [diagnostic for diagnostic in found if diagnostic.severity is Severity.ERROR]:
            raise _unsound_script(errors)
        return pack, reloads

    def _with_model(self, pack: Pack, model: Name, faults: list[Fault]) -> Pack:
        pack, found = self._loaders[pack.root].with_model(pack, model.text)
        faults += found
        return pack

    def _named(self, path: Name, folder: Path) -> Pack:
        try:
            root = find_pack(folder / for_system(path.text))
        except ChronosError as error:
            raise ChronosError(error.message, path.span, error.mend) from None
        return self._load(root)

    def _load(self, root: Path) -> Pack:
        key = os.path.realpath(root)
        if key not in self._packs:
            loader = self._loaders.setdefault(root, PackLoader(root, with_scripts=False))
            with collector_paused():
                self._admit(key, loader.load())
        if self.errors[key] and not self.force:
            message = msg("not played, because its pack has errors; --force plays the parts that loaded")
            raise UnsoundError(message, self.errors[key], self._packs[key])
        return self._packs[key]

    def _admit(self, key: str, pack: Pack) -> None:
        """A mistake in one of the pack's other scripts does not stop this one."""
        scripts = {document.text.file for path, document in pack.documents.items() if kind_of(path) == "script"}
        errors = [found for found in check_pack(pack) if found.severity is Severity.ERROR]
        self._packs[key], self.errors[key] = pack, [found for found in errors if found.span.file not in scripts]
        self.texts |= {document.text.file: document.text for document in pack.all_documents}


def _unsound_script(diagnostics: list[Diagnostic]) -> UnsoundError:
    return UnsoundError(msg("not played, because the script has errors"), diagnostics)
