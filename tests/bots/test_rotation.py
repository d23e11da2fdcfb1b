"""Best rotations of weapons that are small enough to work out on paper."""

from itertools import product

import pytest

from chronos_cli import api
from chronos_cli.bots.practice import DUMMY_HEALTH, practice
from chronos_cli.bots.rotation.search import best_rotation
from chronos_cli.pack.records.steps.buttons import Click
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.sim.session import Session
from support.arena import CUT
from support.bots import example, fighter, replayed
from support.exploring import DODGE, LEFT, RIGHT, node, window, write_controller

CONE = CUT.replace("Radius(3)", "Cone(3, 90)")
FREE = {"immunity": 0, "attack_strength": False}
HOLD, RELEASE = ({"type": kind, "value": "LEFT"} for kind in ("MOUSE_HOLD", "MOUSE_HOLD_RELEASE"))


def move(duration, *hits, script=CUT, **keys):
    return {"duration": duration, "execute": {f"at{at}": {"at": at, "expression": script} for at in hits}, **keys}


def search(folder, states, combo, seconds=10, **settings):
    pack = api.load(write_controller(folder, states, combo))
    rotation = best_rotation(pack, fighter("sword", **settings), seconds)
    assert replayed(pack, rotation.scenario) == pytest.approx(rotation.damage, abs=1e-3)
    return rotation.damage, rotation.proved


def test_a_move_starts_again_on_the_tick_after_it_ends(tmp_path):
    # Hits on ticks 2, 15, ... 197.
    assert search(tmp_path, {"cut": move(600, 100)}, {"cut": node(LEFT)}) == (16, True)


def test_immunity_allows_one_hit_in_ten_ticks(tmp_path):
    assert search(tmp_path, {"jab": move(150, 0)}, {"jab": node(LEFT)}) == (20, True)


def test_it_weighs_waiting_for_strength(tmp_path):
    # Gaps of 10, 11 and 12 ticks deal 0.76448, 0.87712 and 1.
    # The best in 199 ticks is 14 of 12, 1 of 11 and 2 of 10.
    found = search(tmp_path, {"jab": move(150, 0)}, {"jab": node(LEFT)}, attack_speed=1.6)
    assert found == (pytest.approx(1 + 14 + 0.87712 + 2 * 0.76448, abs=1e-4), True)


def test_a_cooldown_is_used_each_time_that_it_is_ready(tmp_path):
    states = {
        "jab": move(450, 0),
        "burst": move(450, 0, 50, 100, cooldown={"enable": True, "time": 2000, "group": "b"}),
    }
    assert search(tmp_path, states, {"jab": node(LEFT), "burst": node(RIGHT)}, arena=FREE) == (5 * 3 + 15, True)


def test_a_hold_and_its_release(tmp_path):
    states = {
        "charge": {"duration": 2000, "charge": True, **window("derive", 0, 2000)},
        "cut": move(200, 0, conditions={"expression": "self.getChargeTime() >= 500"}),
    }
    # The first hold ripens on tick 3, and a round takes 15 ticks: hits on ticks 13, 28, ... 193.
    combo = {"charge": {"input": HOLD, "derive": {"cut": {"input": RELEASE}}}}
    assert search(tmp_path, states, combo) == (13, True)


def test_a_chord_is_found_but_not_called_proved(tmp_path):
    chord = {"input": {"mode": "AND", "inputs": [LEFT, DODGE]}}
    states = {"both": move(450, 0, 50), "jab": move(450, 0)}
    assert search(tmp_path, states, {"both": chord, "jab": node(LEFT)}, arena=FREE) == (40, False)


def test_it_turns_round_after_a_dash_past_the_dummy(tmp_path):
    states = {"cut": move(950, 0, script=CONE)}
    states["cut"]["execute"]["past"] = {"at": 100, "expression": "self.teleportForward(4)"}
    assert search(tmp_path, states, {"cut": node(LEFT)}) == (10, False)


def test_it_turns_away_from_a_hit_that_would_spoil_a_better_one(tmp_path):
    states = {"cut": move(400, 0, script=CONE)}
    states["cut"]["execute"]["late"] = {"at": 200, "expression": f"self.addPotionEffect('strength', 1, 0); {CONE}"}
    # With both, 1 and then the 3 that immunity lets through of a weak 4.
    assert search(tmp_path, states, {"cut": node(LEFT)}, seconds=0.4) == (4, True)


def test_dice_prove_nothing(tmp_path):
    states = {"cut": move(450, 0, script=f"if (math.random() < 2) {{ {CUT} }}")}
    assert search(tmp_path, states, {"cut": node(LEFT)}, seconds=2) == (4, False)


def test_no_inputs_beat_a_proved_rotation(tmp_path):
    states = {"a": move(150, 50, **window("derive", 50, 100)), "b": move(200, 0, 150, **window("cancel", 100, 200))}
    combo = {"a": {"input": LEFT, "derive": {"b": {"input": RIGHT}}}}
    pack, settings = api.load(write_controller(tmp_path, states, combo)), fighter("sword", arena={"immunity": 2})
    most = 0
    for buttons in product((None, "LEFT", "RIGHT"), repeat=6):
        steps = [TimedStep(tick * 50, Click(button)) for tick, button in enumerate(buttons) if button]
        *_, last = Session(pack, practice(settings, 2, steps, 7)).frames()
        most = max(most, DUMMY_HEALTH - last.targets[0].health)
    rotation = best_rotation(pack, settings, 0.35)
    assert (rotation.damage, rotation.proved) == (pytest.approx(most, abs=1e-4), True)


@pytest.mark.parametrize(
    ("name", "played"),
    [
        ("duel", {"controller": "spear"}),
        ("three-souls", {"form": "DeathForm"}),
        ("professions", {"profession": "rpg:ranger"}),
    ],
)
def test_a_rotation_of_an_example_replays(name, played):
    rotation = best_rotation(example(name), fighter(**played), seconds=3, budget=600)
    assert rotation.damage >= 3
    assert replayed(example(name), rotation.scenario) == pytest.approx(rotation.damage, abs=1e-3)
