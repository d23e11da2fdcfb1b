"""One file of an example pack is replaced. Each finding lies in its file, each fix applies, and a sound pack plays."""

import json
import re
from itertools import islice

from material import PACKS, VALUES, check_finding, check_span, strings

from chronos_cli.analysis.fixes.catalog import with_fixes
from chronos_cli.base.diagnostic import Severity
from chronos_cli.loader import PackLoader
from chronos_cli.report.diagnostics.data import render_json
from chronos_cli.report.diagnostics.text import render_diagnostics, texts_of
from chronos_cli.rules.engine.check import check_pack, check_scenario
from chronos_cli.scenario.playback import Playback
from chronos_cli.source.edits.apply import apply_edits
from chronos_cli.source.toml import read_toml
from chronos_cli.workspace.files import shown

MOST_TICKS = 12
_LOADERS = {path.parent.name: PackLoader(path.parent, with_scripts=False) for path in sorted(PACKS.glob("*/scripts"))}
_SCRIPTS = {name: PackLoader(PACKS / name).load().scenarios for name in _LOADERS}
_FILES = {
    path.relative_to(PACKS).as_posix(): path
    for path in sorted(PACKS.glob("*/**/*"))
    if path.suffix in (".yml", ".toml") and path.parent.name != "scripts"
}
WORDS = (
    *VALUES,
    *("1.0e+308", "-1.0e+308", "1.0e-320", ".inf", ".nan", "~", "on", "010", "1,5", "&a ", "*a", "：", "，", "\t"),
    *(r'"\u0000"', r'"a\nb"', '"a.b"', '" "', "inf", "nan", "1979-05-27", "# chronos: ignore[bad-value]\n"),
    *('dialect = "extended"\n', 'select = ["bad-value"]\n', '[severity]\nbad-value = "info"\n'),
    *('[functions]\n"self.a" = ["number"]\n', "[server]\nimmunity = 5\n", "    <<: *a\n", "parent: katana\n"),
)


def seeds() -> list[str]:
    """The first line names the file."""
    return [f"#{name}\n{path.read_text('utf-8')}" for name, path in _FILES.items()]


def check(data: bytes) -> None:
    first, _, own = data.partition(b"\n")
    file = first[1:].decode("utf-8", "replace")
    if file not in _FILES or (file.endswith(".toml") and _leaves_the_pack(own)):
        return
    name, _, inside = file.partition("/")
    pack = _LOADERS[name].load({inside: own}, reread=False)
    found, texts = with_fixes(pack, check_pack(pack)), texts_of(pack)
    for diagnostic in found:
        if text := texts.get(diagnostic.span.file):
            check_finding(diagnostic, text)
        if diagnostic.fix and diagnostic.span.file == shown(_FILES[file]):
            for edit in diagnostic.fix.edits:
                check_span(edit.span, texts[edit.span.file])
            assert apply_edits(own, diagnostic.fix.edits) != own
    (render_diagnostics(found, texts) + render_json(found)).encode()
    scenario = _SCRIPTS[name][len(own) % len(_SCRIPTS[name])]
    if scenario.model:
        pack, _ = _LOADERS[name].with_model(pack, scenario.model.text)
    if all(each.severity is not Severity.ERROR for each in (*found, *check_scenario(scenario, pack, []))):
        for frame, _ in islice(Playback(pack, scenario, {}), MOST_TICKS):
            json.dumps(frame.to_json(), allow_nan=False)


def _leaves_the_pack(config: bytes) -> bool:
    """With `models = ["/"]`, the whole disk would be searched."""
    return any(re.search(r"^[/\\]|\.\.", value) for value, _ in strings(read_toml(config, "chronos.toml").root))
