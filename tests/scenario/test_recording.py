"""`simulate --record`."""

import json
from importlib.resources import files
from random import Random

import pytest

from chronos_cli.bots.plan import Plans
from chronos_cli.source.decoding import FILE_LIMIT_BYTES
from support.cli import chronos

DUEL = str(files("chronos_cli.packs") / "duel")
PLANS = Plans()


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("chronos_cli.bots.bot.Plans", lambda: PLANS)


def frames(*arguments):
    result = chronos("simulate", *arguments, "--format", "jsonl")
    assert result.code == 0, result.err
    return result.out


@pytest.mark.parametrize("seed", range(6))
def test_a_recorded_run_replays(tmp_path, seed):
    dice = Random(seed)

    def side(bot):
        return {
            "controller": "spear",
            "bot": bot,
            "latency": {"up": dice.choice([0, 70]), "jitter": dice.choice([0, 40])},
        }

    bots = ["mash", "pressure", "react"]
    rival = {"name": "对手", "distance": dice.uniform(1, 7), "angle": dice.uniform(-180, 180), **side(bots[seed // 2])}
    timeline = [{"at": dice.randrange(2000), "action": "JUMP", "every": 730}, {"at": 1500, "reload": DUEL}]
    script = {"pack": DUEL, "arena": True, "seed": seed, "until": "4s", **side(bots[seed % 3])}
    (tmp_path / "run.yml").write_text(json.dumps({**script, "targets": [rival], "timeline": timeline}))
    played = frames("run.yml", "--record", "out/recorded.yml")
    assert '"hit"' in played
    assert "bot:" not in (tmp_path / "out/recorded.yml").read_text(encoding="utf-8")
    assert frames("out/recorded.yml") == played


def test_a_quick_question_is_recorded_over_an_earlier_recording():
    question = DUEL, "--controller", "katana", "--input", "click:LEFT@0", "--rival", "spear", "--bot", "mash"
    frames(*question, "--until", "1s", "--record", "out.yml")
    played = frames(*question, "--record", "out.yml")
    assert "thrust1" in played or "lunge" in played
    assert frames("out.yml") == played


def test_no_other_file_is_replaced(tmp_path):
    (tmp_path / "mine.yml").write_text("controller: katana")
    result = chronos("simulate", DUEL, "--controller", "katana", "--input", "click:LEFT@0", "--record", "mine.yml")
    assert (result.code, (tmp_path / "mine.yml").read_text()) == (2, "controller: katana")


def test_a_recording_that_could_not_be_read_back_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("chronos_cli.scenario.recording.RECORDING_MARK", "#" * FILE_LIMIT_BYTES)
    result = chronos("simulate", DUEL, "--controller", "katana", "--input", "click:LEFT@0", "--record", "out.yml")
    assert (result.code, "too large to read" in result.err, (tmp_path / "out.yml").exists()) == (2, True, False)
