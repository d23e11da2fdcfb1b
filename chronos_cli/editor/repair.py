"""Makes a half-typed YAML file parse, so that questions about the rest of it can be answered."""

import re
from collections.abc import Iterator

from chronos_cli.editor.live_pack import encoded
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.reader import read_yaml
from chronos_cli.source.yaml.scalar_offsets import QUOTED

_MOST_BROKEN_LINES = 20
_CLOSERS = {"[": "]", "{": "}"}
# A quote or a bracket opens something only where a value starts.
_PIECES = re.compile(rf"""(?:^|(?<=[:,\[{{-]))\s*+(?:{QUOTED}|(['"\[{{]))|([\]}}])|\s#.*""")


def without_broken_lines(text: Text) -> str:
    """They become spaces."""
    for _ in range(_MOST_BROKEN_LINES):
        document = read_yaml(encoded(text.content), text.file)
        if document.readable:
            break
        # A mistake that shows only at the end of the file is on the last line that holds anything.
        lines = range(document.faults[0].finding.span.line, 0, -1)
        line = next((number for number in lines if text.line(number).strip(" ")), None)
        if line is None:
            break
        text = Text(text.file, with_line(text, line, " " * len(text.line(line))))
    return text.content


def with_line(text: Text, number: int, line: str) -> str:
    start = text.line_start(number)
    return text.content[:start] + line + text.content[start + len(text.line(number)) :]


def endings(line: str) -> Iterator[str]:
    """What may be missing from the end of a line that is being typed, the likeliest first."""
    closers: list[str] = []
    for found in _PIECES.finditer(line):
        if found[1]:
            closers.append(_CLOSERS.get(found[1], found[1]))
            if found[1] not in _CLOSERS:
                break
        elif closers and found[2] == closers[-1]:
            closers.pop()
    if closers:
        yield "".join(reversed(closers))
    yield from ("", ":")
