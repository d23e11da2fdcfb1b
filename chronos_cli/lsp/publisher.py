"""Checks the packs that have changed, a step at a time, and sends the diagnostics that differ."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from chronos_cli.base.diagnostic import Diagnostic, Severity
from chronos_cli.editor.known_problems import by_file
from chronos_cli.editor.live_pack import LivePack, path_of
from chronos_cli.editor.live_packs import LivePacks
from chronos_cli.editor.texts import texts_of
from chronos_cli.lsp.documents import Documents
from chronos_cli.report.diagnostics.data import whole_text
from chronos_cli.source.tree import Text

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
}


def to_protocol(diagnostic: Diagnostic, text: Text, documents: Documents) -> types.Diagnostic:
    return types.Diagnostic(
        documents.range(text, diagnostic.span),
        whole_text(diagnostic),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="chronos",
    )


class _Sent(NamedTuple):
    text: Text
    found: list[Diagnostic]
    converted: list[types.Diagnostic]


class Publisher:
    def __init__(
        self,
        packs: LivePacks,
        documents: Documents,
        send: Callable[[types.PublishDiagnosticsParams], None],
        checked: Callable[[LivePack], None],
    ) -> None:
        self._packs = packs
        self._documents = documents
        self._send = send
        self._checked = checked
        self._due: dict[Path, Iterator[None]] = {}
        self._sent: dict[Path, dict[Path, _Sent]] = {}
        self._owed: set[Path] = set()

    def schedule(self, packs: Iterable[LivePack], touched: Path | None = None) -> None:
        """Drops the checks that this outdates. The `touched` file gets an answer even if that is the same as before."""
        for pack in packs:
            self._due.pop(pack.root, None)
            self._due[pack.root] = self._check(pack)
            self._owed.update(filter(None, [touched]))

    def step(self) -> bool:
        """Whether there was anything to do. The pack that changed last comes first."""
        if not self._due:
            return False
        root, steps = self._due.popitem()
        for _ in steps:
            self._due[root] = steps
            break
        return True

    def _check(self, pack: LivePack) -> Iterator[None]:
        before, now = self._sent.get(pack.root, {}), {}
        if pack.root in self._packs.by_root:
            yield from pack.check()
            yield  # So that a keystroke which came meanwhile is heard before anything is sent.
            now = self._converted(pack, before)
        self._sent[pack.root] = now
        owed = set(filter(pack.reads, self._owed))
        self._owed -= owed
        changed = before.keys() ^ now.keys()
        changed |= {path for path in before.keys() & now.keys() if before[path].converted != now[path].converted}
        # The file being typed in comes last, so that whoever has its answer has the others too.
        for path in (*sorted(changed - owed), *sorted(owed)):
            self._publish(path)
        self._checked(pack)

    def _converted(self, pack: LivePack, before: dict[Path, _Sent]) -> dict[Path, _Sent]:
        text_of, now = texts_of(pack.meaning.pack), {}
        for file, found in by_file(pack.diagnostics).items():
            path, text = path_of(file), text_of(file)
            if path in before and path not in self._owed and before[path][:2] == (text, found):
                now[path] = before[path]
            else:
                now[path] = _Sent(text, found, [to_protocol(each, text, self._documents) for each in found])
        return now

    def _publish(self, path: Path) -> None:
        """Two packs can share a model."""
        found: list[types.Diagnostic] = []
        for sent in self._sent.values():
            found += [each for each in sent[path].converted if each not in found] if path in sent else []
        document = self._documents.open.get(path)
        version = document.version if document else None
        self._send(types.PublishDiagnosticsParams(self._documents.uri(path), found, version))
