"""YAML, read as the server reads it."""

from yaml import YAMLError
from yaml._yaml import CParser

from chronos_cli.base.message import msg
from chronos_cli.source.builder import Builder
from chronos_cli.source.decoding import FILE_LIMIT_BYTES as FILE_LIMIT_BYTES
from chronos_cli.source.decoding import UnreadableError, decode, unreadable
from chronos_cli.source.tree import Document


def read_yaml(data: bytes, file: str, *, keep_nulls: bool = False) -> Document:
    """Never raises: a file that cannot be read gives one fault. Dotted keys stay whole."""
    try:
        text = decode(data, file)
        try:
            return Builder(text, keep_nulls).build(CParser(text.content).get_event)
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            at = mark.index if mark else 0
            message, mend = msg("YAML cannot be read from here on"), msg("check the indentation and the quotes")
            raise unreadable(text, "yaml-syntax", at, at, message, mend) from None
    except UnreadableError as error:
        return error.document
