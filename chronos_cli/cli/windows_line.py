r"""Reads a Windows command line in which a quoted path ends in a backslash, as Tab completion writes it.

To Python, the `\"` of `"my pack\" --strict` is a quote inside one long argument, which swallows the rest of the line.
"""

import ctypes
import re
import sys

_ARGUMENT = r'(?:--[\w-]+=)?"[^"]*"|[^ \t"]+'
_LINE = re.compile(rf"[ \t]*(?:(?:{_ARGUMENT})(?:[ \t]+|\Z))*")


def as_typed(arguments: list[str]) -> list[str]:
    """`arguments` are this process's own."""
    if sys.platform == "win32":
        get_line = ctypes.WINFUNCTYPE(ctypes.c_wchar_p)(("GetCommandLineW", ctypes.windll.kernel32))
        if typed := split_without_escapes(get_line()):
            return typed[len(sys.orig_argv) - len(arguments) :]
    return arguments


def split_without_escapes(line: str) -> list[str] | None:
    r"""None unless each pair of quotes encloses a whole argument. Otherwise `\"` is meant, as in `"print(\"a\")"`."""
    return [each.replace('"', "") for each in re.findall(_ARGUMENT, line)] if _LINE.fullmatch(line) else None
