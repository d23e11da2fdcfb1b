"""A baseline lists the diagnostics that a pack already had, so that only new ones are shown."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from chronos_cli.base.diagnostic import ChronosError, Diagnostic
from chronos_cli.base.message import msg, shortened
from chronos_cli.base.system_names import for_system
from chronos_cli.pack.pack import Pack
from chronos_cli.source.edits.apply import offsets
from chronos_cli.source.key_paths import KeyPaths
from chronos_cli.workspace.files import read_file, relative_path, shown

_MARK, _VERSION = "chronos_baseline", 1
_LIMIT_BYTES = 64 * 1024 * 1024
_LONGEST_TEXT = 40


class Known(NamedTuple):
    """`file` is from the pack's root. `pack` is that root from the baseline's folder, if it serves several packs.

    `text` is what was underlined. It only tells which of two faults in one place is the old one.
    """

    file: str
    rule: str
    path: str
    text: str = ""
    pack: str = ""


def render_baseline(checked: Sequence[tuple[Pack, list[Diagnostic]]], file: Path) -> str:
    """Sorted, with one entry on each line, so that it merges well."""
    entries = sorted(
        entry._replace(pack=_from(file.parent, pack.root) if len(checked) > 1 else "")
        for pack, diagnostics in checked
        for entry in _entries(pack, diagnostics)
    )
    rows = ({key: value for key, value in each._asdict().items() if value or key != "pack"} for each in entries)
    lines = ",".join("\n  " + json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"{_MARK}": {_VERSION}, "entries": [{lines}\n]}}\n'


def only_new(pack: Pack, diagnostics: Sequence[Diagnostic], file: Path | None = None) -> list[Diagnostic]:
    """Each entry hides one diagnostic. `file` is by default the one in `chronos.toml`, if any.

    Raises `ChronosError` if it cannot be read.
    """
    if file is None and not pack.config.baseline:
        return list(diagnostics)
    file = file or pack.root / for_system(pack.config.baseline.replace("\\", "/"))
    own = ("", _from(file.parent, pack.root))
    known = Counter(each._replace(pack="") for each in _read(file) if each.pack in own)
    unmatched = []
    for diagnostic, entry in zip(diagnostics, _entries(pack, diagnostics), strict=True):
        known[entry] -= 1
        if known[entry] < 0:
            unmatched.append((diagnostic, entry[:3]))
    places = Counter(entry[:3] for entry in known.elements())
    new = []
    for diagnostic, place in unmatched:
        places[place] -= 1
        if places[place] < 0:
            new.append(diagnostic)
    return new


def _entries(pack: Pack, diagnostics: Iterable[Diagnostic]) -> Iterator[Known]:
    documents = {document.text.file: document for document in pack.all_documents}
    paths: dict[str, KeyPaths] = {}
    names: dict[str, str] = {}
    for diagnostic in diagnostics:
        file, path, text = diagnostic.span.file, "", ""
        if file not in names:
            names[file] = _from(pack.root, Path(for_system(file)))
        if document := documents.get(file):
            start, end = offsets(document.text, diagnostic.span)
            text = shortened(" ".join(document.text.content[start:end].split()), _LONGEST_TEXT)
            if file not in paths:
                paths[file] = KeyPaths(document)
            # A comment belongs to no key, and a list's item is not known by its number, which may change.
            if end > start and diagnostic.rule != "unused-ignore" and (entry := paths[file].at(start)):
                path = ".".join(step for step in entry.path if isinstance(step, str))
        yield Known(names[file], diagnostic.rule, path, text)


def _read(file: Path) -> list[Known]:
    source = read_file(file, _LIMIT_BYTES)
    cause = source.trouble or msg("it is not a baseline that chronos wrote, or it is damaged")
    try:
        data = json.loads(source.data)
        entries = [Known(**row) for row in data["entries"]]
        if data[_MARK] == _VERSION and all(isinstance(field, str) for entry in entries for field in entry):
            return entries
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    message = msg('cannot read the baseline "{path}": {cause}', path=shown(file), cause=cause)
    raise ChronosError(message, None, msg('make it with "chronos validate --write-baseline {path}"', path=shown(file)))


def _from(folder: Path, path: Path) -> str:
    return relative_path(path, folder) or shown(path)
