import os
from decimal import Decimal

import pytest
import yaml

from chronos_cli import api
from support.packs import EXAMPLES
from support.random_play import SCRIPTS, possible_steps, random_ticks

KATANA = EXAMPLES / "katana"


def replayed(session, folder):
    path = folder / "replay.yml"
    path.write_text(yaml.safe_dump(session.script()), "utf-8")
    return [without_places(frame) for frame, _ in api.simulate(path)]


def without_places(frame):
    """A pack's files are named from the path that led to it."""
    plain = frame.to_json()
    return plain | {"events": [event | {"file": None} for event in plain["events"]]}


@pytest.mark.parametrize("kind", SCRIPTS)
def test_the_script_of_a_session_replays_to_the_same_frames(kind, tmp_path):
    playback, session, frames = api.simulate(SCRIPTS[kind]), api.Session(SCRIPTS[kind]), []
    for due in random_ticks(0, possible_steps(playback.pack, playback.scenario), 100):
        for each in due:
            session.send(each)
        frames.append(without_places(session.advance()))
    assert any(frame["events"] for frame in frames)
    assert replayed(session, tmp_path) == frames


def test_every_setting_comes_back_in_the_script():
    settings = {
        "controller": "katana",
        "seed": 3,
        "player": {"food": 4, "using": {"hand": "left", "item": "shield"}},
        "vars": {"word": "1e3", "marks": [1, "on"]},
        "targets": [{"name": "木桩", "distance": 2.00001, "angle": 30, "health": 7}],
        "clips": {"swing": 250},
        "latency": {"up": 40, "jitter": 10},
    }
    script = api.Session(settings, KATANA).script()
    assert script == {"pack": KATANA.resolve().as_posix(), **settings, "until": 0, "timeline": []}


def test_later_steps_repeats_and_reloads_replay(tmp_path):
    session = api.Session({"pack": str(KATANA), "controller": "katana"})
    session.send({"click": "LEFT", "every": "4t"})
    session.send({"at": "1s", "reload": os.path.relpath(KATANA), "hurt": 2})
    frames = [without_places(session.advance()) for _ in range(30)]
    assert (frames[19]["health"], frames[20]["health"]) == (20, 18)
    assert replayed(session, tmp_path) == frames


def test_a_copy_has_its_own_steps_and_frames():
    session = api.Session({"controller": "katana"}, api.load(KATANA))
    assert session.frame is None
    session.advance()
    twin = session.copy()
    twin.send({"click": "LEFT"})
    assert (twin.advance().state, session.frame.tick, session.advance().state) == ("slash1", 0, None)
    assert (twin.script()["timeline"], session.script()["timeline"]) == ([{"at": 50, "click": "LEFT"}], [])


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"clik": "LEFT"}, "clik"),
        ({"click": "MIDDLE"}, "MIDDLE"),
        ({"click": "LEFT", "press": "nope"}, 'no key id "nope"'),
        ({"try_state": "nope"}, 'a state "nope"'),
        ({"attack": "up"}, "plays a form"),
        ({"reload": "no/such/pack"}, "no/such/pack"),
        ({"at": 0, "click": "LEFT"}, "has passed"),
        ({"expect": {"state": None}}, "read the frame"),
        ({"hurt": Decimal(1)}, "only text"),
        ({"hurt": float("nan")}, "hurt"),
        ({}, "does nothing"),
        ("click", "click"),
    ],
)
def test_a_wrong_step_is_refused_and_changes_nothing(wrong, words):
    session = api.Session({"controller": "katana"}, KATANA)
    session.advance()
    with pytest.raises(api.ChronosError, match=words):
        session.send(wrong)
    assert (session.script()["timeline"], session.advance().events) == ([], [])


@pytest.mark.parametrize(
    ("script", "pack", "words"),
    [
        ({"controller": "katana"}, None, "which pack"),
        ({"controller": "katna"}, KATANA, "katna"),
        (SCRIPTS["controller"], KATANA, "its own pack"),
    ],
)
def test_wrong_settings_are_refused(script, pack, words):
    with pytest.raises(api.ChronosError, match=words):
        api.Session(script, pack)
