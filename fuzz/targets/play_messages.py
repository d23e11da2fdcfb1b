"""Each line is a message from the page of `chronos play`. It is done or refused in words, and a kept test passes."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from material import PACKS, VALUES

from chronos_cli import api
from chronos_cli.play.match import Match
from chronos_cli.play.workbench import Workbench
from chronos_cli.web.messages import read_request

MOST_MESSAGES = 30
_NAMES = ("starter", "professions", "three-souls")
_FOLDER = TemporaryDirectory()
_BENCHES = {name: Workbench(shutil.copytree(PACKS / name, Path(_FOLDER.name, name))) for name in _NAMES}
_KEYS = ("LEFT", "RIGHT", "KeyW", "KeyQ", "KeyE", "KeyR", "Space", "ShiftLeft", "ControlLeft", "Digit1", "Digit2")
_STEP = '{"type": "step"}\n'
_MESSAGES = (
    '{"type": "turn", "degrees": 30}\n{"type": "lockOn", "on": true}\n{"type": "speed", "speed": 0.5}\n',
    '{"type": "seek", "tick": 1}\n{"type": "pause", "paused": false}\n{"type": "takeOver"}\n',
    '{"type": "lineup", "stage": 0, "player": 1, "opponent": 1, "bot": "mash", "ping": 90}\n',
    '{"type": "tune", "stage": 0, "handle": 0, "ms": 900}\n{"type": "save", "stage": 0}\n',
    '{"type": "tune", "stage": 0, "handle": 1, "ms": 50}\n{"type": "discard"}\n{"type": "restart"}\n',
)
WORDS = (*VALUES, "2", "3", "500", "600000", "2147483648", _STEP, *(f'"{code}"' for code in _KEYS))


def seeds() -> list[str]:
    """The first line names the pack."""
    click = "".join(f'{{"type": "key", "code": "LEFT", "down": {down}}}\n' for down in ("true", "false")) + _STEP * 2
    pairs = zip(_NAMES * 2, _MESSAGES, strict=False)
    return [f'{name}\n{click}{middle}{click}{{"type": "keep"}}\n' for name, middle in pairs]


def check(data: bytes) -> None:
    name, *lines = data.decode("utf-8", "replace").split("\n")
    name = name if name in _BENCHES else _NAMES[0]
    bench = _BENCHES[name]
    first, kept = bench.saved, bench.root / "scripts/play-1.yml"
    match = Match(bench)
    match.set_away(False)
    try:
        for line in lines[:MOST_MESSAGES]:
            with match.telling_errors():
                # Stage 0 stands for the one on screen, which a mutation would seldom guess.
                request, fields = read_request(line.replace('"stage": 0', f'"stage": {match.stage.number}'))
                request.act(match, *fields)
            json.dumps(list(match.news()), allow_nan=False)
            if kept.exists():
                playback = api.simulate(kept)
                assert sum(1 for _ in playback) and playback.ok
                kept.unlink()
    finally:
        bench.discard()
        kept.unlink(missing_ok=True)
        if bench.saved is not first:
            shutil.copytree(PACKS / name, bench.root, dirs_exist_ok=True)
            bench.reread()
