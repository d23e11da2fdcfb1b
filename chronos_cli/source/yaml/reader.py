"""YAML, read as the server reads it."""

import re

from yaml import YAMLError
from yaml.cyaml import CSafeLoader

from chronos_cli.source.decoding import UnreadableError, decode
from chronos_cli.source.tree import Document, Text
from chronos_cli.source.yaml.builder import Builder

# A comment against a block's "|", or after "---". Each starts with a fixed character, which is quick to search for.
_ODD_COMMENTS = (re.compile(r"#(?<=[-+|>0-9]#)"), re.compile(r"--- +#"))


def read_yaml(data: bytes, file: str, *, keep_nulls: bool = False, for_server: bool = True) -> Document:
    """Never raises: a file that cannot be read gives one fault. Dotted keys stay whole.

    Without `for_server`, valid YAML that only the server's reader refuses is read.
    """
    try:
        return _read(decode(data, file), keep_nulls, for_server)
    except UnreadableError as error:
        return error.document


def _read(text: Text, keep_nulls: bool, for_server: bool) -> Document:
    builder, source = Builder(text, keep_nulls), text.content
    try:
        document = builder.build(CSafeLoader(source).get_event)
    except (YAMLError, UnicodeDecodeError):  # PyYAML itself decodes the %-escapes of a tag.
        document = None
    doubtful = document is None or builder.doubtful
    # Sound files hardly ever need these two modules, so they do not pay for compiling all those patterns.
    if document is None or builder.odd_tags or builder.unused_anchors:
        from chronos_cli.source.yaml.accidental_tags import read_as_meant

        document, source = read_as_meant(text, keep_nulls, (builder, document) if document else None)
    if for_server and (doubtful or _has_doubtful_signs(source)):
        from chronos_cli.source.yaml.refusals import first_refusal

        if finding := first_refusal(text, source):
            raise UnreadableError(text, "yaml-syntax", finding)
    return document


def _has_doubtful_signs(source: str) -> bool:
    return "\t" in source or "\\/" in source or any(pattern.search(source) for pattern in _ODD_COMMENTS)
