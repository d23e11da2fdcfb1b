"""Causes of unreadable YAML: lines that were meant as `key: value` and are not."""

import re

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.source.indentation import suspects
from chronos_cli.source.scene import Scene, indent_of

_WIDE_INDENT = re.compile(" *+([\u3000\xa0])")
_BAD_COLON = re.compile(r""" *+(?:- +)?(?:"[^"]*"|'[^']*'|[^\s:：；;#"'(\[{]++) *+(?P<colon>[：；;]|:(?=[^ \t]))""")
_SCRIPT = re.compile(r"[(=;}]|^ *//")


def wide_indentation(scene: Scene) -> Finding | None:
    if scene.in_brackets:
        return None
    lines = suspects(scene.text, scene.line, 1)[::-1]
    for line in [scene.line_of(scene.context_at)] if "simple key" in scene.context else lines:
        if found := _WIDE_INDENT.match(scene.text.line(line)):
            if found[1] == "\xa0":
                message = msg("this line is indented with no-break spaces, which are ordinary text to YAML")
            else:
                message = msg("this line is indented with full-width spaces, which are ordinary text to YAML")
            start = scene.text.line_start(line) + found.start(1)
            return scene.blame(start, message, msg("replace them with ordinary spaces"))
    return None


def broken_key(scene: Scene) -> Finding | None:
    """Without its colon and space a key is plain text, and that runs on into the next line before it trips."""
    if scene.in_brackets:
        return None
    plain = scene.last_plain
    if "simple key" in scene.context:
        start = scene.context_at
    elif plain and scene.starts_line(plain[0]) and scene.line_of(plain[0]) < scene.line:
        if scene.line_of(plain[1]) < scene.line or _is_script_with_colon(scene):
            return _bad_colon(scene, plain[0])
        start = plain[0]
    else:
        return None if scene.starts_line(scene.at) else _bad_colon(scene, scene.at)
    line = scene.rest_of_line(start).split(" #")[0].rstrip()
    if getattr(scene.last, "style", None) in ("|", ">") and _SCRIPT.search(line):
        return None
    if finding := _bad_colon(scene, start):
        return finding
    if line.startswith("-"):
        return scene.blame(start, msg('a space is missing after this "-"'), msg('write a list item as "- value"'))
    if line.startswith(("//", "＃", ";")):
        return scene.blame(start, msg("this is not a comment to YAML"), msg('start a comment with "#"'), len(line))
    message = msg("this line has no colon, so it is not a key")
    return scene.blame(start, message, msg('write it as "key: value", or start it with "#" if it is a note'), len(line))


def _bad_colon(scene: Scene, offset: int) -> Finding | None:
    found = _BAD_COLON.match(scene.text.line(scene.line_of(offset)))
    if not found:
        return None
    at = scene.line_start(offset) + found.start("colon")
    if found["colon"] == "：":
        message = msg('the full-width "{wide}" is ordinary text to YAML', wide="：")
        mend = msg("replace it with {plain}, typed with the input method set to English", plain='": "')
        return scene.blame(at, message, mend)
    if found["colon"] != ":":
        return scene.blame(at, msg("this is a semicolon, and a key needs a colon"), msg('write it as "key: value"'))
    if scene.content[at + 1] in "\u3000\xa0":
        message = msg("the space after this colon is a full-width or no-break one, which is ordinary text to YAML")
        return scene.blame(at + 1, message, msg("replace it with an ordinary space"))
    return scene.blame(at, msg("a space is missing after this colon"), msg('write it as "key: value"'))


def _is_script_with_colon(scene: Scene) -> bool:
    return bool(re.search(r"[(?]|^ *$", scene.before)) and indent_of(scene.text.line(scene.line)) > 0


def colon_in_value(scene: Scene) -> Finding | None:
    if "mapping values" not in scene.problem:
        return None
    value_start = scene.last.start_mark.index if scene.last_plain else scene.at
    if scene.line_of(value_start) < scene.line and not _is_script_with_colon(scene):
        return None
    if scene.content[value_start] in "“‘":
        message = msg("full-width quotes are ordinary text to YAML, so the colon between them starts another key")
        mend = msg("replace it with {plain}, typed with the input method set to English", plain='"')
        return scene.blame(value_start, message, mend)
    message = msg("this colon is inside a value, where YAML takes it for the end of another key")
    mend = msg("put the whole value in quotes; if it is a second key, give it a line of its own")
    return scene.blame(scene.at, message, mend)
