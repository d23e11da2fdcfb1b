"""Causes of unreadable YAML: quotes and brackets."""

import re

from yaml.events import SequenceStartEvent

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.yaml.scalar_offsets import QUOTED
from chronos_cli.source.yaml.syntax.error_context import ErrorContext, indent_of

_CLOSERS = {"[": "]", "{": "}"}
_LINE_LIKE_A_KEY = re.compile(r"[\r\n] *+(?:- |[^\s:]++:\s|[\"']\Z)")
_QUOTED_VALUE_AT_END = re.compile(r"(?:^|[:,\[{-]) *+(?P<value>" + QUOTED + r")(?P<gap> *+)\Z")
_WIDE_PUNCTUATION = re.compile("[，：、；]")
_WIDE_CLOSER = re.compile("[｝］】]")
# How far back along a line to look for the value that went wrong.
_REACH = 2000


def unclosed_quote(failure: ErrorContext) -> Finding | None:
    """A quote that is left open runs on over the following keys, to the next quote or the end of the file."""
    starts = [event.start_mark.index for event in failure.scalars if event.style in ("'", '"')]
    for start in [*starts, failure.context_at]:
        quote = failure.content[start : start + 1]
        if quote not in ("'", '"'):
            continue
        closed = re.compile(QUOTED).match(failure.content, start)
        if closed and not (closed.end() >= failure.line_start(failure.at) and _LINE_LIKE_A_KEY.search(closed[0])):
            continue
        line = failure.rest_of_line(start)
        if wide := re.search("[“”‘’][^“”‘’]*$", line):
            message = msg("the full-width {wide} does not close the quote {quote}", wide=wide[0][0], quote=quote)
            mend = msg("replace it with {plain}, typed with the input method set to English", plain=quote)
            return failure.blame(start + wide.start(), message, mend)
        if quote == '"' and line.rstrip(" ,]}").endswith('\\"'):
            message = msg("the backslash makes this quote part of the text, so the text never ends")
            return failure.blame(start + line.rindex("\\"), message, msg("write each backslash twice"), 2)
        message = msg("this {sign} is never closed", sign=quote)
        return failure.blame(start, message, msg("add {sign} where it should end", sign=quote))
    return None


def unclosed_bracket(failure: ErrorContext) -> Finding | None:
    """A bracket that is still open where the file ends, or goes back to the bracket's own indentation."""
    for event in reversed(failure.open):
        start = event.start_mark.index
        if event.anchor or event.tag:
            start = event.end_mark.index - 1
        opener, line = failure.content[start : start + 1], failure.line_of(start)
        if not event.flow_style or opener not in _CLOSERS:
            continue
        indent = indent_of(failure.text.line(line))
        outdented = re.compile(rf"\n {{0,{indent}}}[^\s#\]}}]").search(failure.content, start, failure.at + 1)
        if failure.char and not outdented:
            continue
        rest, closer = failure.rest_of_line(start), _CLOSERS[opener]
        if wide := _WIDE_CLOSER.search(rest):
            message = msg("the full-width {wide} does not close the bracket {sign}", wide=wide[0], sign=opener)
            mend = msg("replace it with {plain}, typed with the input method set to English", plain=closer)
            return failure.blame(start + wide.start(), message, mend)
        if -1 < rest.find(" #") < rest.rfind(closer):
            message = msg('" #" starts a comment, which hides the closing {sign}', sign=closer)
            return failure.blame(start + rest.find(" #") + 1, message, msg("put the whole value in quotes"))
        message = msg("this {sign} is never closed", sign=opener)
        return failure.blame(start, message, msg("add {sign} where it should end", sign=closer))
    return None


def text_after_quote(failure: ErrorContext) -> Finding | None:
    at = failure.context_at if "scanning a" in failure.context else failure.at
    follower = failure.content[at : at + 1]
    if failure.starts_line(at) or follower in ("", "]", "}"):
        return None
    quoted = getattr(failure.last, "style", None) in ("'", '"')
    end = failure.last.end_mark.index if quoted else -1
    if not quoted or failure.content[end:at].strip():
        found = _QUOTED_VALUE_AT_END.search(failure.content[max(failure.line_start(at), at - _REACH) : at])
        if not found:
            return None
        end = at - len(found["gap"])
    quote = failure.content[end - 1]
    if _WIDE_PUNCTUATION.match(follower):
        return _wide_punctuation(failure, at)
    if follower == ":" or (failure.in_brackets and end < at):
        return None
    if end < at and failure.rest_of_line(end).count(quote) % 2 == 0:
        message = msg("the value starts with a quote, so it ends at the closing one, but more text follows")
        return failure.blame(at, message, msg('put the whole value in the other kind of quotes, or in a "|" block'))
    if quote == "'":
        message = msg("this apostrophe ends the single-quoted text too early")
        return failure.blame(end - 1, message, msg("write it twice (''), or put the whole value in double quotes"))
    message = msg("this quote ends the double-quoted text too early")
    return failure.blame(end - 1, message, msg('write it as \\", or use single quotes inside the text'))


def stray_bracket(failure: ErrorContext) -> Finding | None:
    if failure.char not in ("]", "}") or (
        failure.starts_line(failure.at) and getattr(failure.last, "style", "") == "|"
    ):
        return None
    if not failure.in_brackets:
        return failure.blame(failure.at, msg("this {sign} closes nothing", sign=failure.char), msg("remove it"))
    closer = "]" if isinstance(failure.open[-1], SequenceStartEvent) else "}"
    message = msg("this {sign} does not match the open bracket, which needs {closer}", sign=failure.char, closer=closer)
    return failure.blame(failure.at, message, msg("remove it, or write {closer} here", closer=closer))


def text_after_bracket(failure: ErrorContext) -> Finding | None:
    if failure.in_brackets or not failure.before.rstrip().endswith(("]", "}")) or failure.last_plain:
        return None
    if _WIDE_PUNCTUATION.match(failure.char) or failure.char == ",":
        return failure.blame(
            failure.at, msg('"{sign}" cannot follow the closing bracket', sign=failure.char), msg("remove it")
        )
    message = msg("a value that starts with a bracket is read as a list or a section, so no text may follow it")
    opener = re.search(r"[\[{]", failure.before)
    start = failure.line_start(failure.at) + opener.start() if opener else failure.at
    return failure.blame(start, message, msg("put the whole value in quotes"))


def missing_comma(failure: ErrorContext) -> Finding | None:
    if not failure.in_brackets:
        return None
    if _WIDE_PUNCTUATION.match(failure.char):
        return _wide_punctuation(failure, failure.at)
    if failure.char == ",":
        return failure.blame(failure.at, msg("there is no item before this comma"), msg("remove it"))
    at = failure.last.end_mark.index
    if plain := failure.last_plain:
        start, end = plain
        if wide := _WIDE_PUNCTUATION.search(failure.content, start, end):
            return _wide_punctuation(failure, wide.start())
        typed = failure.content[start:end]
        if colon := re.match(r"[\w-]+:(?=\S)", failure.content[start : end + 2]):
            message = msg("a space is missing after this colon")
            return failure.blame(start + colon.end() - 1, message, msg('write it as "key: value"'))
        if "\n" in typed:
            at = start + len(failure.rest_of_line(start).rstrip())
        elif failure.char in "[{" or (failure.char == ":" and " " not in typed) or re.search(r"[(?]", typed):
            message = msg('inside brackets, unquoted text cannot hold "{sign}"', sign=failure.char)
            return failure.blame(failure.at, message, msg("put the whole value in quotes"))
        elif " " in typed:
            at = start + typed.rindex(" ")
    return failure.blame(at, msg("a comma is missing here"), msg("put a comma between the items inside brackets"))


def _wide_punctuation(failure: ErrorContext, at: int) -> Finding:
    wide = failure.content[at]
    message = msg('the full-width "{wide}" is ordinary text to YAML', wide=wide)
    plain = '": "' if wide == "：" else '", "'
    return failure.blame(
        at, message, msg("replace it with {plain}, typed with the input method set to English", plain=plain)
    )
