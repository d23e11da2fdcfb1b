"""Packs whose lines say what they must get: `#! rule`, `#! rule -> suggestion`, or `#! rule @ underlined text`."""

import re
import textwrap

from chronos_cli import api
from support.packs import write_pack

SHORTHAND = {
    "$hero": "client_controller_id: hero",
    "$move": "controller: main, state_name: act, duration: 600",
    "$derive": "windows: {derive: {start: 200, end: 600}}",
    "$left": "{type: MOUSE_CLICK, value: LEFT}",
    "$right": "{type: MOUSE_CLICK, value: RIGHT}",
    "$jump": "{type: ACTION, value: JUMP}",
}
CLIENT = "--- client/hero.yml\nmain: {initial_state: act, states: {act: {animation: act}}}\n"
MARK = re.compile(r" #! ([a-z-]+)(?: -> (\S+))?(?: @ (.+))?$", re.MULTILINE)


def assert_marks(folder, *texts, unmarked=("unused-state",)):
    """The diagnostics are exactly those marked, apart from the `unmarked` rules. Returns them."""
    text = CLIENT + "".join(map(textwrap.dedent, texts))
    for short, long in SHORTHAND.items():
        text = text.replace(short, long)
    write_pack(folder, text)
    marks, lines = {}, {}
    for path in sorted(folder.rglob("*.*")):
        written = path.read_text(encoding="utf-8")
        lines[path.name] = written.splitlines()
        for mark in MARK.finditer(written):
            marks[path.name, written.count("\n", 0, mark.start()) + 1, mark[1]] = mark[2], mark[3]
        path.write_text(MARK.sub("", written), encoding="utf-8", newline="\n")
    found = [each for each in api.validate(api.load(folder)) if each.rule not in unmarked]
    places = [(each.span.file.rpartition("/")[2], each.span.line, each.rule) for each in found]
    assert sorted(places) == sorted(marks)
    for place, each in zip(places, found, strict=True):
        suggestion, underlined = marks[place]
        assert suggestion in (None, each.suggestion)
        assert underlined in (None, lines[place[0]][place[1] - 1][each.span.column - 1 : each.span.end_column - 1])
        assert "{" not in str(each.effect) + str(each.mend)
    return found
