"""Changes to files, as plain data."""

from typing import NamedTuple

from chronos_cli.base.message import Message
from chronos_cli.base.span import Span


class Edit(NamedTuple):
    """`text` takes the place of `span`. An empty span inserts. A BOM is not counted in the columns."""

    span: Span
    text: str


class Fix(NamedTuple):
    """It is `safe` when the text can mean only one thing, and not when it guesses what was meant."""

    safe: bool
    title: Message
    edits: tuple[Edit, ...]


class FileChange(NamedTuple):
    """`file` and `new_file` are paths as a span has them. `before` is what was read, or None for a new file."""

    file: str
    before: bytes | None
    after: bytes
    new_file: str | None = None
