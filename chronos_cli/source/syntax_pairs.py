"""Causes of unreadable YAML: quotes and brackets."""

import re

from yaml.events import SequenceStartEvent

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.scalars import QUOTED
from chronos_cli.source.scene import Scene, indent_of

_CLOSERS = {"[": "]", "{": "}"}
_LINE_LIKE_A_KEY = re.compile(r"[\r\n] *+(?:- |[^\s:]++:\s|[\"']\Z)")
_QUOTED_VALUE_AT_END = re.compile(r"(?:^|[:,\[{-]) *+(?P<value>" + QUOTED + r")(?P<gap> *+)\Z")
_WIDE_PUNCTUATION = re.compile("[，：、；]")
_WIDE_CLOSER = re.compile("[｝］】]")
# How far back along a line to look for the value that went wrong.
_REACH = 2000


def unclosed_quote(scene: Scene) -> Finding | None:
    """A quote that is left open runs on over the following keys, to the next quote or the end of the file."""
    starts = [event.start_mark.index for event in scene.scalars if event.style in ("'", '"')]
    for start in [*starts, scene.context_at]:
        quote = scene.content[start : start + 1]
        if quote not in ("'", '"'):
            continue
        closed = re.compile(QUOTED).match(scene.content, start)
        if closed and not (closed.end() >= scene.line_start(scene.at) and _LINE_LIKE_A_KEY.search(closed[0])):
            continue
        line = scene.rest_of_line(start)
        if wide := re.search("[“”‘’][^“”‘’]*$", line):
            message = msg("the full-width {wide} does not close the quote {quote}", wide=wide[0][0], quote=quote)
            mend = msg("replace it with {plain}, typed with the input method set to English", plain=quote)
            return scene.blame(start + wide.start(), message, mend)
        if quote == '"' and line.rstrip(" ,]}").endswith('\\"'):
            message = msg("the backslash makes this quote part of the text, so the text never ends")
            return scene.blame(start + line.rindex("\\"), message, msg("write each backslash twice"), 2)
        message = msg("this {sign} is never closed", sign=quote)
        return scene.blame(start, message, msg("add {sign} where it should end", sign=quote))
    return None


def unclosed_bracket(scene: Scene) -> Finding | None:
    """A bracket that is still open where the file ends, or goes back to the bracket's own indentation."""
    for event in reversed(scene.open):
        start = event.start_mark.index
        if event.anchor or event.tag:
            start = event.end_mark.index - 1
        opener, line = scene.content[start : start + 1], scene.line_of(start)
        if not event.flow_style or opener not in _CLOSERS:
            continue
        indent = indent_of(scene.text.line(line))
        outdented = re.compile(rf"\n {{0,{indent}}}[^\s#\]}}]").search(scene.content, start, scene.at + 1)
        if scene.char and not outdented:
            continue
        rest, closer = scene.rest_of_line(start), _CLOSERS[opener]
        if wide := _WIDE_CLOSER.search(rest):
            message = msg("the full-width {wide} does not close the bracket {sign}", wide=wide[0], sign=opener)
            mend = msg("replace it with {plain}, typed with the input method set to English", plain=closer)
            return scene.blame(start + wide.start(), message, mend)
        if -1 < rest.find(" #") < rest.rfind(closer):
            message = msg('" #" starts a comment, which hides the closing {sign}', sign=closer)
            return scene.blame(start + rest.find(" #") + 1, message, msg("put the whole value in quotes"))
        message = msg("this {sign} is never closed", sign=opener)
        return scene.blame(start, message, msg("add {sign} where it should end", sign=closer))
    return None


def text_after_quote(scene: Scene) -> Finding | None:
    at = scene.context_at if "scanning a" in scene.context else scene.at
    follower = scene.content[at : at + 1]
    if scene.starts_line(at) or follower in ("", "]", "}"):
        return None
    quoted = getattr(scene.last, "style", None) in ("'", '"')
    end = scene.last.end_mark.index if quoted else -1
    if not quoted or scene.content[end:at].strip():
        found = _QUOTED_VALUE_AT_END.search(scene.content[max(scene.line_start(at), at - _REACH) : at])
        if not found:
            return None
        end = at - len(found["gap"])
    quote = scene.content[end - 1]
    if _WIDE_PUNCTUATION.match(follower):
        return _wide_punctuation(scene, at)
    if follower == ":" or (scene.in_brackets and end < at):
        return None
    if end < at and scene.rest_of_line(end).count(quote) % 2 == 0:
        message = msg("the value starts with a quote, so it ends at the closing one, but more text follows")
        return scene.blame(at, message, msg('put the whole value in the other kind of quotes, or in a "|" block'))
    if quote == "'":
        message = msg("this apostrophe ends the single-quoted text too early")
        return scene.blame(end - 1, message, msg("write it twice (''), or put the whole value in double quotes"))
    message = msg("this quote ends the double-quoted text too early")
    return scene.blame(end - 1, message, msg('write it as \\", or use single quotes inside the text'))


def stray_bracket(scene: Scene) -> Finding | None:
    if scene.char not in ("]", "}") or (scene.starts_line(scene.at) and getattr(scene.last, "style", "") == "|"):
        return None
    if not scene.in_brackets:
        return scene.blame(scene.at, msg("this {sign} closes nothing", sign=scene.char), msg("remove it"))
    closer = "]" if isinstance(scene.open[-1], SequenceStartEvent) else "}"
    message = msg("this {sign} does not match the open bracket, which needs {closer}", sign=scene.char, closer=closer)
    return scene.blame(scene.at, message, msg("remove it, or write {closer} here", closer=closer))


def text_after_bracket(scene: Scene) -> Finding | None:
    if scene.in_brackets or not scene.before.rstrip().endswith(("]", "}")) or scene.last_plain:
        return None
    if _WIDE_PUNCTUATION.match(scene.char) or scene.char == ",":
        return scene.blame(
            scene.at, msg('"{sign}" cannot follow the closing bracket', sign=scene.char), msg("remove it")
        )
    message = msg("a value that starts with a bracket is read as a list or a section, so no text may follow it")
    opener = re.search(r"[\[{]", scene.before)
    start = scene.line_start(scene.at) + opener.start() if opener else scene.at
    return scene.blame(start, message, msg("put the whole value in quotes"))


def missing_comma(scene: Scene) -> Finding | None:
    if not scene.in_brackets:
        return None
    if _WIDE_PUNCTUATION.match(scene.char):
        return _wide_punctuation(scene, scene.at)
    if scene.char == ",":
        return scene.blame(scene.at, msg("there is no item before this comma"), msg("remove it"))
    at = scene.last.end_mark.index
    if plain := scene.last_plain:
        start, end = plain
        if wide := _WIDE_PUNCTUATION.search(scene.content, start, end):
            return _wide_punctuation(scene, wide.start())
        typed = scene.content[start:end]
        if colon := re.match(r"[\w-]+:(?=\S|$)", scene.content[start : end + 1]):
            message = msg("a space is missing after this colon")
            return scene.blame(start + colon.end() - 1, message, msg('write it as "key: value"'))
        if "\n" in typed:
            at = start + len(scene.rest_of_line(start).rstrip())
        elif scene.char in "[{" or re.search(r"[(?]", typed):
            message = msg('inside brackets, unquoted text cannot hold "{sign}"', sign=scene.char)
            return scene.blame(scene.at, message, msg("put the whole value in quotes"))
        elif " " in typed:
            at = start + typed.rindex(" ")
    return scene.blame(at, msg("a comma is missing here"), msg("put a comma between the items inside brackets"))


def _wide_punctuation(scene: Scene, at: int) -> Finding:
    wide = scene.content[at]
    message = msg('the full-width "{wide}" is ordinary text to YAML', wide=wide)
    plain = '": "' if wide == "：" else '", "'
    return scene.blame(
        at, message, msg("replace it with {plain}, typed with the input method set to English", plain=plain)
    )
