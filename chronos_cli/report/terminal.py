"""Users' text made safe to show, its width in cells, and colour.

Pass everything that came from a file or an argument through `safe` before it is measured, painted or printed.
"""

import os
import re
import sys
from typing import TextIO

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}
# Control characters, line separators, the marks that reorder text, and halves of surrogate pairs.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# A word or a wide character, with the punctuation that may not end a line before it, or start one after it.
_UNBROKEN = r"\s*[（“]*(?:[^\s“\u2e80-\uffef]+|\S)[，。、；：！？）”]*"


def safe(value: object) -> str:
    """The value as one line of text, with each character that a terminal would obey written as its escape."""
    text = str(value)
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def json_text(value: object, indent: int | None = None) -> str:
    """JSON that keeps Chinese readable, and escapes what `safe` does."""
    import json

    lines = json.dumps(value, ensure_ascii=False, indent=indent).split("\n")
    return "\n".join(line if line.isprintable() else re.sub(_UNSAFE, _json_escape, line) for line in lines)


def width(text: str) -> int:
    """The cells that safe, unpainted text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def wrap(text: str, cells: int) -> list[str]:
    """Lines of at most `cells`, broken at spaces and between wide characters. A longer word stays whole.

    Rich would break Chinese anywhere, and start a line with a comma.
    """
    lines = [""]
    for word in re.findall(_UNBROKEN, text):
        if lines[-1] and width(lines[-1] + word) > cells:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines


class Paint:
    """`paint(text, "bold red")`. It changes nothing unless `enabled`.

    A clean `validate` paints its one line, and importing Rich's styles for that would slow it.
    """

    __slots__ = ("enabled",)

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled

    def __call__(self, text: str, style: str) -> str:
        if not (self.enabled and text and style):
            return text
        return f"\x1b[{';'.join(str(_STYLES[name]) for name in style.split())}m{text}\x1b[0m"


PLAIN = Paint(False)


def paint_for(stream: TextIO) -> Paint:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return PLAIN
    if sys.platform == "win32":
        # An old Windows console would print the escapes.
        from rich.console import detect_legacy_windows

        return Paint(not detect_legacy_windows())
    return Paint(True)


def _json_escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
