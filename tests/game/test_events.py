import pytest

from chronos_cli import api
from chronos_cli.game.events.catalog import EVENTS, fixed_words
from chronos_cli.game.events.event import json_fields
from chronos_cli.game.events.server import ControllerChanged, Dropped, Executed, Struck
from chronos_cli.game.frame_json import EXPECT_KEYS, FrameJson
from chronos_cli.game.name_fields import name_fields
from support.packs import EXAMPLES

SCRIPTS = sorted(EXAMPLES.glob("*/scripts/*.yml"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_all_that_the_example_packs_show_can_be_expected(script):
    frames = [frame.to_json() for frame, _ in api.simulate(script)]
    events = [event for frame in frames for event in frame["events"]]
    assert events
    assert {key for frame in frames for key in frame} <= set(EXPECT_KEYS)
    for event in events:
        assert set(event) <= {"type", *json_fields(EVENTS[event["type"]])}, event
        assert all(value in fixed_words(field) for field, value in event.items() if fixed_words(field)), event


def test_the_json_follows_from_the_declaration():
    assert Struck(2, "ogre").to_json() == {"type": "hurt", "amount": 2, "from": "ogre", "dodged": False}
    assert ControllerChanged(None).to_json() == {"type": "controller_changed", "controller": None}
    assert json_fields(Dropped) == ("state", "cause", "file", "line", "column")
    assert fixed_words("stopped_by") == ("held", "parry", "invincible")
    assert {"derive", "expired"} < set(fixed_words("cause"))
    assert fixed_words("state") == ()


def test_fields_say_what_they_name():
    assert name_fields(Executed) == {"step": "execute", "state": "state"}
    assert name_fields(FrameJson)["form"] == "form"
