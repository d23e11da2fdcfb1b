"""Bytes to characters, and the faults that stop a file from being read at all."""

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import Message, msg
from chronos_cli.base.span import Span
from chronos_cli.source.tree import Document, Text

FILE_LIMIT_MB = 8
FILE_LIMIT_BYTES = FILE_LIMIT_MB * 1024 * 1024
MACOS_COMPANION = msg("this is not YAML: macOS adds such a file beside the real one, to keep its Finder data")
_APPLE_DOUBLE = b"\x00\x05\x16\x07"


class UnreadableError(Exception):
    """Reading cannot go on. `document` holds the one fault that says why."""

    def __init__(self, text: Text, rule: str, finding: Finding) -> None:
        self.document = Document(text, None, [Fault(rule, finding)], readable=False)


def unreadable(text: Text, rule: str, start: int, end: int, message: Message, mend: Message) -> UnreadableError:
    return UnreadableError(text, rule, Finding(text.span(start, end), message, mend))


def decode(data: bytes, file: str) -> Text:
    if len(data) > FILE_LIMIT_BYTES:
        message = msg("this file is larger than {limit} MB", limit=FILE_LIMIT_MB)
        mend = msg("split it into smaller files, or move it out of the pack if it does not belong there")
        raise UnreadableError(Text(file, ""), "limit-exceeded", Finding(Span.of_file(file), message, mend))
    if data.startswith(_APPLE_DOUBLE):
        finding = Finding(Span.of_file(file), MACOS_COMPANION, msg("delete it"))
        raise UnreadableError(Text(file, ""), "unreadable-file", finding)
    try:
        # libyaml would skip a second BOM without counting it, which would shift every offset.
        return Text(file, data.decode("utf-8-sig").lstrip("\ufeff"))
    except UnicodeDecodeError as error:
        text = Text(file, error.object.decode("utf-8", "replace"))
        start = len(error.object[: error.start].decode("utf-8"))
        message = msg(
            'this file is not UTF-8; it was probably saved as GBK ("ANSI" in Notepad) or UTF-16 ("Unicode" in Notepad)'
        )
        mend = msg('open it in Notepad, choose "Save as", and set "Encoding" to "UTF-8"')
        raise unreadable(text, "encoding", start, start + 1, message, mend) from None
