"""Causes of unreadable YAML: lines that were meant as `key: value` and are not."""

import re

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.yaml.syntax.error_context import ErrorContext, indent_of
from chronos_cli.source.yaml.syntax.indentation import suspects

_WIDE_INDENT = re.compile(" *+([\u3000\xa0])")
_BAD_COLON = re.compile(r""" *+(?:- +)?(?:"[^"]*"|'[^']*'|[^\s:：；;#"'(\[{]++) *+(?P<colon>[：；;]|:(?=[^ \t]))""")
_SCRIPT = re.compile(r"[(=;}]|^ *//")


def wide_indentation(failure: ErrorContext) -> Finding | None:
    if failure.in_brackets:
        return None
    lines = suspects(failure.text, failure.line, 1)[::-1]
    for line in [failure.line_of(failure.context_at)] if "simple key" in failure.context else lines:
        if found := _WIDE_INDENT.match(failure.text.line(line)):
            if found[1] == "\xa0":
                message = msg("this line is indented with no-break spaces, which are ordinary text to YAML")
            else:
                message = msg("this line is indented with full-width spaces, which are ordinary text to YAML")
            start = failure.text.line_start(line) + found.start(1)
            return failure.blame(start, message, msg("replace them with ordinary spaces"))
    return None


def broken_key(failure: ErrorContext) -> Finding | None:
    """Without its colon and space a key is plain text, and that runs on into the next line before it trips."""
    if failure.in_brackets:
        return None
    plain = failure.last_plain
    if "document start" in failure.problem and len(failure.scalars) == 1:
        # A comment has ended the text, which YAML took for the whole file.
        return _bad_colon(failure, failure.scalars[0].start_mark.index)
    if "simple key" in failure.context:
        start = failure.context_at
    elif plain and failure.starts_line(plain[0]) and failure.line_of(plain[0]) < failure.line:
        if failure.line_of(plain[1]) < failure.line or _is_script_with_colon(failure):
            return _bad_colon(failure, plain[0])
        start = plain[0]
    else:
        return None if failure.starts_line(failure.at) else _bad_colon(failure, failure.at)
    line = failure.rest_of_line(start).split(" #")[0].rstrip()
    if getattr(failure.last, "style", None) in ("|", ">") and _SCRIPT.search(line):
        return None
    if finding := _bad_colon(failure, start):
        return finding
    if line.startswith("-"):
        return failure.blame(start, msg('a space is missing after this "-"'), msg('write a list item as "- value"'))
    if line.startswith(("//", "＃", ";")):
        return failure.blame(start, msg("this is not a comment to YAML"), msg('start a comment with "#"'), len(line))
    message = msg("this line has no colon, so it is not a key")
    return failure.blame(
        start, message, msg('write it as "key: value", or start it with "#" if it is a note'), len(line)
    )


def _bad_colon(failure: ErrorContext, offset: int) -> Finding | None:
    found = _BAD_COLON.match(failure.text.line(failure.line_of(offset)))
    if not found:
        return None
    at = failure.line_start(offset) + found.start("colon")
    if found["colon"] == "：":
        message = msg('the full-width "{wide}" is ordinary text to YAML', wide="：")
        mend = msg("replace it with {plain}, typed with the input method set to English", plain='": "')
        return failure.blame(at, message, mend)
    if found["colon"] != ":":
        return failure.blame(at, msg("this is a semicolon, and a key needs a colon"), msg('write it as "key: value"'))
    if failure.content[at + 1] in "\u3000\xa0":
        message = msg("the space after this colon is a full-width or no-break one, which is ordinary text to YAML")
        return failure.blame(at + 1, message, msg("replace it with an ordinary space"))
    return failure.blame(at, msg("a space is missing after this colon"), msg('write it as "key: value"'))


def _is_script_with_colon(failure: ErrorContext) -> bool:
    return bool(re.search(r"[(?]|^ *$", failure.before)) and indent_of(failure.text.line(failure.line)) > 0


def colon_in_value(failure: ErrorContext) -> Finding | None:
    if "mapping values" not in failure.problem:
        return None
    value_start = failure.last.start_mark.index if failure.last_plain else failure.at
    if failure.line_of(value_start) < failure.line and not _is_script_with_colon(failure):
        return None
    if failure.content[value_start] in "“‘":
        message = msg("full-width quotes are ordinary text to YAML, so the colon between them starts another key")
        mend = msg("replace it with {plain}, typed with the input method set to English", plain='"')
        return failure.blame(value_start, message, mend)
    message = msg("this colon is inside a value, where YAML takes it for the end of another key")
    mend = msg("put the whole value in quotes; if it is a second key, give it a line of its own")
    return failure.blame(failure.at, message, mend)
