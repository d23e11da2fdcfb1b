"""A place in a file."""

from typing import NamedTuple

from chronos_cli.base.message import tr

# The file of a script that was typed as options.
COMMAND_LINE = "<command line>"


def file_in_words(file: str) -> str:
    """For people. Programs get the same name in every language."""
    return tr("<command line>") if file == COMMAND_LINE else file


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
        return f"{file_in_words(self.file)}:{self.line}:{self.column}"
