"""The files of a MythicMobs folder, joined."""

from collections.abc import Mapping

from chronos_cli.pack.parse.mythic import parse_mythic_file
from chronos_cli.pack.records.mythic import Entry, Mythic, MythicFile
from chronos_cli.pack.reuse import Reuse
from chronos_cli.workspace.snapshot import SourceFile


def link_mythic(files: Mapping[str, SourceFile], reuse: Reuse) -> Mythic:
    parsed = tuple(reuse.call(path, parse_mythic_file, path, files[path]) for path in sorted(files))
    return Mythic(parsed, _by_name(parsed, "skill"), _by_name(parsed, "mob"))


def _by_name(files: tuple[MythicFile, ...], kind: str) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for file in files:
        for entry in file.entries if file.kind == kind else ():
            found.setdefault(entry.name, []).append(entry)
    return found
