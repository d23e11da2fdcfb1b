"""Several played actors in one world."""

import pytest

from chronos_cli import api
from chronos_cli.game.events.server import Entered, Struck
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Entrant, Scenario
from chronos_cli.pack.records.steps.buttons import Click
from chronos_cli.pack.records.steps.general import Hurt
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.world import World
from support.exploring import LEFT, node, runs, write_controller
from support.random_play import SCRIPTS, possible_steps, random_ticks
from support.steps import step

STRIKE = (
    "e = self.getNearestLivingEntity(5); self.attack(e); e.tryEnterControlledState('stun', 200); var.foe = e.getName()"
)


@pytest.fixture
def duel(tmp_path):
    states = {
        "strike": {"duration": 300, "windows": {"invincible": {"start": 100, "end": 300}}} | runs(STRIKE, 0),
        "stun": {"duration": 100},
    }
    action = {"init": "var.hurt = 0", "damage": "var.hurt += 1; global.blows = 1"}
    pack = api.load(write_controller(tmp_path, states, {"strike": node(LEFT)}, action=action))
    settings = Scenario("", controller=Name("sword", NOWHERE))
    return duel_of(pack, settings, settings._replace(facts=Facts(attack_damage=3)), 2)


def duel_of(pack, settings, rival, distance):
    arena = {"immunity": 0, "knockback": 0, "attack_strength": False}
    targets = (Target("rival", distance, 0, 20, 20),)
    entrants = dict.fromkeys(("player", "rival"), Entrant(fixed=True))
    return start_world(
        pack, settings._replace(arena=arena, entrants=entrants, targets=targets, fighters={"rival": rival})
    )


def by_rival(step):
    return type(step)(**vars(step) | {"by": Name("rival", NOWHERE)})


def test_functions_act_on_the_actor_that_they_are_called_on(duel):
    frame = duel.step([Click("LEFT")])
    rival = frame.rivals["rival"]
    assert (frame.state, frame.health, frame.variables) == ("strike", 20, {"hurt": 0, "foe": "rival"})
    assert (rival.state, rival.health, rival.variables) == ("stun", 19, {"hurt": 1})
    assert [event.type for event in rival.events if event.type in ("hit", "hurt")] == ["hurt"]
    assert duel.player.scripts.scope.engine.stores["global"] == {"blows": 1}


def test_a_rival_sees_the_player_as_a_target(duel):
    frame = duel.step([by_rival(Click("LEFT"))])
    assert (frame.state, frame.health) == ("stun", 17)
    assert frame.rivals["rival"].variables["foe"] == "player"
    assert [(target.name, target.distance, target.health) for target in duel.actors["rival"].targets.values()] == [
        ("player", 2, 17)
    ]


def test_every_input_comes_before_any_server_and_the_player_goes_first(duel):
    frame = duel.step([by_rival(Click("LEFT")), Click("LEFT")])
    assert [event.state for event in frame.rivals["rival"].events if isinstance(event, Entered)] == ["strike", "stun"]
    assert frame.health == 20


def test_a_rivals_blow_meets_the_same_defences_as_a_step(duel):
    for due in ([Click("LEFT")], [], [], []):
        duel.step(due)
    duel.actors["rival"].attack("player")
    frame = duel.step([Hurt(3)])
    assert [event for event in frame.events if isinstance(event, Struck)] == [Struck(3, dodged=True)] * 2


@pytest.mark.parametrize("kind", ["controller", "forms"])
def test_a_copy_of_a_duel_has_the_same_future(kind):
    playback = api.simulate(SCRIPTS[kind])
    pack, settings = playback.pack, playback.scenario._replace(targets=(), facts=Facts(health=999, max_health=999))
    steps = [
        step(*next(iter(data.items()))) for data in possible_steps(pack, settings) if not {"hurt", "set"} & data.keys()
    ]
    world = duel_of(pack, settings, settings, 1.5)
    for mine, theirs in zip(random_ticks(1, steps, 300), random_ticks(2, steps, 300), strict=True):
        twin = world.copy()
        first, second = (each.step([*mine, *map(by_rival, theirs)]) for each in (twin, world))
        assert (first.to_json(), first.rivals["rival"].to_json()) == (
            second.to_json(),
            second.rivals["rival"].to_json(),
        )
    assert world.actors["rival"].facts.health < 999


def test_a_target_may_be_called_player():
    world = World(Scenario("", targets=(Target("player", 2, 0, 5, 5),)))
    world.player.attack("player")
    assert (world.player.facts.health, world.targets["player"].health) == (20, 4)
