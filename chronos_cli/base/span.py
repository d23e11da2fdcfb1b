"""A place in a file."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns count characters from 1; the end column is just past the last character."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of_file(cls, file: str) -> "Span":
        return cls(file, 1, 1, 1, 1)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"
