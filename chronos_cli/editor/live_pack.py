"""One pack as the editor has it: the disk, under the text of the open files."""

import os
from collections.abc import Iterator
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError, Diagnostic
from chronos_cli.base.system_names import for_system, from_system
from chronos_cli.editor.known_problems import KnownProblems
from chronos_cli.loader import PackLoader
from chronos_cli.pack.records.config import Config
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.engine.check import check_meaning
from chronos_cli.rules.engine.local_findings import LocalFindings, findings_of
from chronos_cli.semantics.meaning import Meaning
from chronos_cli.workspace.files import relative_path
from chronos_cli.workspace.layout import CONFIG_FILE, is_near_miss, kind_of, mythic_kind_of
from chronos_cli.workspace.overlay import Overlay


def path_of(file: str) -> Path:
    """The absolute path of a file that a span names."""
    return Path(os.path.abspath(for_system(file)))  # noqa: PTH100 - the editor knows a link by its own path.


def encoded(content: str) -> bytes:
    """An editor can hold half of a surrogate pair. That gives the diagnostic of a file that is not UTF-8."""
    return content.encode("utf-8", "surrogatepass")


def is_of_pack(inside: str) -> bool:
    """Whether a file at this path from a pack's root is read, or is reported for nearly being one that is."""
    return "/." not in f"/{inside}" and bool(kind_of(inside) or is_near_miss(inside))


class LivePack:
    """A change is only noted. The work is done when something is asked.

    `load_error` is the last that would have stopped a command. An editor goes on with the files as they are.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.unsaved: dict[str, bytes] = {}
        self.load_error: ChronosError | None = None
        self._loader = PackLoader(root)
        self._local = LocalFindings()
        self._known = KnownProblems()
        self._meaning: Meaning | None = None
        self._config: Config | None = None
        self._diagnostics: list[Diagnostic] | None = None
        self._is_loaded = self._is_read = False

    def inside(self, path: Path) -> str:
        """The path from the pack's root. It starts with `..` for a file outside."""
        return relative_path(path, self.root) or from_system(path.as_posix())

    def reads(self, path: Path) -> bool:
        if is_of_pack(self.inside(path)):
            return True
        top = self._folder(self.config.mythic_folder)
        return bool(top and path.is_relative_to(top) and mythic_kind_of(path.relative_to(top).as_posix()))

    @property
    def config(self) -> Config:
        """Nothing is loaded for it while only other files change."""
        self._config = self._config or self.meaning.pack.config
        return self._config

    def folders(self) -> list[Path]:
        """Those that hold its files."""
        names = [*(name.text for name in self.config.model_folders), self.config.mythic_folder]
        return [self.root, *filter(None, map(self._folder, names))]

    def _folder(self, name: str | None) -> Path | None:
        return None if name is None else Path(os.path.normpath(self.root / for_system(name)))

    def set_text(self, path: Path, content: str | None) -> None:
        """With None, the file is again what the disk has."""
        if content is None:
            self.unsaved.pop(self.inside(path), None)
        else:
            self.unsaved[self.inside(path)] = encoded(content)
        self._is_loaded, self._diagnostics = False, None
        if path.name == CONFIG_FILE:
            self._config, self._known = None, KnownProblems()

    def disk_changed(self) -> None:
        self._is_read = self._is_loaded = False
        self._diagnostics = self._config = None
        self._known = KnownProblems()

    @property
    def meaning(self) -> Meaning:
        if self._meaning is None or not self._is_loaded:
            self._meaning = self.supposing({})
            self._is_loaded = True
        return self._meaning

    def supposing(self, changes: Overlay) -> Meaning:
        """What the pack would mean with these changes."""
        overlay = {**self.unsaved, **changes}
        try:
            pack = self._loader.load(overlay, reread=not self._is_read)
        except ChronosError as error:
            self.load_error = error
            pack = self._loader.load(overlay, recovers=False)
        self._is_read = True
        return Meaning(pack, self._meaning)

    def check(self) -> Iterator[None]:
        """Works out `diagnostics` in short steps. After a change, drop it and start another."""
        if self._diagnostics is None:
            meaning = self.meaning
            yield
            yield from self._local.update(meaning)
            known = self._local.by_rule()
            for name in filter(meaning.pack.config.runs, RULES):
                if name not in known:
                    known[name] = findings_of(name, meaning)
                    yield
            self._diagnostics = self._known.only_new(meaning.pack, check_meaning(meaning, known))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        for _ in self.check():
            pass
        return self._diagnostics or []
