"""Edits, made from offsets and applied to bytes."""

from collections.abc import Iterable, Mapping

from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.base.edit import Edit, FileChange
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Text


class CannotEditError(ChronosError):
    """The wish cannot be granted without changing something else."""


def replace(text: Text, start: int, end: int, new: str) -> Edit:
    """Raw characters, so it also serves a file that does not parse."""
    return Edit(text.span(start, end), new)


def offsets(text: Text, span: Span) -> tuple[int, int]:
    return text.line_start(span.line) + span.column - 1, text.line_start(span.end_line) + span.end_column - 1


def newline_of(text: Text) -> str:
    first = text.content[len(text.line(1)) :][:2]
    return first if first == "\r\n" else first[:1] or "\n"


def edited(text: Text, edits: Iterable[Edit]) -> str:
    """An edit that is given twice counts once. Insertions at one place keep their order."""
    parts: list[str] = []
    done = 0
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: edit.span):
        start, end = offsets(text, edit.span)
        if start < done:
            raise CannotEditError(msg("two changes overlap here"), edit.span)
        parts += text.content[done:start], edit.text
        done = end
    return "".join(parts) + text.content[done:]


def apply_edits(data: bytes, edits: Iterable[Edit]) -> bytes:
    """`edits` are all of this one file."""
    whole = data.decode("utf-8", "surrogateescape")
    content = whole.lstrip("\ufeff")
    marks = whole[: len(whole) - len(content)]
    return (marks + edited(Text("", content), edits)).encode("utf-8", "surrogateescape")


def file_changes(
    sources: Mapping[str, bytes], edits: Iterable[Edit], moves: Mapping[str, str] | None = None
) -> list[FileChange]:
    """One for each file that changes. `sources` has the bytes that were read, and `moves` the new paths, by file."""
    moves = moves or {}
    by_file: dict[str, list[Edit]] = {file: [] for file in moves}
    for edit in edits:
        by_file.setdefault(edit.span.file, []).append(edit)
    changes = [
        FileChange(file, sources[file], apply_edits(sources[file], by_file[file]), moves.get(file))
        for file in sorted(by_file)
    ]
    return [change for change in changes if change.new_file or change.after != change.before]
