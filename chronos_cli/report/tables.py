"""Tables for a terminal, for Markdown and for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from chronos_cli.report.terminal import Paint, pad, safe, width, wrap

# Words that a spreadsheet reads as a truth value or a date, although they start with a letter.
_NOT_TEXT = (
    r"(?i)(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d"
    r"|[〇一二三四五六七八九十]+[年月]|[上下]午\s*\d"
)
# Without the byte order mark Excel reads a CSV file in the system's own encoding.
_BOM = "\ufeff"
_NARROWEST, _WIDEST = 80, 120
_NUMBER = r"[-+~?]?\d.*|[-?]?"


class Block(NamedTuple):
    """A title, a table and notes, each of which may be empty. Nothing in it is escaped yet."""

    title: object = ""
    headings: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[object] = ()
    note_style: str = "dim"


def blocks_as_text(blocks: Iterable[Block], paint: Paint, columns: int) -> str:
    columns = min(max(columns, _NARROWEST), _WIDEST)
    parts = []
    for block in blocks:
        lines = [paint(safe(block.title), "bold")] if block.title else []
        lines += _aligned([list(map(safe, row)) for row in (block.headings, *block.rows)], paint) if block.rows else ()
        for note in block.notes:
            first, *rest = wrap(safe(note), columns - 4)
            lines += [paint(line, block.note_style) for line in (f"  {first}", *(f"    {each}" for each in rest))]
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def _aligned(rows: list[list[str]], paint: Paint) -> Iterator[str]:
    """Columns of numbers stand to the right."""
    columns = []
    for cells in zip(*rows, strict=True):
        size, numeric = max(map(width, cells)), all(re.fullmatch(_NUMBER, cell) for cell in cells[1:])
        columns.append([" " * (size - width(cell)) + cell if numeric else pad(cell, size) for cell in cells])
    for at, row in enumerate(zip(*columns, strict=True)):
        yield paint(f"  {'  '.join(row)}".rstrip(), "" if at else "dim")


def blocks_as_markdown(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    for block in blocks:
        if block.title:
            parts.append(f"{'##' if parts else '#'} {as_markdown(block.title)}")
        if block.rows:
            headings, *rows = (list(map(as_markdown, row)) for row in (block.headings, *block.rows))
            parts.append(markdown_grid(headings, rows))
        parts += map(as_markdown, block.notes)
    return "\n\n".join(parts) + "\n"


def markdown_grid(headings: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def as_markdown(value: object) -> str:
    """Escapes markup, and what GitHub would turn into a list, a link, an emoji or a formula."""
    return re.sub(
        r"[\\`*\[\]<|&~#$@!]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)|(?<=www)\.|^[-+>](?= )", r"\\\g<0>", safe(value)
    )


def csv_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """Text that a user wrote must have been through `csv_text`."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return _BOM + sheet.getvalue()


def csv_text(value: object) -> str:
    """An apostrophe in front keeps a spreadsheet from reading a formula, a number or a date."""
    text = safe(value or "")
    return f"'{text}" if text and (not text[0].isalpha() or re.match(_NOT_TEXT, text)) else text
