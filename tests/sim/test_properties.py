import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli import api
from chronos_cli.base.span import Span
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import Click
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.session import Session
from support.cli import chronos_process
from support.packs import EXAMPLES
from support.steps import step

NOWHERE = Span.of_file("test")
ACTIONS = [
    *[(kind, button) for kind in ("click", "click", "mouse_down", "mouse_up") for button in ("LEFT", "RIGHT")],
    *[(kind, key) for kind in ("press", "key_down", "key_up") for key in ("dodge", "guard")],
    *[("action", action) for action in ("JUMP", "SNEAK", "SPRINT", "SPRINT_BACK")],
    *[("set", {"speed": speed, "sprinting": speed > 0.2}) for speed in (0, 0.2, 0.3)],
    *[("set", {"on_ground": down, "jumping": not down}) for down in (True, False)],
    ("hurt", 1),
    ("try_state", "stagger"),
    ("reload", True),
]
timelines = st.lists(
    st.tuples(st.integers(0, 4000), st.sampled_from([step(*each) for each in ACTIONS])), min_size=10, max_size=60
).map(lambda picks: tuple(TimedStep(at, action) for at, action in picks))


@pytest.fixture(scope="module")
def katana():
    return api.load(EXAMPLES / "katana")


def start(pack, steps, until=5000):
    targets = (Target("dummy", 2, 0, 1e9, 1e9),)
    return Session(pack, Scenario("test", steps, until, controller=Name("katana", NOWHERE), targets=targets))


def run(pack, steps, until=5000):
    return [frame.to_json() for frame in start(pack, steps, until).frames()]


@given(steps=timelines)
def test_blend_weights_sum_to_one(katana, steps):
    for frame in run(katana, steps):
        for sub in frame["client"].values():
            assert sum(sub["clips"].values()) == pytest.approx(1, abs=1e-3)


@given(steps=timelines)
def test_no_state_outlives_its_duration(katana, steps):
    states = katana.controllers["katana"].states
    for frame in run(katana, steps):
        assert frame["state"] is None or frame["state_time"] < states[frame["state"]].constant_duration


@given(steps=timelines, until=st.integers(0, 4000))
def test_a_run_is_a_prefix_of_a_longer_one(katana, steps, until):
    short = run(katana, steps, until)
    assert short == run(katana, steps)[: len(short)]


@given(steps=timelines)
def test_each_input_starts_something_or_says_why_not(katana, steps):
    for frame in run(katana, steps):
        kinds = [event["type"] for event in frame["events"]]
        assert sum(map(kinds.count, ("enter", "buffered", "refused"))) >= kinds.count("input")
        assert all(event["message"] and event["line"] for event in frame["events"] if event["type"] == "refused")


def test_memory_does_not_grow_with_the_run(katana):
    def peak(seconds):
        tracemalloc.start()
        for _ in start(katana, (TimedStep(0, Click("LEFT"), 100, None),), seconds * 1000).frames():
            pass
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(200)  # Fills the bounded caches.
    assert peak(200) < peak(20) + 200_000


def test_output_is_the_same_under_any_hash_seed():
    runs = {chronos_process("simulate", EXAMPLES, "--format", "jsonl", PYTHONHASHSEED=seed) for seed in ("1", "2", "3")}
    assert [run.code for run in runs] == [0]
