"""Valid YAML that the server's reader, SnakeYAML with comments kept, refuses all the same."""

import re
from collections.abc import Iterator
from typing import Any

from yaml import tokens

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.lenient_parser import CLOSERS, OPENERS, LenientParser

_PROPERTIES = (tokens.AnchorToken, tokens.TagToken)
_NODE_STARTS = (tokens.ScalarToken, tokens.BlockMappingStartToken, tokens.BlockSequenceStartToken, *OPENERS)
_COMMENT_OR_TAB = re.compile(r"#[^\r\n]*|(\t)")
_COMMENT_OR_BLANK_LINE = re.compile(r"#|(?:\r\n?+|\n) *+[\r\n]")
_COMMENT_ON_THIS_LINE = re.compile(r" *+#")
_BLANKS = re.compile(r"[ \t]*")
_INDENTING_TAB = re.compile(r"[\r\n] *+\t")
_ESCAPE = re.compile(r"\\[\s\S]")
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]*+(?P<gap> *+)(?P<next>[#\t]?)")


def first_refusal(text: Text, source: str) -> Finding | None:
    """`source` is the text as libyaml got through it, perhaps with some signs masked."""
    return next(_refusals(text, source), None)


def _refusals(text: Text, source: str) -> Iterator[Finding]:
    previous: Any = None
    depth = end = 0
    # Whether the node that is being read follows a colon, so that a "-" may start it at the key's own indentation.
    after_colon = False
    for token in iter(LenientParser(source).get_token, None):
        start = token.start_mark.index
        if start > end:
            yield from _tabs_between(text, previous, end, start)
        if isinstance(previous, _PROPERTIES):
            if isinstance(token, _NODE_STARTS + _PROPERTIES) or (after_colon and type(token) is tokens.BlockEntryToken):
                yield from _gap_after_anchor(text, previous, token)
        else:
            after_colon = isinstance(previous, tokens.ValueToken)
            yield from _gap_after_sign(text, previous, start, depth > 0)
        if isinstance(token, tokens.ScalarToken):
            yield from _in_scalar(text, token, depth > 0)
        depth += isinstance(token, OPENERS) - isinstance(token, CLOSERS)
        previous, end = token, max(end, token.end_mark.index)


def _tabs_between(text: Text, previous: Any, start: int, end: int) -> Iterator[Finding]:
    # Unquoted text takes the blanks after it along.
    if getattr(previous, "plain", False) and (blanks := _BLANKS.match(text.content, start, end)):
        start = blanks.end()
    yield from (_tab(text, found.start()) for found in _COMMENT_OR_TAB.finditer(text.content, start, end) if found[1])


def _tab(text: Text, at: int) -> Finding:
    message = msg("there is a tab here, and the server accepts only spaces in this place")
    return Finding(text.span(at, at + 1), message, msg("replace the tab with spaces"))


def _gap_after_anchor(text: Text, anchor: Any, node: Any) -> Iterator[Finding]:
    start, end = anchor.start_mark.index, anchor.end_mark.index
    header = _BLOCK_HEADER.match(text.content, node.start_mark.index)
    if header and header["next"] == "#":
        yield _gap(text, start, end, "#")
    elif found := _COMMENT_OR_BLANK_LINE.search(text.content, end, node.start_mark.index):
        yield _gap(text, start, end, found[0])


def _gap_after_sign(text: Text, sign: Any, until: int, in_brackets: bool) -> Iterator[Finding]:
    found = None
    if isinstance(sign, (*OPENERS, tokens.DocumentStartToken)):
        found = _COMMENT_ON_THIS_LINE.match(text.content, sign.end_mark.index, until)
    elif in_brackets and isinstance(sign, tokens.ValueToken):
        found = _COMMENT_OR_BLANK_LINE.search(text.content, sign.end_mark.index, until)
    if found:
        yield _gap(text, sign.start_mark.index, sign.end_mark.index, found[0])


def _gap(text: Text, start: int, end: int, filler: str) -> Finding:
    span, sign = text.span(start, end), text.content[start:end]
    if "#" in filler:
        message = msg('the server cannot read a "#" comment straight after this "{sign}"', sign=sign)
        return Finding(span, message, msg("move the comment to a line of its own, above this one"))
    message = msg('the server cannot read a blank line straight after this "{sign}"', sign=sign)
    return Finding(span, message, msg("remove the blank line"))


def _in_scalar(text: Text, token: Any, in_brackets: bool) -> Iterator[Finding]:
    content, start, end = text.content, token.start_mark.index, token.end_mark.index
    if token.plain:
        if in_brackets and (at := content.find("?", start, end)) >= 0:
            message = msg('inside brackets, unquoted text cannot hold "{sign}"', sign="?")
            yield Finding(text.span(at, at + 1), message, msg("put the whole value in quotes"))
        if found := _INDENTING_TAB.search(content, start, end):
            yield _tab(text, found.end() - 1)
    elif token.style == '"':
        for escape in _ESCAPE.finditer(content, start, end):
            if escape[0] in ("\\/", "\\\t"):
                message = msg('the server cannot read "{escape}" inside double quotes', escape=escape[0])
                yield Finding(text.span(*escape.span()), message, msg("remove the backslash"))
    elif header := _BLOCK_HEADER.match(content, start):
        at = header.start("next")
        if header["next"] == "\t":
            yield _tab(text, at)
        elif header["next"] and not header["gap"]:
            message = msg('the server needs a space before this "#"')
            yield Finding(text.span(at, at + 1), message, msg("add a space"))
