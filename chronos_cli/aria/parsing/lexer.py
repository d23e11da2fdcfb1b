"""Text to tokens."""

import re

# Kind, text, start, end, and whether a line break comes before it. A symbol or reserved word is its own kind.
Token = tuple[str, str, int, int, bool]

NAME, NUMBER, STRING, BAD, END = "<name>", "<number>", "<string>", "<bad>", "<end>"

RESERVED = frozenset(
    "if elif else while for in switch match case break next return async await true false none class extends "  # noqa: SIM905
    "super try catch finally throw import from as export".split()
)

# The range of Chinese letters stands once, since each takes milliseconds to compile.
_TOKEN = r"""
(?P<gap>(?:[ \t\r\n]++|(?://|\#)[^\r\n]*+|/\*.*?\*/)*+)
(?:
    (?P<name>(?![0-9])[A-Za-z_0-9\u4e00-\u9fa5]++)
  | (?P<number>0[xX][0-9a-fA-F]++|0[bB][01]++|0[oO][0-7]++|[0-9]++(?:\.[0-9]++)?+(?:[eE][+-]?[0-9]++|(?![eE])))
  | (?P<string>"{3}(?:[^"\\]|\\.|"(?!""))*+"{3}|(?!"{3})"(?:[^"\\\r\n]|\\[^\r\n])*+"|'(?:[^'\\\r\n]|\\[^\r\n])*+')
  | (?P<symbol>[(),;@\[\]{}:]|\.{1,3}|\?[?.]?|[=!]==|=>|->|\+\+|--|&&|\|\||~~|(?:>>>|>>|<<|[-+*%~&|^<>=!]|/(?!\*))=?)
  | (?P<bad>/\*|"{3}|[0-9][0-9.]*+[eE]|.) .*
  | \Z
)"""
_scan = re.compile(_TOKEN, re.VERBOSE | re.DOTALL).findall


def tokenize(text: str, start: int, end: int) -> list[Token]:
    """The list ends with END. Unreadable text is a BAD token, so that an earlier mistake is reported first."""
    tokens: list[Token] = []
    at, newline = start, False
    for gap, name, number, string, symbol, bad in _scan(text, start, end):
        newline = "\n" in gap or "\r" in gap
        if symbol:
            kind = word = symbol
        elif name:
            kind, word = name if name in RESERVED else NAME, name
        elif word := number or string or bad:
            kind = NUMBER if number else STRING if string else BAD
        else:
            break
        begin = at + len(gap)
        at = begin + len(word)
        tokens.append((kind, word, begin, at, newline))
    tokens.append((END, "", end, end, newline))
    return tokens
