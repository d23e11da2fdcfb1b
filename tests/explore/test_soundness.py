"""Random play on random controllers never enters a state that was called unreachable."""

import random

from chronos_cli import api
from chronos_cli.explore.explorer import explore
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.buttons import Click, MouseDown, MouseUp
from chronos_cli.pack.records.steps.general import SetFacts
from chronos_cli.pack.records.steps.step import NOWHERE, TimedStep
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.session import Session
from support.exploring import AUTO, FORCE, LEFT, RIGHT, node, runs, when, write_controller

TRIGGERS = [LEFT, LEFT, RIGHT, RIGHT, AUTO, FORCE, {"type": "MOUSE_HOLD", "value": "LEFT"}]
EXTRAS = [
    when("var.n == 2"),
    when("var.n > 0 && self.isSneaking()"),
    runs("var.n = math.min(var.n + 1, 2)", 50),
    runs("var.n = 0", 100),
    runs("self.tryEnterState('e')", 100),
    {"cooldown": {"enable": True, "time": 300}},
    {"cooldown": {"enable": True, "time": 200}},
    {"group": "g"},
    {"conditions": {"blocked_group": ["g"]}},
    {"buffer_at": 100},
    {"buffer_at": 400},
    {"speed": 1.7},
]
PLAY = [
    *(kind("LEFT") for kind in (Click, Click, MouseDown, MouseUp)),
    Click("RIGHT"),
    *(SetFacts({"sneaking": value}) for value in (True, False)),
]


def random_state(dice):
    starts = {kind: dice.randrange(0, 220, 10) for kind in ("derive", "cancel") if dice.random() < 0.8}
    windows = {kind: {"start": start, "end": start + dice.choice([10, 40, 150])} for kind, start in starts.items()}
    return {"duration": dice.choice([0, 120, 200]), "windows": windows} | dice.choice(EXTRAS) | dice.choice(EXTRAS)


def check_claims(folder, seed):
    """Why each state of one random controller was called unreachable, once random play has agreed."""
    dice = random.Random(seed)
    b, c, d = (dice.choice(TRIGGERS) for _ in range(3))
    combo = {"a": node(LEFT, b=node(b, d=node(d)), c=node(c)), "f": node(dice.choice([LEFT, RIGHT]))}
    states = {name: random_state(dice) for name in "abcdef"}
    pack = api.load(write_controller(folder, states, combo, action={"init": "var.n = 0"}))
    verdicts = explore(pack, pack.controllers["sword"], 6000, 1).states
    steps = tuple(TimedStep(dice.randrange(100_000), dice.choice(PLAY)) for _ in range(1500))
    frames = Session(pack, Scenario("", steps, 100_000, controller=Name("sword", NOWHERE))).frames()
    entered = {event.fields["state"] for frame in frames for event in frame.events if event.type == "enter"}
    claims = {state: str(verdict.why) for state, verdict in verdicts.items() if verdict.reachable is False}
    assert entered & claims.keys() == set(), f"seed {seed}"
    return list(claims.values()) if entered else []


def test_random_play_agrees_with_the_proofs(tmp_path):
    claims = [why for seed in range(25) for why in check_claims(tmp_path / str(seed), seed)]
    searched = [why for why in claims if why.startswith("every input was tried")]
    assert searched, "no proof by search was checked"
    assert len(searched) < len(claims), "no proof from the files alone was checked"
