"""A copy has the future of its original, and so do two moments with one exact key."""

import tempfile
from functools import cache
from pathlib import Path

import pytest

from chronos_cli import api
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import Click
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.state.keys import Keys
from support.exploring import LEFT, RIGHT, node, write_controller
from support.random_play import SCRIPTS, possible_steps, random_ticks
from support.steps import step

# What the clock and the clips add to a frame is not play.
NOT_PLAY = ("tick", "ms", "client", "pose", "joints", "rig_targets", "viewers", "root_motion", "params", "events")


KINDS = [*SCRIPTS, "pre-inputs"]


def buffering():
    """Random play on the example packs seldom leaves a pre-input waiting."""
    slow = {"duration": 500, "buffer_at": 400, "windows": {"derive": {"start": 0, "end": 400}}}
    states = {"a": slow, "b": {"duration": 100}, "c": {"duration": 100, "cooldown": {"enable": True, "time": 900}}}
    with tempfile.TemporaryDirectory() as folder:
        pack = api.load(
            write_controller(
                Path(folder), states, {"a": node(LEFT, b=node(LEFT), c=node(RIGHT))}, input_buffer={"enabled": False}
            )
        )
    return pack, Scenario("", controller=Name("sword", NOWHERE)), [Click("LEFT"), Click("RIGHT")]


@cache
def setting(kind):
    if kind == "pre-inputs":
        return buffering()
    playback = api.simulate(SCRIPTS[kind])
    steps = [step(*next(iter(data.items()))) for data in possible_steps(playback.pack, playback.scenario)]
    return playback.pack, playback.scenario, steps


def frames(world, ticks):
    return [world.step(due).to_json() for due in ticks]


def play(world, ticks):
    return [
        (
            {key: value for key, value in frame.items() if key not in NOT_PLAY},
            {name: sub["state"] for name, sub in frame["client"].items()},
            [event for event in frame["events"] if not event["type"].startswith("clip_")],
        )
        for frame in frames(world, ticks)
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_a_copy_has_the_same_future_and_leaves_its_original_alone(kind, seed):
    pack, scenario, steps = setting(kind)
    ticks = random_ticks(seed, steps, 160)
    wanted = frames(start_world(pack, scenario), ticks)
    world, keys = start_world(pack, scenario), Keys()
    for tick in range(0, 160, 8):
        twin = world.copy()
        assert keys.of(twin, twin.now) == keys.of(world, world.now)
        frames(world.copy(), random_ticks(tick, steps, 10, busy=1))
        assert frames(world, ticks[tick : tick + 8]) == wanted[tick : tick + 8]
        assert frames(twin, ticks[tick : tick + 24]) == wanted[tick : tick + 24]


@pytest.mark.parametrize("kind", KINDS)
def test_two_moments_with_one_exact_key_have_the_same_future(kind):
    pack, scenario, steps = setting(kind)
    start, keys, seen, compared = start_world(pack, scenario), Keys(), {}, 0
    for seed in range(30):
        world = start.copy()
        for due in random_ticks(seed, steps, 30, busy=0.1):
            world.step(due)
            key = keys.of(world, world.now)
            if key not in seen:
                seen[key] = world.copy()
            # Most alike moments are idle ones, so only some of those are played on.
            elif due or world.tick % 10 == 0:
                future = random_ticks(compared, steps, 25)
                assert play(world.copy(), future) == play(seen[key].copy(), future)
                compared += 1
    assert compared >= 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_step_that_leaves_the_key_alone_leaves_the_future_alone(kind):
    """Moments that are one step apart differ in few fields, so a field that the key lacks shows here."""
    pack, scenario, steps = setting(kind)
    world, keys, compared = start_world(pack, scenario), Keys(), 0
    for tick, due in enumerate(random_ticks(0, steps, 60)):
        world.step(due)
        future = [[]] * 8 + random_ticks(tick, steps, 8)
        left_alone = world.copy()
        left_alone.step()
        key, wanted = keys.of(left_alone, left_alone.now), play(left_alone, future)
        for [each] in random_ticks(tick, steps, 4, busy=1):
            twin = world.copy()
            twin.step([each])
            if keys.of(twin, twin.now) == key:
                assert play(twin, future) == wanted
                compared += 1
    assert compared >= 5


def test_the_key_forgets_the_clock():
    pack, scenario, _ = setting("controller")
    keys, found = Keys(), set()
    for wait in (1, 7):
        world = start_world(pack, scenario)
        frames(world, [[]] * wait + [[Click("LEFT")], [], []])
        found.add(keys.of(world, world.now))
    assert len(found) == 1
    world.step()
    assert keys.of(world, world.now) not in found
