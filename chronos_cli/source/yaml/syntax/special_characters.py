"""Causes of unreadable YAML: single characters that mean something to it."""

import re

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.syntax.error_context import ErrorContext

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?= |\r?$)", re.MULTILINE)
_NAME = re.compile(r"[^\s,\[\]{}:/.*&]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")


def conflict_marker(failure: ErrorContext) -> Finding | None:
    found = _CONFLICT.search(failure.content)
    if not found:
        return None
    message = msg("this is a marker of a merge conflict that was never resolved")
    mend = msg('keep the version that you want, and delete the "<<<<<<<", "=======" and ">>>>>>>" lines')
    return failure.blame(found.start(), message, mend, 7)


def tab(failure: ErrorContext) -> Finding | None:
    if failure.char != "\t":
        return None
    message = msg("there is a tab here, and YAML indents only with spaces")
    return failure.blame(failure.at, message, msg("replace the tab with spaces"))


def bad_escape(failure: ErrorContext) -> Finding | None:
    if "quoted scalar" not in failure.context or not ("escape" in failure.problem or "hex" in failure.problem):
        return None
    at = failure.content.rfind("\\", 0, failure.at + 1 if "unknown" in failure.problem else failure.at)
    if _SURROGATE.match(failure.content, at):
        message = msg("the server accepts a character written as two escapes, but PyYAML cannot read it")
        return failure.blame(at, message, msg("write the character itself"), 6)
    message = msg(
        'inside double quotes a backslash starts an escape, and "{escape}" is not a valid one here',
        escape=failure.content[at : at + 2],
    )
    return failure.blame(at, message, msg('use single quotes, or write each backslash twice; a path may use "/"'), 2)


def chinese_anchor(text: Text, start: int, name: str) -> Finding:
    message = msg('the anchor "{name}" works on the server, but PyYAML cannot read a name in Chinese', name=name)
    mend = msg('rename it, after "&" and after each "*", using only English letters, digits, "-" and "_"')
    return Finding(text.span(start, start + 1 + len(name)), message, mend)


def star(failure: ErrorContext) -> Finding | None:
    if "alias" not in failure.context:
        return None
    found = _NAME.match(failure.content, failure.context_at + 1)
    name = found[0] if found else ""
    anchor = failure.content.rfind("&" + name, 0, failure.context_at)
    if not name.isascii() and anchor >= 0:
        return chinese_anchor(failure.text, anchor, name)
    message = msg('YAML takes a leading "*" for an alias, a copy of another part of the file')
    mend = msg("put the whole value in quotes") if name else msg('put it in quotes: "*"')
    return failure.blame(failure.context_at, message, mend)


def reserved_start(failure: ErrorContext) -> Finding | None:
    quote = msg("put the whole value in quotes")
    if "block scalar" in failure.context:
        sign = failure.content[failure.context_at]
        message = msg('"{sign}" starts a block of text, so nothing else may follow it on this line', sign=sign)
        return failure.blame(
            failure.context_at, message, msg("move the text to the next line and indent it, or quote it")
        )
    if "sequence entries" in failure.problem:
        message = msg('"-" starts a list item, which needs a line of its own')
        return failure.blame(
            failure.at, message, msg('move the item to the next line; if "-" is text, put it in quotes')
        )
    if "directive" in failure.context + failure.problem:
        return failure.blame(
            failure.line_start(failure.at), msg('unquoted text cannot start with "{sign}"', sign="%"), quote
        )
    starts_value = failure.char in (",", "?") and failure.before.rstrip().endswith(":")
    if "cannot start any token" in failure.problem or starts_value:
        return failure.blame(failure.at, msg('unquoted text cannot start with "{sign}"', sign=failure.char), quote)
    return None
