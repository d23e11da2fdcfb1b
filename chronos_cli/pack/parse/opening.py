"""One file's bytes to its top section, checked against its schema."""

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.pack.schema.catalog import PLUGIN_KINDS, conforms, linked_schema
from chronos_cli.pack.schema.dots import expand_dots
from chronos_cli.pack.schema.section import Reading, Section
from chronos_cli.source.decoding import UnreadableError
from chronos_cli.source.tree import Document, Map, Text
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.workspace.snapshot import SourceFile


def read_document(file: SourceFile, kind: str | None, reading: Reading) -> Document:
    if file.trouble:
        finding = Finding(Span.of_file(file.name), msg("this cannot be read: {cause}", cause=file.trouble))
        document = Document(Text(file.name, ""), None, [Fault("unreadable-file", finding)], readable=False)
    elif kind == "config":
        from chronos_cli.source.toml import read_toml

        document = read_toml(file.data, file.name)
    else:
        for_server = kind in PLUGIN_KINDS
        document = read_yaml(file.data, file.name, keep_nulls=not for_server, for_server=for_server)
    reading.faults += document.faults
    return document


def open_section(document: Document, kind: str, reading: Reading, extended: bool = False) -> Section | None:
    """None if the file is empty, or nothing in it can be used."""
    if document.root is None:
        return None
    extended = extended or kind != "client"
    if document.has_dotted_keys and kind in PLUGIN_KINDS:
        try:
            reading.faults += list(expand_dots(document.root, linked_schema(kind, extended)))
        except UnreadableError as error:
            reading.faults += error.document.faults
            return None
    if not conforms(document.root, kind, extended):
        from chronos_cli.pack.schema.faults import find_breaches

        previous = None
        for fault, container, key in find_breaches(document, kind, extended):
            reading.broken.add((id(container), key))
            if fault is not previous:
                reading.faults.append(fault)
            previous = fault
    # The whole schema, so that a key which the dialect lacks still has its default.
    return Section(document.root, linked_schema(kind, True), reading) if isinstance(document.root, Map) else None


def empty_section(kind: str, file: str, reading: Reading) -> Section:
    """Stands for a file that is not there, and gives its defaults."""
    return Section(Map(Text(file, "")), linked_schema(kind, True), reading)
