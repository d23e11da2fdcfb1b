"""Applies fixes in memory, round after round, and keeps out those that would make a new error."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from chronos_cli.analysis.fixes.catalog import Fixes, fix_in
from chronos_cli.analysis.fixes.site import File
from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.base.edit import Edit, FileChange, Fix
from chronos_cli.loader import PackLoader
from chronos_cli.pack.pack import Pack
from chronos_cli.rules.engine.check import check_pack, diagnose
from chronos_cli.source.edits.apply import apply_edits
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.workspace.overlay import path_from

# How many further rounds may clear the errors that a fix brings to light.
_LOOK_AHEAD = 12


class Outcome(NamedTuple):
    """`pack` and `diagnostics` are as they will be. `refused` have a fix that would make a new error."""

    changes: list[FileChange]
    pack: Pack
    diagnostics: list[Diagnostic]
    fixed: int
    refused: list[Diagnostic]


class _Draft(NamedTuple):
    """`overlay` has the changed files, by their path from the pack's root."""

    overlay: Mapping[str, bytes]
    pack: Pack
    diagnostics: list[Diagnostic]
    fixed: int


class _Offer(NamedTuple):
    diagnostic: Diagnostic
    fix: Fix
    uncovers: bool


def fix_pack(loader: PackLoader, read: Callable[[Text], bytes], *, unsafe: bool) -> Outcome:
    """Nothing is written. `read` gives the bytes from which a text was loaded."""
    return _Fixing(loader, read, unsafe).run()


class _Fixing:
    def __init__(self, loader: PackLoader, read: Callable[[Text], bytes], unsafe: bool) -> None:
        self._loader, self._read, self._unsafe = loader, read, unsafe
        self._saved: dict[str, bytes] = {}
        self._first = loader.load()
        self._paths = {each.text.file: path_from(loader.root, each.text.file) for each in self._first.all_documents}
        self._paths |= {document.text.file: path for path, document in self._first.documents.items()}
        self._texts = {self._paths[each.text.file]: each.text for each in self._first.all_documents}

    def run(self) -> Outcome:
        draft = _Draft({}, self._first, check_pack(self._first), 0)
        seen = {hash(frozenset(draft.overlay.items()))}
        # Two guesses could undo each other for ever.
        while (better := self._round(draft)) and (mark := hash(frozenset(better.overlay.items()))) not in seen:
            seen.add(mark)
            draft = better
        changes = [
            FileChange(self._texts[path].file, self._saved[path], data)
            for path, data in sorted(draft.overlay.items())
            if data != self._saved[path]
        ]
        refused = [offer.diagnostic for offer in self._offers(draft, draft.diagnostics)]
        return Outcome(changes, draft.pack, draft.diagnostics, draft.fixed, refused)

    def _round(self, draft: _Draft) -> _Draft | None:
        """What is certain goes before a guess. An ignore goes last, since another mistake may be hiding its use."""
        stages: dict[tuple[bool, bool, bool], list[_Offer]] = {}
        for offer in self._offers(draft, draft.diagnostics):
            stage = (offer.diagnostic.rule == "unused-ignore", not offer.uncovers, not offer.fix.safe)
            stages.setdefault(stage, []).append(offer)
        return next(filter(None, (self._most(draft, stages[stage]) for stage in sorted(stages))), None)

    def _offers(self, draft: _Draft, diagnostics: Iterable[Diagnostic]) -> list[_Offer]:
        fixes, offers = Fixes(draft.pack), []
        for diagnostic in diagnostics:
            if (found := fixes.with_remedy(diagnostic)) and (found[0].safe or self._unsafe):
                uncovers = found[1].uncovers or not self._is_readable(draft, diagnostic.span.file)
                offers.append(_Offer(diagnostic, found[0], uncovers))
        return offers

    def _most(self, draft: _Draft, offers: list[_Offer]) -> _Draft | None:
        """All at once if that is sound. Otherwise each half is tried, down to the single fix."""
        kept: list[_Offer] = []
        best, pending = None, [offers]
        while pending:
            batch = pending.pop()
            chosen = _apart([*kept, *batch])
            if len(chosen) == len(kept):
                continue
            if tried := self._try(draft, chosen):
                kept, best = chosen, tried
            elif len(batch) > 1:
                pending += batch[len(batch) // 2 :], batch[: len(batch) // 2]
        return best

    def _try(self, draft: _Draft, offers: list[_Offer]) -> _Draft | None:
        after = self._applied(draft, offers)
        if offers[0].uncovers:
            files = {offer.diagnostic.span.file for offer in offers}
            broken = any(self._is_readable(draft, file) and not self._is_readable(after, file) for file in files)
            repeats = _errors(after.diagnostics) - _errors(draft.diagnostics)
            repeated = any(rule == "duplicate-key" and self._hid_nothing(draft, file) for file, rule in repeats)
            return None if broken or repeated else after
        allowed = _errors(draft.diagnostics) - _errors(offer.diagnostic for offer in offers)
        for _ in range(_LOOK_AHEAD):
            new = _errors(after.diagnostics) - allowed
            if not new:
                return after
            further = _apart(self._offers(after, (it for it in after.diagnostics if (it.span.file, it.rule) in new)))
            if not further:
                break
            after = self._applied(after, further)
        return None

    def _applied(self, draft: _Draft, offers: list[_Offer]) -> _Draft:
        edits: dict[str, list[Edit]] = {}
        for offer in offers:
            edits.setdefault(offer.diagnostic.span.file, []).extend(offer.fix.edits)
        overlay, fixed = dict(draft.overlay), draft.fixed + len(offers)
        for file, own in edits.items():
            path = self._paths[file]
            if path not in self._saved:
                self._saved[path] = self._read(self._texts[path])
            overlay[path] = apply_edits(overlay.get(path, self._saved[path]), own)
            if any(each.diagnostic.rule == "yaml-syntax" and each.diagnostic.span.file == file for each in offers):
                overlay[path], more = _made_readable(path, file, overlay[path])
                fixed += more
        pack = self._loader.load(overlay, reread=False)
        return _Draft(overlay, pack, check_pack(pack), fixed)

    def _is_readable(self, draft: _Draft, file: str) -> bool:
        """A file of MythicMobs has a diagnostic only if it is."""
        document = draft.pack.documents.get(self._paths[file])
        return document is None or document.readable

    def _hid_nothing(self, draft: _Draft, file: str) -> bool:
        return file in self._paths and self._is_readable(draft, file)


def _made_readable(path: str, file: str, data: bytes) -> tuple[bytes, int]:
    """A file shows one syntax error at a time. Its safe fixes need no look at the rest of the pack."""
    fixed = 0
    while not (document := read_yaml(data, file, for_server=False)).readable:
        found = fix_in(File(path, document), diagnose(document.faults)[0])
        if not found or not found[0].safe or data == (data := apply_edits(data, found[0].edits)):
            break
        fixed += 1
    return data, fixed


def _errors(diagnostics: Iterable[Diagnostic]) -> Counter[tuple[str, str]]:
    return Counter((each.span.file, each.rule) for each in diagnostics if each.severity is Severity.ERROR)


def _apart(offers: Iterable[_Offer]) -> list[_Offer]:
    """Of two that touch the same text, the later waits for the next round."""
    taken: dict[tuple[str, int], list[Edit]] = {}
    chosen = []
    for offer in offers:
        lines = [
            (edit, taken.setdefault((edit.span.file, line), []))
            for edit in offer.fix.edits
            for line in range(edit.span.line, edit.span.end_line + 1)
        ]
        if not any(_touch(edit, other) for edit, others in lines for other in others):
            chosen.append(offer)
            for edit, others in lines:
                others.append(edit)
    return chosen


def _touch(first: Edit, second: Edit) -> bool:
    return first.span[1:3] <= second.span[3:] and second.span[1:3] <= first.span[3:]
