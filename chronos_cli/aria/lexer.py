"""Text to tokens."""

import re

# Kind, text, start, end, and whether a line break comes before it. A symbol or reserved word is its own kind.
Token = tuple[str, str, int, int, bool]

NAME, NUMBER, STRING, BAD, END = "<name>", "<number>", "<string>", "<bad>", "<end>"

RESERVED = frozenset(
    "if elif else while for in switch match case break next return async await true false none class extends "  # noqa: SIM905
    "super try catch finally throw import from as export".split()
)

_TOKEN = r"""[ \t]*+(?:
    (?P<name>[A-Za-z_\u4e00-\u9fa5][A-Za-z_0-9\u4e00-\u9fa5]*+)
  | (?P<number>0[xX][0-9a-fA-F]++|0[bB][01]++|0[oO][0-7]++|[0-9]++(?:\.[0-9]++)?+(?:[eE][+-]?[0-9]++|(?![eE])))
  | (?P<newline>[\r\n]++)
  | (?P<comment>(?://|\#)[^\r\n]*+|/\*.*?\*/)
  | (?P<string>"{3}(?:[^"\\]|\\.|"(?!""))*+"{3}|(?!"{3})"(?:[^"\\\r\n]|\\[^\r\n])*+"|'(?:[^'\\\r\n]|\\[^\r\n])*+')
  | (?P<symbol>[(),;@\[\]{}:]|\.{1,3}|\?[?.]?|[=!]==|=>|->|\+\+|--|&&|\|\||~~|(?:>>>|>>|<<|[-+*%~&|^<>=!]|/(?!\*))=?)
  | (?P<bad>/\*|"{3}|[0-9][0-9.]*+[eE]|.)
  | \Z
)"""
_scan = re.compile(_TOKEN, re.VERBOSE | re.DOTALL).finditer
_KINDS = {"number": NUMBER, "string": STRING, "bad": BAD}


def tokenize(text: str, start: int, end: int) -> list[Token]:
    """The list ends with END. Unreadable text is a BAD token, so that an earlier mistake is reported first."""
    tokens: list[Token] = []
    newline = False
    for match in _scan(text, start, end):
        group = match.lastgroup
        if group is None:
            break
        word = match[group]
        if group == "name":
            kind = word if word in RESERVED else NAME
        elif group == "symbol":
            kind = word
        elif group in _KINDS:
            kind = _KINDS[group]
        else:
            newline = newline or "\n" in word or "\r" in word
            continue
        stop = match.end()
        tokens.append((kind, word, stop - len(word), stop, newline))
        newline = False
        if kind is BAD:
            break
    tokens.append((END, "", end, end, newline))
    return tokens
