"""Where the disk meets `pack`: gives a pack as it is now, and parses again only the files that have changed."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chronos_cli.anim.model import MODEL_LIMIT_BYTES
from chronos_cli.base.diagnostic import Fault
from chronos_cli.pack.link.models import with_models
from chronos_cli.pack.link.pack import link
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.parse.file import ParsedFile, default_record, parse_file
from chronos_cli.pack.reuse import Reuse
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.workspace.files import folder_at, read_pack, shown
from chronos_cli.workspace.layout import CONFIG_FILE, JOURNAL_FILE, kind_of
from chronos_cli.workspace.models import ModelFiles
from chronos_cli.workspace.overlay import Overlay, with_overlay
from chronos_cli.workspace.snapshot import PackFiles, SourceFile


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


class PackLoader:
    """Keep it, and ask again. The packs that it gave earlier stay as they were, and share what has not changed."""

    def __init__(self, root: Path, *, with_scripts: bool = True) -> None:
        self.root = root
        self._with_scripts = with_scripts
        self._reuse = Reuse()
        self._saved: PackFiles | None = None
        self._models = ModelFiles(root, MODEL_LIMIT_BYTES)
        self._saved_mythic: dict[Path, dict[str, SourceFile]] = {}

    def load(self, overlay: Overlay | None = None, *, reread: bool = True, recovers: bool = True) -> Pack:
        """The pack on disk, under `overlay`. Without `reread`, the disk is taken to be as it last was.

        It first `recovers` from a change that was stopped half-way, and raises `ChronosError` if it cannot.
        """
        if reread or self._saved is None:
            if recovers and os.path.lexists(self.root / JOURNAL_FILE):
                from chronos_cli.workspace.transaction import recover

                recover(self.root)
            self._saved = read_pack(self.root, FILE_LIMIT_BYTES)
            self._models = ModelFiles(self.root, MODEL_LIMIT_BYTES)
            self._saved_mythic = {}
        return self.load_files(with_overlay(self._saved, overlay) if overlay else self._saved, overlay)

    @property
    def saved(self) -> PackFiles:
        """The files that the last `load` found on disk."""
        assert self._saved
        return self._saved

    def load_files(self, files: PackFiles, overlay: Overlay | None = None) -> Pack:
        """The pack that these files make, such as those of a git revision, with the models and MythicMobs on disk."""
        with collector_paused():
            pack = link(files, self._parse(files), self._default, self._models, self._reuse)
            if pack.config.mythic_folder is not None and (top := folder_at(self.root, pack.config.mythic_folder)):
                pack = self._with_mythic(pack, top, overlay or {})
        self._reuse.forget_unused()
        return pack

    def with_model(self, pack: Pack, model_id: str) -> tuple[Pack, list[Fault]]:
        """The pack with a model that it need not name itself, and the fault that this brings, if any."""
        models, faults = with_models(pack.models, [model_id], self._models, self._reuse)
        return pack._replace(models=models), faults

    def _with_mythic(self, pack: Pack, top: Path, overlay: Overlay) -> Pack:
        from chronos_cli.pack.link.mythic import link_mythic
        from chronos_cli.workspace.mythic import read_mythic, with_mythic_overlay

        if top not in self._saved_mythic:
            self._saved_mythic = {top: read_mythic(top, FILE_LIMIT_BYTES)}
        files = with_mythic_overlay(self._saved_mythic[top], top, self.root, overlay)
        return pack._replace(mythic=link_mythic(files, self._reuse))

    def _parse(self, files: PackFiles) -> dict[str, ParsedFile]:
        def parse(path: str, extended: bool = False) -> ParsedFile:
            return self._reuse.call(path, parse_file, path, files.files[path], extended and kind_of(path) == "client")

        extended = CONFIG_FILE in files.files and parse(CONFIG_FILE).record.extended
        paths = (path for path in files.files if self._with_scripts or not path.startswith("scripts/"))
        return {path: parse(path, extended) for path in paths}

    def _default(self, path: str) -> Any:
        return self._reuse.call(path, default_record, path, shown(self.root / path))
