"""Writes a new pack from one of the example packs."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.message import msg, tr
from chronos_cli.workspace.files import shown
from chronos_cli.workspace.layout import FOLDERS, ROOT_FILES, kind_of
from chronos_cli.workspace.output import write_whole

# Those of YAML, TOML and Aria. A test checks that nothing else in a template has this shape, such as " #" in quotes.
_COMMENT = re.compile(r"(?<!\S)(?:(?:#|//)[#/ ]*(?P<line>\S[^\r\n]*)|/\*\s*(?P<block>.+?)\s*\*/)", re.DOTALL)
_COMMENTED = (".yml", ".toml")


def template_names() -> list[str]:
    return sorted(entry.name for entry in _entries(_templates()) if entry.is_dir())


def read_template(name: str) -> dict[str, bytes]:
    """Its files by their path in the pack, with comments in the user's language, and one that names the schema."""
    if name not in template_names():
        raise ChronosError(
            msg('there is no template "{name}"', name=name), mend=msg("choose one of: {names}", names=template_names())
        )
    return {path: _hint(path) + _translated(path, data) for path, data in _read(_templates() / name, "")}


def template_comments() -> Iterator[tuple[str, str]]:
    """Each comment that needs a translation, after the path of its file among the templates."""
    for path, data in _read(_templates(), ""):
        if path.endswith(_COMMENTED):
            yield from ((path, comment["line"] or comment["block"]) for comment in _COMMENT.finditer(data.decode()))


def schema_path(kind: str) -> str:
    return f".chronos/schemas/{kind}.schema.json"


def write_new_pack(root: Path, contents: Mapping[str, bytes]) -> None:
    """Writes nothing if one of the files is there already, or a part of another pack that this one would join."""
    for path in [*contents, *ROOT_FILES, *(folder for folder in FOLDERS if folder != "scripts")]:
        if os.path.lexists(root / path):
            raise ChronosError(
                msg('"{path}" is already there, so nothing was written', path=shown(root / path)),
                mend=msg("give a new folder, or one that holds no pack"),
            )
    # Half a pack would stop the next attempt.
    parts = {root / part for path in contents for part in (Path(path), *Path(path).parents)}
    new = sorted((part for part in parts if not os.path.lexists(part)), reverse=True)
    try:
        for path, data in contents.items():
            write_whole(root / path, data)
    except BaseException:
        for part in new:
            with suppress(OSError):
                (part.rmdir if part.is_dir() else part.unlink)()
        raise


def _templates() -> Traversable:
    try:
        return files("chronos_cli.packs")
    except ModuleNotFoundError:
        message = msg('the example packs are missing, because chronos is not installed; run "pip install -e ."')
        raise ChronosError(message) from None


def _entries(folder: Traversable) -> list[Traversable]:
    return sorted((entry for entry in folder.iterdir() if entry.name[0] not in "._"), key=lambda entry: entry.name)


def _read(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in _entries(folder):
        if entry.is_dir():
            yield from _read(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()


def _translated(path: str, data: bytes) -> bytes:
    def translate(comment: re.Match[str]) -> str:
        english = comment["line"] or comment["block"]
        return comment[0].replace(english, tr(english))

    return _COMMENT.sub(translate, data.decode()).encode() if path.endswith(_COMMENTED) else data


def _hint(path: str) -> bytes:
    kind = kind_of(path)
    if kind is None:
        return b""
    schema = ("../" * path.count("/") or "./") + schema_path(kind)
    return (f"#:schema {schema}\n" if kind == "config" else f"# yaml-language-server: $schema={schema}\n").encode()
