"""The pack in play: the last sound one from the disk, under the numbers that were dragged and not yet saved."""

import operator
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from chronos_cli import api
from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Severity
from chronos_cli.base.edit import FileChange
from chronos_cli.base.message import Message, counted, msg
from chronos_cli.base.system_names import for_system
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.play.bars import Bar, Handle, handles
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from chronos_cli.source.edits.apply import apply_edits
from chronos_cli.source.edits.paths import origin_of, set_value
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_file, shown
from chronos_cli.workspace.overlay import overlay_of
from chronos_cli.workspace.transaction import write_changes


class Tuning(NamedTuple):
    """`saved` is what the file says."""

    saved: float
    ms: int


class Workbench:
    """`pack` is `saved` with `changes`. `errors` are those of the disk, when it is not what is in play."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._loader = PackLoader(root, with_scripts=False)
        self.saved = self.pack = self._loader.load()
        self.errors = _errors(self.pack)
        self.tunings: dict[Handle, Tuning] = {}
        self.changes: list[FileChange] = []

    def reread(self) -> list[Message]:
        """After a save. A dragged number stays, unless the file has changed that very number."""
        pack = self._loader.load()
        self.errors = _errors(pack)
        if self.errors or _is_same(pack, self.saved):
            return []
        values, before = handles(pack), len(self.tunings)
        kept = {handle: each for handle, each in self.tunings.items() if values.get(handle) == each.saved}
        self.saved = pack
        try:
            self._apply(kept)
        except ChronosError:
            self.discard()
        if not (lost := before - len(self.tunings)):
            return []
        return [
            counted(
                "{count} dragged value gave way to the file", "{count} dragged values gave way to the file", count=lost
            )
        ]

    def tune(self, handle: Handle, ms: int) -> None:
        """Raises `ChronosError`, and changes nothing, if the pack would have an error."""
        self._need_sound_disk()
        saved = handles(self.saved).get(handle)
        if saved is None:
            raise ChronosError(msg("this value is no longer in the pack"))
        others = {other: each for other, each in self.tunings.items() if self._home(other) != self._home(handle)}
        self._apply(others if ms == saved else {**others, handle: Tuning(saved, ms)})

    def discard(self) -> None:
        self.tunings, self.changes, self.pack = {}, [], self.saved

    def save(self) -> None:
        self._need_sound_disk()
        self.write(self.changes)
        self.tunings, self.changes, self.saved = {}, [], self.pack
        self.reread()

    def write(self, changes: list[FileChange]) -> None:
        top = Path(os.path.realpath(self.root))
        for change in changes:
            if not Path(os.path.realpath(for_system(change.file))).is_relative_to(top):
                message = msg('"{path}" is linked to a place outside the pack, so nothing is written', path=change.file)
                raise ChronosError(message)
        write_changes(self.root, changes)

    def sharing(self, bar: Bar, handle: Handle) -> Message | None:
        """Where a value lives, if that is not in this move alone."""
        text = self.pack.documents[handle.file].text
        origin = origin_of(text, handle.path) or origin_of(text, handle.path[:-1])
        place = f"{handle.file}:{origin.span.line}" if origin else handle.file
        if origin and origin.anchor:
            return msg('from "&{name}" at {place}; all that use it change too', name=origin.anchor, place=place)
        if bar.parent:
            return msg('from the parent "{name}" at {place}; its heirs change too', name=bar.parent, place=place)
        return None

    def _home(self, handle: Handle) -> object:
        """Handles that reach one anchor are one number."""
        origin = origin_of(self.saved.documents[handle.file].text, handle.path)
        return origin.span if origin else handle

    def _need_sound_disk(self) -> None:
        if self.errors:
            raise ChronosError(msg("fix the errors in the saved files first"))

    def _apply(self, tunings: Mapping[Handle, Tuning]) -> None:
        changes: dict[str, FileChange] = {}
        for (file, path), tuning in tunings.items():
            if file not in changes:
                place = self.root / for_system(file)
                data = read_file(place, FILE_LIMIT_BYTES).data
                changes[file] = FileChange(shown(place), data, data)
            name, _, data, _ = changes[file]
            text = Text(name, data.decode("utf-8-sig", "replace"))
            changes[file] = changes[file]._replace(
                after=apply_edits(data, set_value(text, path, tuning.ms, shared=True))
            )
        pack = self._loader.load(overlay_of(self.root, changes.values()), reread=False) if changes else self.saved
        if changes and (errors := _errors(pack)):
            raise ChronosError(errors[0].message, errors[0].span)
        self.tunings, self.changes, self.pack = dict(tunings), list(changes.values()), pack


def _errors(pack: Pack) -> list[Diagnostic]:
    return [each for each in api.validate(pack) if each.severity is Severity.ERROR]


def _is_same(one: Pack, other: Pack) -> bool:
    """The loader gives the same object for a model that has not changed."""
    texts = [[(each.text.file, each.text.content) for each in pack.all_documents] for pack in (one, other)]
    same_models = one.models.keys() == other.models.keys()
    return texts[0] == texts[1] and same_models and all(map(operator.is_, one.models.values(), other.models.values()))
