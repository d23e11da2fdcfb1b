"""YAML, read as the server reads it."""

from yaml import YAMLError
from yaml.cyaml import CSafeLoader

from chronos_cli.source.decoding import UnreadableError, decode
from chronos_cli.source.tree import Document, Text
from chronos_cli.source.yaml.builder import Builder


def read_yaml(data: bytes, file: str, *, keep_nulls: bool = False) -> Document:
    """Never raises: a file that cannot be read gives one fault. Dotted keys stay whole."""
    try:
        return _read(decode(data, file), keep_nulls)
    except UnreadableError as error:
        return error.document


def _read(text: Text, keep_nulls: bool) -> Document:
    builder = Builder(text, keep_nulls)
    try:
        document = builder.build(CSafeLoader(text.content).get_event)
        if not builder.odd_tags and not builder.unused_anchors:
            return document
    except (YAMLError, UnicodeDecodeError):  # PyYAML itself decodes the %-escapes of a tag.
        document = None
    # Sound files hardly ever get here, so they do not pay for compiling all those patterns.
    from chronos_cli.source.yaml.accidental_tags import read_as_meant

    return read_as_meant(text, keep_nulls, (builder, document) if document else None)
