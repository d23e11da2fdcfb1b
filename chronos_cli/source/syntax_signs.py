"""Causes of unreadable YAML: single characters that mean something to it."""

import re

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.scene import Scene
from chronos_cli.source.tree import Text

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?= |\r?$)", re.MULTILINE)
_NAME = re.compile(r"[^\s,\[\]{}:/.*&]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")


def conflict_marker(scene: Scene) -> Finding | None:
    found = _CONFLICT.search(scene.content)
    if not found:
        return None
    message = msg("this is a marker of a merge conflict that was never resolved")
    mend = msg('keep the version that you want, and delete the "<<<<<<<", "=======" and ">>>>>>>" lines')
    return scene.blame(found.start(), message, mend, 7)


def tab(scene: Scene) -> Finding | None:
    if scene.char != "\t":
        return None
    message = msg("there is a tab here, and YAML indents only with spaces")
    return scene.blame(scene.at, message, msg("replace the tab with spaces"))


def bad_escape(scene: Scene) -> Finding | None:
    if "quoted scalar" not in scene.context or not ("escape" in scene.problem or "hex" in scene.problem):
        return None
    at = scene.content.rfind("\\", 0, scene.at + 1 if "unknown" in scene.problem else scene.at)
    if _SURROGATE.match(scene.content, at):
        message = msg("the server accepts a character written as two escapes, but PyYAML cannot read it")
        return scene.blame(at, message, msg("write the character itself"), 6)
    message = msg(
        'inside double quotes a backslash starts an escape, and "{escape}" is not a valid one here',
        escape=scene.content[at : at + 2],
    )
    return scene.blame(at, message, msg('use single quotes, or write each backslash twice; a path may use "/"'), 2)


def chinese_anchor(text: Text, start: int, name: str) -> Finding:
    message = msg('the anchor "{name}" works on the server, but PyYAML cannot read a name in Chinese', name=name)
    mend = msg('rename it, after "&" and after each "*", using only English letters, digits, "-" and "_"')
    return Finding(text.span(start, start + 1 + len(name)), message, mend)


def star(scene: Scene) -> Finding | None:
    if "alias" not in scene.context:
        return None
    found = _NAME.match(scene.content, scene.context_at + 1)
    name = found[0] if found else ""
    anchor = scene.content.rfind("&" + name, 0, scene.context_at)
    if not name.isascii() and anchor >= 0:
        return chinese_anchor(scene.text, anchor, name)
    message = msg('YAML takes a leading "*" for an alias, a copy of another part of the file')
    mend = msg("put the whole value in quotes") if name else msg('put it in quotes: "*"')
    return scene.blame(scene.context_at, message, mend)


def reserved_start(scene: Scene) -> Finding | None:
    quote = msg("put the whole value in quotes")
    if "block scalar" in scene.context:
        sign = scene.content[scene.context_at]
        message = msg('"{sign}" starts a block of text, so nothing else may follow it on this line', sign=sign)
        return scene.blame(scene.context_at, message, msg("move the text to the next line and indent it, or quote it"))
    if "sequence entries" in scene.problem:
        message = msg('"-" starts a list item, which needs a line of its own')
        return scene.blame(scene.at, message, msg('move the item to the next line; if "-" is text, put it in quotes'))
    if "directive" in scene.context + scene.problem:
        return scene.blame(scene.line_start(scene.at), msg('unquoted text cannot start with "{sign}"', sign="%"), quote)
    starts_value = scene.char in (",", "?") and scene.before.rstrip().endswith(":")
    if "cannot start any token" in scene.problem or starts_value:
        return scene.blame(scene.at, msg('unquoted text cannot start with "{sign}"', sign=scene.char), quote)
    return None
