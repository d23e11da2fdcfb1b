"""Hides what the pack's baseline lists. An old pack has thousands, so only the files that changed are matched again."""

from chronos_cli.analysis.baseline import only_new
from chronos_cli.base.diagnostic import ChronosError, Diagnostic, Severity
from chronos_cli.pack.pack import Pack
from chronos_cli.source.tree import Text


def by_file(diagnostics: list[Diagnostic]) -> dict[str, list[Diagnostic]]:
    files: dict[str, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        files.setdefault(diagnostic.span.file, []).append(diagnostic)
    return files


class KnownProblems:
    """Make a new one when the baseline may have changed."""

    def __init__(self) -> None:
        self._matched: dict[str, tuple[Text | None, list[Diagnostic]]] = {}
        self._new: dict[str, list[Diagnostic]] = {}

    def only_new(self, pack: Pack, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        """A baseline that cannot be read hides nothing, and is reported where chronos.toml names it."""
        if not pack.config.baseline:
            return diagnostics
        texts = {document.text.file: document.text for document in pack.all_documents}
        now = {file: (texts.get(file), found) for file, found in by_file(diagnostics).items()}
        changed = [file for file in now if now[file] != self._matched.get(file)]
        try:
            new = by_file(only_new(pack, [each for file in changed for each in now[file][1]]))
        except ChronosError as error:
            span = pack.config.source.value_span("baseline")
            return [Diagnostic("bad-value", Severity.ERROR, span, error.message, error.mend), *diagnostics]
        self._new = {file: new.get(file, []) if file in changed else self._new[file] for file in now}
        self._matched = now
        return [each for found in self._new.values() for each in found]
