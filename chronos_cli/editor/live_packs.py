"""All the packs that an editor has met, and which of them each file belongs to."""

import re
from collections.abc import Iterable
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.editor.live_pack import LivePack, is_of_pack
from chronos_cli.workspace.discovery import find_packs, is_surely_pack, pack_above
from chronos_cli.workspace.files import read_file, walk
from chronos_cli.workspace.layout import CONFIG_FILE, is_script_name

_OUR_KEYS = re.compile(rb"client_controller_id|initial_state|state_name|\b(?:setting|combo|animation) *:")
_BYTES_SEARCHED = 64 * 1024


def packs_in(folder: Path) -> list[Path]:
    """The roots of those in or around a folder."""
    try:
        return [root for root in find_packs([folder]) if is_surely_pack(root) and not _is_foreign(root)]
    except ChronosError:
        return []


class LivePacks:
    """A method that changes something gives the packs that must be checked again."""

    def __init__(self) -> None:
        self.by_root: dict[Path, LivePack] = {}
        self._open: dict[Path, str] = {}
        self._owners: dict[Path, list[LivePack]] = {}

    def add(self, root: Path) -> LivePack:
        if root not in self.by_root:
            pack = self.by_root[root] = LivePack(root)
            self._share_open_files(pack)
        return self.by_root[root]

    def owners(self, path: Path) -> list[LivePack]:
        """No pack, for a file that is no business of ours."""
        if path not in self._owners:
            if root := _root_of(path):
                self.add(root)
            self._owners[path] = [pack for pack in self.by_root.values() if pack.reads(path)]
        return self._owners[path]

    def set_text(self, path: Path, content: str | None) -> list[LivePack]:
        """None closes the file."""
        owners = self.owners(path)
        if content is None:
            self._open.pop(path, None)
        else:
            self._open[path] = content
        for pack in owners:
            pack.set_text(path, content)
            if path.name == CONFIG_FILE:
                self._share_open_files(pack)
        return owners

    def disk_changed(self, paths: Iterable[Path]) -> list[LivePack]:
        """Each path is a file or a folder. A pack that is gone is given too, but is no longer in `by_root`."""
        paths, known = list(paths), list(self.by_root.values())
        changed = [pack for pack in known if any(_touches(path, pack) for path in paths)]
        self._owners = {}
        for pack in changed:
            pack.disk_changed()
            if not pack.unsaved and not is_surely_pack(pack.root):
                del self.by_root[pack.root]
            else:
                self._share_open_files(pack)
        # A new file may have made a pack of its folder.
        unowned = [path for path in self._open if not any(pack.inside(path) in pack.unsaved for pack in known)]
        for path in (*unowned, *(path for path in paths if not any(_touches(path, pack) for pack in changed))):
            for root in packs_in(path) if path.is_dir() else filter(None, [_root_of(path)]):
                if path in self._open or is_surely_pack(root):
                    self.add(root)
        return changed + [pack for pack in self.by_root.values() if pack not in known]

    def _share_open_files(self, pack: LivePack) -> None:
        """Which files a pack reads can change, since chronos.toml names the MythicMobs folder."""
        self._owners = {}
        pack.unsaved = {inside: data for inside, data in pack.unsaved.items() if is_of_pack(inside)}
        # Those of the pack itself come first: chronos.toml may be among them.
        for path, content in sorted(self._open.items(), key=lambda each: not is_of_pack(pack.inside(each[0]))):
            if pack.reads(path):
                pack.set_text(path, content)


def _touches(path: Path, pack: LivePack) -> bool:
    return path.is_relative_to(pack.root) or any(
        path.is_relative_to(folder) or folder.is_relative_to(path) for folder in pack.folders()
    )


def _root_of(path: Path) -> Path | None:
    """Other plugins have a `setting.yml` too. But a pack's first controller or client counts before it is saved."""
    root = pack_above(path)
    if root is None or not is_of_pack(path.relative_to(root).as_posix()):
        beside = (folder.with_name("Chronos") for folder in path.parents if folder.name == "MythicMobs")
        return next(filter(is_surely_pack, beside), None)
    if _is_foreign(root):
        return None
    return root if is_surely_pack(root) or path.relative_to(root).parts[0] in ("client", "controllers") else None


def _is_foreign(root: Path) -> bool:
    """Other projects have `controllers/` too. `validate` is asked to check a folder, but an editor opens any."""
    if root.name == "Chronos" or any((root / name).exists() for name in (CONFIG_FILE, "keybinding.yml", "forms.yml")):
        return False
    has_text = False
    for part in ("controllers", "client"):
        for folder, _, names in walk(root / part):
            for name in filter(is_script_name, names):
                data = read_file(folder / name, _BYTES_SEARCHED).data
                if _OUR_KEYS.search(data):
                    return False
                has_text = has_text or bool(data.strip())
    return has_text
