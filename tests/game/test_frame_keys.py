import re
from pathlib import Path

import pytest

import chronos_cli
from chronos_cli import api
from chronos_cli.game.frame_keys import EVENT_FIELDS, FIELD_VALUES, FRAME_KEYS
from support.packs import EXAMPLES

SCRIPTS = sorted(EXAMPLES.glob("*/scripts/*.yml"))
SIMULATOR = "".join(path.read_text("utf-8") for path in (Path(chronos_cli.__file__).parent / "sim").rglob("*.py"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_all_that_the_example_packs_show_can_be_expected(script):
    frames = [frame.to_json() for frame, _ in api.simulate(script)]
    events = [event for frame in frames for event in frame["events"]]
    assert events
    assert {key for frame in frames for key in frame} <= set(FRAME_KEYS)
    for event in events:
        assert set(event) <= {"type", *EVENT_FIELDS[event["type"]]}, event
        assert all(event[field] in words for field, words in FIELD_VALUES.items() if field in event), event


def test_the_types_are_those_that_the_simulator_makes():
    pairs = re.findall(r'\bEvent\(\s*"(\w+)"(?: if .*? else "(\w+)")?', SIMULATOR)
    assert {kind for pair in pairs for kind in pair if kind} == set(EVENT_FIELDS)


def test_the_reasons_are_those_that_the_simulator_gives():
    assert set(re.findall(r'\brefusal\(\s*"(\w+)"', SIMULATOR)) == set(FIELD_VALUES["reason"])
