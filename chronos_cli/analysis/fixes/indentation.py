"""Fixes for lines that are indented with tabs, with full-width spaces, or by the wrong amount."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from yaml import MarkedYAMLError, ScalarEvent, YAMLError

from chronos_cli.analysis.fixes.site import Site
from chronos_cli.base.edit import Fix
from chronos_cli.base.message import msg
from chronos_cli.source.yaml.lenient_parser import LenientParser
from chronos_cli.source.yaml.syntax.error_context import indent_of, is_blank_or_comment

_ODD_INDENT = re.compile("(?: *+[\t\u3000\xa0])++ *+")
_WIDE_KEY = re.compile(r"^( *(?:- +)?[\w-]+)：", re.MULTILINE)
_TAB_WIDTHS, _WIDE_WIDTHS = (2, 4, 8, 3, 6, 10, 12), (2, 1, 4)
_LINES_BEFORE, _LINES_AFTER, _LINES_SEEN = 20, 12, 200
_KEY_LINE = re.compile(r"^ *[\w-]+:(?: |$)", re.MULTILINE)
_SECTION = re.compile(r" *[\w-]+: *$")


class _Reading(NamedTuple):
    """What the parser makes of one width. The least `flaws` is the likeliest."""

    flaws: tuple[int, int, int]
    untidiness: tuple[int, int]
    shape: tuple[object, ...]


def odd_indentation(site: Site) -> Fix | None:
    """It takes in the following lines that are indented alike. Each likely width is tried, to see if they agree."""
    first = site.diagnostic.span.line - 1
    if not site.is_yaml or not _ODD_INDENT.match(site.text.line(first + 1)):
        return None
    lines = site.text.content.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    end = next((at for at in range(first, len(lines)) if not _goes_on(lines[at])), len(lines))
    above = _context(lines[:first])
    following = lines[end : end + _LINES_AFTER]
    following = following[: next((at for at, line in enumerate(following) if _ODD_INDENT.match(line)), None)]
    indents = {at: found[0] for at in range(first, end) if (found := _ODD_INDENT.match(lines[at]))}
    for at in indents:
        # In a script's long string, full-width spaces after the indentation are the owner's text.
        if "\t" in indents[at] and "".join(lines[first:at]).count('"""') % 2:
            indents[at] = indents[at].partition("\u3000")[0]
    has_tabs, step = (
        any("\t" in indent for indent in indents.values()),
        _step(lines[max(0, first - _LINES_SEEN) : end + _LINES_SEEN]),
    )
    readings = {
        width: _read([*above, *(_widened(line, width) for line in lines[first:end]), *following], step)
        for width in (_TAB_WIDTHS if has_tabs else _WIDE_WIDTHS)
    }
    width = min(readings, key=lambda each: readings[each][:2])
    best = readings[width]
    settled = all(each.shape == best.shape for each in readings.values() if each.flaws == best.flaws)
    edits = []
    for at, indent in indents.items():
        start = site.text.line_start(at + 1)
        edits.append(site.edit(start, start + len(indent), "" if indent == lines[at] else _widened(indent, width)))
    return Fix(settled or not has_tabs, msg("indent with ordinary spaces"), tuple(edits))


def wrong_depth(site: Site) -> Fix | None:
    mend = site.diagnostic.mend
    if not mend or mend.values.keys() != {"count", "found"}:
        return None
    spaces = " " * int(str(mend.values["count"]))
    edit = site.edit(site.text.line_start(site.diagnostic.span.line), site.start, spaces)
    return Fix(False, msg("line it up with the lines around it"), (edit,))


def _context(above: list[str]) -> list[str]:
    """The last lines, from the start of a section, under the keys of the sections that they stand in."""
    start = next((at for at in range(len(above) - _LINES_BEFORE, 0, -1) if _SECTION.match(above[at])), 0)
    kept = above[start:]
    depth = indent_of(kept[0]) if kept else 0
    for line in reversed(above[:start]):
        if not line.startswith(" " * depth) and not is_blank_or_comment(line):
            kept.insert(0, line)
            depth = indent_of(line)
    return kept


def _goes_on(line: str) -> bool:
    return bool(_ODD_INDENT.match(line)) or is_blank_or_comment(line)


def _widened(line: str, width: int) -> str:
    found = _ODD_INDENT.match(line)
    if not found:
        return line
    return re.sub("[\t\u3000]", " " * width, found[0]).replace("\xa0", " ") + line[found.end() :]


def _step(lines: list[str]) -> int:
    """How far the sound lines indent."""
    depths = [indent_of(line) for line in lines if not _goes_on(line)]
    steps = Counter(deeper - depth for depth, deeper in pairwise(depths) if deeper > depth)
    return max(sorted(steps), key=steps.__getitem__, default=2)


def _read(lines: list[str], step: int) -> _Reading:
    # Other mistakes nearby must not stop the parser before it has shown which width fits.
    parser = LenientParser(_WIDE_KEY.sub(r"\1: ", "\n".join(lines)).replace("!", "x") + "\n")
    events: list[Any] = []
    unread = 0
    try:
        events.extend(iter(parser.get_event, None))
    except YAMLError as error:
        mark = error.problem_mark if isinstance(error, MarkedYAMLError) else None
        unread = len(lines) + 1 - (mark.line if mark else 0)
    plain: list[Any] = [each for each in events if isinstance(each, ScalarEvent) and not each.style]
    joined = sum(each.end_mark.line - each.start_mark.line for each in plain)
    blocks: list[Any] = [each for each in events if isinstance(each, ScalarEvent) and each.style in ("|", ">")]
    joined += sum(len(_KEY_LINE.findall(each.value)) for each in blocks)
    empty = sum(not each.value for each in plain)
    depths = [indent_of(line) for line in lines if not is_blank_or_comment(line)]
    uneven = sum(new > old and new - old != step for old, new in pairwise(depths))
    shape = tuple((type(each), "".join(getattr(each, "value", "").split())) for each in events)
    # Of two places that are as tidy, a line more likely belongs with the one above it.
    outdents = sum(len(depths) - at for at, (old, new) in enumerate(pairwise(depths)) if new < old)
    return _Reading((unread, joined, empty), (uneven, outdents), shape)
