"""Packs whose lines say what they should get: `#! rule`, `#! rule -> suggestion`, or `#! rule:warning`."""

import re
from pathlib import Path

from chronos_cli import api
from support.packs import write_pack

_MARK = re.compile(r" *#! ([a-z-]+)(?::(\w+))?(?: -> (\S+))?")
# These fit nearly every small pack, and have tests of their own.
_BACKGROUND = ("unused-state",)

BASE = """
--- client/hero.yml
main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state: {cut: {controller: main, state_name: slash, duration: 600}}
"""
MODEL = """
--- models/knight.animation.json
{"animations": {"stand": {"loop": true, "bones": {"arm": {"rotation": [0, 0, 5]}}}, "empty": {},
 "slash": {"animation_length": 0.6, "bones": {"arm": {"rotation": [0, 0, 5]}}}}}
--- models/knight.geo.json
{"minecraft:geometry": [{"bones": [{"name": "body"}, {"name": "arm", "parent": "body"}]}]}
--- controllers/sword.yml
setting: {client_controller_id: hero, model: knight}
state: {cut: {controller: main, state_name: slash, duration: 600}}
"""
EXTENDED = """
--- chronos.toml
dialect = "extended"
"""


def assert_marks(folder, text):
    """The pack gets exactly the marked diagnostics, which are returned."""
    wanted = []
    for path in sorted(path for path in write_pack(folder, text).rglob("*") if path.is_file()):
        content = path.read_text(encoding="utf-8")
        for number, line in enumerate(content.splitlines(), 1):
            wanted += [(path.resolve(), number, *mark.groups()) for mark in _MARK.finditer(line)]
        path.write_text(_MARK.sub("", content), encoding="utf-8", newline="\n")
    found = [each for each in api.validate(api.load(folder)) if each.rule not in _BACKGROUND]
    places = [(Path(each.span.file).resolve(), each.span.line, each.rule) for each in found]
    assert sorted(places) == sorted(mark[:3] for mark in wanted), [str(each.message) for each in found]
    for *place, severity, suggestion in wanted:
        diagnostic = found[places.index(tuple(place))]
        assert severity in (None, diagnostic.severity), diagnostic
        assert suggestion in (None, diagnostic.suggestion), diagnostic
    assert all(str(each.message) and str(each.mend) and str(each.effect) for each in found)
    return found
