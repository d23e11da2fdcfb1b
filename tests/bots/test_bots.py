"""What the bots send, what they can know, and who beats whom."""

import pickle

import pytest

from chronos_cli import api
from chronos_cli.bots.duel import play_duel
from chronos_cli.bots.plan import Plans
from chronos_cli.scenario.script_data import script_of
from chronos_cli.scenario.staging import Staging
from support.bots import example, fighter

BOTS = ("mash", "pressure", "react")
PLANS = {"duel": Plans(), "katana": Plans(), "three-souls": Plans(), "professions": Plans()}
A_PERSON_SENDS = {"click", "press", "action", "mouse_down", "mouse_up", "key_down", "key_up", "move", "face"}
A_PERSON_SENDS |= {"attack", "cast", "dash", "parry"}


def piloted(monkeypatch, pack, ticks, **script):
    """The last frame, and the steps that bots sent."""
    monkeypatch.setattr("chronos_cli.bots.bot.Plans", lambda: PLANS[pack])
    playback = Staging().from_data({"arena": True, "until": ticks * 50, **script}, example(pack))
    playback.session.piloted = []
    *_, (last, _) = playback
    return last, [timed.to_data() for timed in playback.session.piloted]


def katanas(a, b):
    return [fighter("katana", attack_damage=4)._replace(bot=bot) for bot in (a, b)]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("pack", "played"),
    [
        ("duel", {"controller": "spear"}),
        ("three-souls", {"form": "DeathForm"}),
        ("professions", {"profession": "rpg:ranger"}),
    ],
)
def test_it_finds_a_dummy_behind_it_with_steps_that_a_person_could_send(monkeypatch, bot, pack, played):
    dummy = {"name": "dummy", "distance": 7, "angle": 150}
    last, steps = piloted(monkeypatch, pack, 160, bot=bot, targets=[dummy], **played)
    assert last.targets[0].health < 100
    assert {key for step in steps for key in step} - {"at"} <= A_PERSON_SENDS
    assert not any(isinstance(step.get("face"), str) for step in steps)


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(("late", "keys"), [(250, {}), (600, {"reaction": "0.5s", "latency": 100})])
def test_it_answers_nothing_sooner_than_it_could_see_it(monkeypatch, bot, late, keys):
    rival = {"name": "rival", "distance": 9, "controller": "spear", "bot": bot, **keys}
    moves = [{"at": 500, "click": "RIGHT"}, {"at": 500, "move": "left"}]
    quiet, busy = (
        piloted(monkeypatch, "duel", 40, controller="katana", targets=[rival], timeline=timeline)[1]
        for timeline in ([], moves)
    )
    assert quiet != busy
    assert [step for step in quiet if step["at"] < 500 + late] == [step for step in busy if step["at"] < 500 + late]


def test_react_does_not_read_an_input_that_is_still_on_its_way(monkeypatch):
    script = {"controller": "katana", "latency": {"up": 1000}}
    script["targets"] = [{"name": "rival", "distance": 9, "controller": "spear", "bot": "react"}]
    quiet, busy = (
        piloted(monkeypatch, "duel", 24, **script, timeline=timeline)[1]
        for timeline in ([], [{"at": 0, "click": "RIGHT"}])
    )
    assert quiet == busy


def test_the_seed_changes_the_timing(monkeypatch):
    script = {"controller": "spear", "bot": "pressure", "targets": [{"name": "dummy", "fixed": True}]}
    first, again, other = (piloted(monkeypatch, "duel", 100, **script, seed=seed)[1] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("better", "worse"), [("pressure", "mash"), ("react", "pressure")])
@pytest.mark.parametrize("pack", ["duel", "katana"])
def test_each_bot_beats_the_one_before(pack, better, worse):
    winners = [play_duel(example(pack), *katanas(better, worse), number, PLANS[pack]).winner for number in range(6)]
    assert winners.count("a") >= 4


def test_a_seed_is_played_from_both_sides_and_its_script_replays(monkeypatch):
    pack, sides = example("duel"), katanas("pressure", "pressure")
    first = play_duel(pack, *sides, 6, PLANS["duel"])
    second = play_duel(pack, *sides, 7, pickle.loads(pickle.dumps(PLANS["duel"])))
    assert first.health == second.health[::-1]
    assert 0 in first.health
    last, _ = piloted(monkeypatch, "duel", 0, **script_of(first.scenario))
    assert (last.health, last.targets[0].health) == first.health


@pytest.mark.parametrize("bot", BOTS)
def test_a_session_with_bots_copies_and_gives_its_script(monkeypatch, bot):
    monkeypatch.setattr("chronos_cli.bots.bot.Plans", lambda: PLANS["duel"])
    rival = {"name": "rival", "distance": 5, "controller": "spear", "bot": bot, "reaction": 100}
    session = api.Session({"controller": "katana", "arena": True, "targets": [rival]}, example("duel"))
    session.send({"at": 300, "click": "RIGHT"})
    frames = [session.advance().to_json() for _ in range(10)]
    twin = session.copy()
    frames += [session.advance().to_json() for _ in range(30)]
    assert [twin.advance().to_json() for _ in range(30)] == frames[10:]
    assert [frame.to_json() for frame, _ in Staging().from_data(session.script(), None)] == frames


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ({"bot": "mash"}, "only in the arena"),
        ({"arena": True, "targets": [{"name": "dummy", "bot": "mash"}]}, "only a fighter"),
        ({"arena": True, "bot": "presure"}, "presure"),
    ],
)
def test_a_bot_that_cannot_play_is_refused(script, words):
    with pytest.raises(api.ChronosError, match=words):
        api.Session({"controller": "katana", **script}, example("duel"))
