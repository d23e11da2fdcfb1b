"""Which line is wrongly indented. The parser often fails on the next one, so each likely line is moved and tried."""

import re
from collections import Counter
from itertools import islice, pairwise

from yaml import MarkedYAMLError

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import counted, msg
from chronos_cli.source.tree import Text
from chronos_cli.source.yaml.lenient_parser import LenientParser
from chronos_cli.source.yaml.syntax.error_context import ErrorContext, indent_of, is_blank_or_comment

# The trials are made on an excerpt, so that they cost the same in a file of any size.
_LINES_BEFORE, _LINES_AFTER, _LINES_SEARCHED, _LARGEST_EXCERPT = 80, 12, 1000, 20_000
_SUSPECTS, _DEEPEST_TRIED = 5, 12
_OPENS = re.compile(r"(?::|: +[|>&]\S*|[\[{(]|^ *-) *+(?: #.*)?$")
_ITEM = re.compile(r" *-(?: +|$)")


def _neighbours(text: Text, line: int, direction: int, count: int) -> list[int]:
    """The nearest lines above or below that hold something."""
    numbers = range(line + direction, max(0, line + direction * _LINES_SEARCHED), direction)
    return list(islice((number for number in numbers if not is_blank_or_comment(text.line(number))), count))


def suspects(text: Text, line: int, nearest: int) -> list[int]:
    """This line, the nearest ones above it, and the keys of the sections that those stand in."""
    found, shallowest = [line], None
    for count, number in enumerate(_neighbours(text, line, -1, _LINES_BEFORE)):
        indent = indent_of(text.line(number))
        encloses = shallowest is None or indent < shallowest
        if encloses:
            shallowest = indent
        if encloses or count < nearest:
            found.append(number)
    return found


def wrong_indentation(failure: ErrorContext) -> Finding | None:
    at = failure.context_at if "simple key" in failure.context else failure.at
    if not failure.starts_line(at) and "mapping values" not in failure.problem:
        return None
    text = failure.text
    line, wanted = _best_move(failure, failure.line_of(at))
    typed = text.line(line)
    indent = indent_of(typed)
    if _ITEM.match(typed):
        message = msg("this list item has the wrong indentation: it does not line up with a list or a key above it")
    else:
        message = msg("this line has the wrong indentation: it does not line up with the lines around it")
    if wanted is None:
        mend = msg("start the keys of one section, and the items of one list, in the same column")
    else:
        mend = counted(
            "it probably needs {count} space before it, not {found}",
            "it probably needs {count} spaces before it, not {found}",
            wanted,
            found=indent,
        )
    return failure.blame(text.line_start(line) + indent, message, mend, len(typed.strip()))


def _best_move(failure: ErrorContext, tripped: int) -> tuple[int, int | None]:
    """The line and the indentation for it that take the parser furthest and leave the tidiest file."""
    text, masked = failure.text, Text(failure.text.file, failure.source)
    above = _neighbours(text, tripped, -1, _LINES_BEFORE)[::-1]
    root = min(above, key=lambda number: indent_of(text.line(number)), default=tripped)
    numbers = [number for number in above if number >= root] + [tripped, *_neighbours(text, tripped, 1, _LINES_AFTER)]
    lines = [masked.line(number) for number in numbers]
    if sum(map(len, lines)) > _LARGEST_EXCERPT:
        return tripped, None
    indents = [indent_of(line) for line in lines]
    steps = Counter(deeper - indent for indent, deeper in pairwise(indents) if deeper > indent + 1)
    steps[2] += 1
    step = max(sorted(steps), key=steps.__getitem__)
    here = numbers.index(tripped)
    levels = {0, *indents, *(indent + step for indent in indents)}
    levels = set(sorted(levels, key=lambda level: (abs(level - indents[here]), level))[:_DEEPEST_TRIED])
    nearby = map(text.line, range(tripped - _LINES_SEARCHED, tripped + _LINES_SEARCHED))
    habits = Counter((_key_of(line), indent_of(line)) for line in nearby)
    trials = []
    for index in [numbers.index(line) for line in suspects(text, tripped, _SUSPECTS) if line >= root]:
        for level in levels - {indents[index]}:
            moved = [*lines[:index], " " * level + lines[index].lstrip(" "), *lines[index + 1 :]]
            reached = _lines_read(moved)
            if reached > here:
                distance = abs(level - indents[index])
                # A key that the file uses elsewhere most likely belongs as deep as it is there.
                key = _key_of(lines[index])
                habit = habits[key, level] - (habits[key, indents[index]] - 1)
                trials.append((-reached, _untidiness(moved, step), -habit, -index, distance, level))
    if not trials:
        return tripped, None
    *_, negated_index, _, level = min(trials)
    return numbers[-negated_index], level


def _key_of(line: str) -> str:
    return line.partition(":")[0].strip()


def _lines_read(lines: list[str]) -> int:
    parser = LenientParser("\n".join(lines) + "\n")
    try:
        while parser.get_event():
            pass
    except MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        return mark.line if mark else 0
    return len(lines)


def _untidiness(lines: list[str], step: int) -> int:
    score = 0
    for line, following in pairwise(lines):
        indent, item = indent_of(line), _ITEM.match(line)
        deeper = indent_of(following) - indent
        if not _OPENS.search(line):
            inside_item = item and deeper == item.end() - indent and ": " in line and not _ITEM.match(following)
            score += 2 * (deeper > 0 and not inside_item)
        elif deeper != step and not (deeper == 0 and _ITEM.match(following)):
            score += 1
        score += indent_of(following) % step != 0
    return score
