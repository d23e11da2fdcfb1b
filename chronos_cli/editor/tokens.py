"""What each word of a script is, so that an editor can colour it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chronos_cli.aria.parsing.lexer import BAD, NAME, NUMBER, RESERVED, STRING, Token, tokenize
from chronos_cli.base.span import Span
from chronos_cli.editor.scripts import scripts_in
from chronos_cli.editor.view import View
from chronos_cli.game.functions import Side, host_names

COLOURS = ("keyword", "namespace", "function", "variable", "property", "string", "number", "operator", "comment")
_COMMENT = re.compile(r"(?://|#)[^\r\n]*|/\*.*?\*/", re.DOTALL)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_PUNCTUATION = frozenset("()[]{},;.:")


class Coloured(NamedTuple):
    """It lies on one line."""

    span: Span
    colour: str


def script_tokens(view: View) -> list[Coloured]:
    """In the order of the text. A lone number is left to the editor's colours for YAML."""
    found = {}
    for script, side, _, _ in scripts_in(view.meaning.pack, view.inside):
        if script.constant is None and not script.file_text.content.startswith("*", script.place[2]):
            for start, end, colour in _coloured(script.text, side):
                for line in _LINE.finditer(script.text, start, end):
                    span = script.span_of(*line.span())
                    found.update(dict.fromkeys(_by_line(view, span), colour))
    return [Coloured(*each) for each in sorted(found.items())]


def _by_line(view: View, span: Span) -> Iterator[Span]:
    """YAML can fold one line of a script over several."""
    for line in range(span.line, span.end_line + 1):
        start = span.column if line == span.line else 1
        end = span.end_column if line == span.end_line else len(view.text.line(line)) + 1
        if start < end:
            yield Span(span.file, line, start, line, end)


def _coloured(text: str, side: Side) -> Iterator[tuple[int, int, str]]:
    tokens, done = tokenize(text, 0, len(text)), 0
    for at, (kind, _, start, end, _) in enumerate(tokens):
        yield from ((*comment.span(), "comment") for comment in _COMMENT.finditer(text, done, start))
        if kind == BAD or start == end:
            return
        if kind not in _PUNCTUATION:
            yield start, end, _colour(tokens, at, side)
        done = end


def _colour(tokens: list[Token], at: int, side: Side) -> str:
    kind, word, *_ = tokens[at]
    if kind != NAME:
        return "keyword" if kind in RESERVED else {NUMBER: "number", STRING: "string"}.get(kind, "operator")
    if tokens[at + 1][0] == "(":
        return "function"
    if at > 1 and tokens[at - 1][0] in (".", "?."):
        return "variable" if tokens[at - 2][1] == "var" else "property"
    return "namespace" if word == "var" or word in host_names(side) else "variable"
