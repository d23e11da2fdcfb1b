"""The texts of options, and the small files beside a pack, are read or are refused in words."""

import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from material import NUMBERS, PACKS, VALUES, check_span

from chronos_cli.analysis.balance.settings import Settings
from chronos_cli.analysis.balance.sweep import plan_sweep
from chronos_cli.analysis.baseline import only_new
from chronos_cli.analysis.clips.bone_map import read_bone_map
from chronos_cli.base.diagnostic import ChronosError
from chronos_cli.cli.windows_line import split_without_escapes
from chronos_cli.loader import PackLoader
from chronos_cli.report.diagnostics.text import render_error
from chronos_cli.scenario.staging import Staging, UnsoundError
from chronos_cli.workspace import journal
from chronos_cli.workspace.layout import JOURNAL_FILE
from chronos_cli.workspace.snapshot import SourceFile

MOST_TICKS = 5
_FOLDER = TemporaryDirectory()
_LOADER, _STAGING = PackLoader(PACKS / "starter", with_scripts=False), Staging()
_PACK = _LOADER.load()
_MODELS = list(PackLoader(PACKS / "locomotion").load().models.values())
_OPTIONS = ("controller", "client", "form", "profession", "until", "dummy", "rival", "bot")
WORDS = (*VALUES, *'@+*:=,."\\ ，：\t', "..", ".inf", ".nan", "1.0e+308", "1t", "0.5s", "Infinity", r'"a\u0000.yml"')
WORDS += tuple(f"{number}s" for number in NUMBERS)


def _typed(data: bytes) -> str:
    """As an argument arrives: it may be in any encoding, but it has no NUL."""
    return data.replace(b"\0", b"").decode("utf-8", "surrogateescape")


def _input(data: bytes) -> None:
    """The steps, then a line for each option."""
    steps, *lines = _typed(data).split("\n")
    options = {key: value for key, _, value in (line.partition(" ") for line in lines) if key in _OPTIONS}
    if "reload" in steps:  # It would search any folder that it names.
        return
    try:
        playback = _STAGING.from_options(_PACK.root, options, steps)
    except UnsoundError as error:
        for diagnostic in error.diagnostics:
            check_span(diagnostic.span, _STAGING.texts[diagnostic.span.file])
        raise
    for frame, _ in islice(playback, MOST_TICKS):
        json.dumps(frame.to_json(), allow_nan=False)


def _sweep(data: bytes) -> None:
    plan_sweep(_PACK, _LOADER.saved, Settings(), _typed(data))


def _windows_line(data: bytes) -> None:
    line = _typed(data)
    if (arguments := split_without_escapes(line)) is not None:
        assert "".join("".join(arguments).split()) == "".join(line.replace('"', "").split())


def _baseline(data: bytes) -> None:
    (file := Path(_FOLDER.name, "baseline.json")).write_bytes(data)
    only_new(_PACK, [], file)


def _bone_map(data: bytes) -> None:
    read_bone_map(SourceFile("map.yml", data), *_MODELS)


def _journal(data: bytes) -> None:
    """It is not undone, since its paths may lead anywhere."""
    Path(_FOLDER.name, JOURNAL_FILE).write_bytes(data)
    try:
        entries = journal.load(Path(_FOLDER.name))
    except (ValueError, TypeError, RecursionError):
        return
    assert all(b"\0" not in bytes(path) for entry in entries for path in entry[:2])


_READERS: dict[bytes, Callable[[bytes], None]] = {
    each.__name__[1:].encode(): each for each in (_input, _sweep, _windows_line, _baseline, _bone_map, _journal)
}


def seeds() -> list[str]:
    """The first line names the reader."""
    return [
        "input\nclick:LEFT@0 click:LEFT@0.1s+50*2 set:speed=0.2,sneaking=true@1t hurt:3@0\nuntil 1s",
        "input\nrival.click:LEFT@0 move:forward@0 face:dummy@50\ncontroller sword\nrival sword\ndummy 3@30",
        "input\nexpect:health=1@0 override:controller=sword,for=1s@50\ncontroller sword\nrival sword\nbot mash",
        "sweep\nsword.state.slash1.duration=600..650:50",
        "sweep\nsword.attack_speed=1.5,2",
        'windows_line\nchronos validate "my pack\\" --output="a b" --strict',
        'baseline\n{"chronos_baseline": 1, "entries": [{"file": "a.yml", "rule": "r", "path": "a.b", "pack": ""}]}',
        "bone_map\nhead: head\nright_arm: left_arm\nbody:\n",
        'journal\n[["a.yml", "b/c.yml", "YQ==", "Yg==", 1], ["d.yml", "d.yml", null, "", 0]]',
    ]


def check(data: bytes) -> None:
    name, _, own = data.partition(b"\n")
    try:
        _READERS.get(name, _input)(own)
    except ChronosError as error:
        render_error(error, _STAGING.texts).encode()
