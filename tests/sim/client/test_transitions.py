import pytest

from chronos_cli.sim.client.sub import SubMachine
from chronos_cli.sim.state.copying import copy_of
from chronos_cli.sim.state.keys import Keys
from support.client_rig import rig

JUMPER = """
main:
  initial_state: ground
  parameters: {leap: {type: trigger}, low: {type: bool}, pace: {type: float, smooth: 200}}
  states:
    ground:
      initial_state: upright
      states:
        upright: {animation: stand, inTick: 0}
        crouch: {animation: crouch, inTick: 0}
    air:
      inTick: 0
      clientLock: {action: [JUMP]}
      sequence: [{animation: take-off, speed: 2}, {animation: fall, inTick: 2}]
    die: {animation: die}
    walk: {animation: walk}
  transitions:
    - {from: "*", to: die, when: health <= 0}
    - {from: ground, to: air, when: leap}
    - {from: upright, to: crouch, when: low}
    - {from: air, to: ground, when: on_ground, exit_time: 0.5}
    - {from: upright, to: walk, fade: {length: 2}, start: 0.5}
"""
LENGTHS = "clips: {take-off: 200, fall: 400, walk: 1s}"


def test_a_trigger_is_true_until_a_transition_uses_it():
    hero = rig(JUMPER, LENGTHS)
    hero.drive("walk").set(leap=True).tick()
    assert hero.drive(None).tick().state == "upright"
    assert hero.frame.extras["params"] == {"leap": True, "low": False, "pace": 0}
    assert hero.tick().state == "air"
    assert hero.frame.extras["params"]["leap"] is False


def test_a_sequence_plays_in_turn_and_exit_time_reads_its_last_clip():
    hero = rig(JUMPER, LENGTHS).set(leap=True, low=True)
    clips = [hero.tick().clips for _ in range(8)]
    assert clips[:4] == [{"take-off": 1}] * 3 + [{"take-off": 0.5, "fall": 0.5}]
    assert hero.seen("client_state", "state") == [(0, "air"), (6, "upright"), (7, "crouch")]


def test_any_state_leaves_out_the_target_and_reserved_names_mean_nothing():
    hero = rig(JUMPER, LENGTHS)
    assert hero.tick(speed=1, dead=True).state == "upright"
    hero.tick(5, health=0)
    assert hero.seen("client_state", "state") == [(1, "die")]


def test_a_transition_that_never_fires_sets_the_fade_and_the_start():
    assert rig(JUMPER, LENGTHS).drive("walk").tick(2)[3:] == ({"stand": 0.5, "walk": 0.5}, 0.55)


def key(machine):
    return Keys({(SubMachine, "player"): lambda sub, _: sub.progress_key()}).of(machine, 0)


def test_a_parameter_is_smoothed_from_the_tick_of_the_step_and_arrives():
    hero = rig(JUMPER, LENGTHS).set(pace=8)
    hero.tick()
    assert hero.frame.extras["params"]["pace"] == 1.7696
    hero.tick(200)
    settled = key(hero.machine)
    hero.tick()
    assert key(hero.machine) == settled


def test_a_copy_goes_its_own_way_and_its_key_need_have_no_absolute_time():
    hero = rig(JUMPER, LENGTHS)
    hero.tick()
    before = key(hero.machine)
    twin = copy_of(hero.machine)
    twin.set_parameters({"leap": True})
    keys = set()
    for _ in range(6):
        assert twin.tick(None, hero.actor.facts).locks == {"JUMP"}
        keys.add(key(twin))
    assert len(keys) == 6
    assert hero.tick(3) == ("upright", "play", False, {"stand": 1}, 0.15)
    assert (key(hero.machine), hero.events) == (before, [])


@pytest.mark.parametrize(
    ("fade", "weight", "time"),
    [
        ("{length: 4}", 0.625, 0.05),
        ("{length: 4, easing: quadratic_in}", 0.5312, 0.05),
        ("{mode: fixed_duration, length: 4}", 0.625, 0.15),
        ("{mode: fixed_speed, length: 4}", 0.75, 0.15),
        ("{mode: normalized_from_start, length: 0.5}", 0.55, 0.05),
        ("{mode: normalized_duration, length: 0.5}", 0.55, 0.15),
        ("{mode: normalized_speed, length: 0.5}", 0.6, 0.15),
        ("{mode: normalized_speed}", 0.7, 0.15),
    ],
)
def test_fade_modes_one_tick_after_returning_at_half_weight(fade, weight, time):
    states = f"{{walk: {{animation: walk, inTick: 4}}, idle: {{animation: stand, fade: {fade}}}}}"
    hero = rig(f"main: {{initial_state: idle, states: {states}}}", "clips: {stand: 1s}")
    hero.tick(2, speed=1)
    sub = hero.tick(2, speed=0)
    assert (sub.clips["stand"], sub.time) == (weight, time)
