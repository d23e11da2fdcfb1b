"""A run that makes no frames comes to what a watched run does."""

import random

import pytest

from chronos_cli import api
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.scenario.playback import Playback
from chronos_cli.sim.client.player import Player
from chronos_cli.sim.state.keys import Keys
from support.exploring import LEFT, node, write_controller
from support.packs import EXAMPLES
from support.random_play import SCRIPTS, possible_steps, random_ticks
from support.steps import step

TICKS = 200


def outcome(playback):
    return {
        "counts": (playback.passed, playback.failed, playback.error_count),
        "failures": [(it.verdict, [frame.to_json() for frame in it.around]) for it in playback.failures],
        "errors": [(tick, event.to_json()) for tick, event in playback.errors.values()],
        "notices": list(map(str, playback.notices)),
        "last frame": playback.session.frame.to_json(),
    }


def both_ways(pack, scenario, monkeypatch):
    quiet, watched = Playback(pack, scenario), Playback(pack, scenario)
    if not quiet.session.pilots:
        # Keys compare only worlds that have one start.
        watched.session = quiet.session.copy()
    quiet.finish()
    monkeypatch.setattr(Player, "only_runs_on", False)
    list(watched)
    assert outcome(quiet) == outcome(watched)
    return quiet, watched


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", SCRIPTS)
def test_random_play(kind, seed, monkeypatch):
    example = api.simulate(SCRIPTS[kind])
    pack, scenario, dice = example.pack, example.scenario, random.Random(seed)
    steps = [step(*next(iter(data.items()))) for data in possible_steps(pack, scenario)]
    ticks = random_ticks(seed, steps, TICKS, busy=(0.3, 0.1)[seed])
    timed = [TimedStep(tick * 50, each) for tick, due in enumerate(ticks) for each in due]
    expects = [each for each in scenario.steps if each.step.key == "expect"]
    timed += [dice.choice(expects)._replace(at=dice.randrange(TICKS) * 50) for _ in range(8)]
    quiet, watched = both_ways(pack, scenario._replace(steps=tuple(timed), until=TICKS * 50), monkeypatch)
    assert quiet.passed + quiet.failed >= 8
    one, other = quiet.session.world, watched.session.world
    assert Keys().of(one, one.now) == Keys().of(other, other.now)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("duel/scripts/*.yml")), ids=lambda path: path.stem)
def test_the_arena(path, monkeypatch):
    example = api.simulate(path)
    both_ways(example.pack, example.scenario._replace(until=min(example.scenario.until, 4000)), monkeypatch)


def test_errors_on_ticks_that_have_no_frame_are_counted(tmp_path, monkeypatch):
    states = {"a": {"duration": 100, "execute": {"fail": {"at": 50, "expression": "throw 'no'"}}}}
    folder = write_controller(tmp_path, states, {"a": node(LEFT)})
    (folder / "run.yml").write_text("controller: sword\nuntil: 3s\ntimeline: [{at: 0, click: LEFT, every: 1100}]\n")
    example = api.simulate(folder / "run.yml")
    quiet, _ = both_ways(example.pack, example.scenario, monkeypatch)
    assert (quiet.error_count, [tick for tick, _ in quiet.errors.values()]) == (3, [1])
