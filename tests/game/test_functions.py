import json

import pytest

from chronos_cli.aria.errors import AriaStopError
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.aria.values import to_json
from chronos_cli.game.events.server import Called
from chronos_cli.game.facts import Facts
from chronos_cli.game.functions import client_names, depends_on, host_names, server_names, signatures
from chronos_cli.game.standalone import LonePlayer
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.world import World


def arena():
    places = {"front": (2, 0), "corner": (4, 45), "left": (3, -90), "back": (1, 180)}
    targets = [Target(name, *place, 10, 10) for name, place in places.items()]
    return World(Scenario("", targets=(*targets, Target("fallen", 0.5, 0, 0, 10)))).player


def calls(actor):
    return [(event.function, event.args, event.target) for event in actor.events if isinstance(event, Called)]


def evaluate(script, world, scope=None, declared=None, names=server_names):
    return to_json(run(parse(script), scope or Scope(), names(world, declared or {})))


@pytest.mark.parametrize(
    ("call", "found"),
    [
        ("getLivingEntitiesInRadius(3)", ["front", "corner", "left", "back"]),
        ("getLivingEntitiesInCone(3, 90)", ["front", "corner"]),
        ("getLivingEntitiesInBox(6, 2, 1)", ["front", "left"]),
        ("getLivingEntitiesInRing(2, 3)", ["front", "left"]),
        ("getNearestLivingEntity(5)", "back"),
        ("getNearestLivingEntity(0.9)", None),
        ("getNearestLivingEntity(5).getLivingEntitiesInRing(0, 3)", ["front", "self"]),
    ],
)
def test_selectors(call, found):
    assert evaluate(f"self.{call}", arena()) == found


def test_effects_are_recorded_and_some_act():
    world = arena()
    script = "t = self.getNearestLivingEntity(5); self.attack(t); t.setHealth(t.getHealth() / 2); print(1)"
    evaluate(script, world)
    assert calls(world) == [("attack", ["back"], None), ("setHealth", [4.5], "back"), ("print", [1], None)]
    assert world.targets["back"].health == 4.5


def test_a_wrong_argument_count_does_nothing():
    world = arena()
    assert evaluate("self.dash(1); self.getFood(1)", world) is None
    assert calls(world) == []


def test_a_kept_entity_follows_the_world_of_the_run():
    first, second, scope = arena(), arena(), Scope()
    evaluate("var.t = self.getNearestLivingEntity(5); var.me = self", first, scope)
    evaluate("var.me.attack(var.t)", second, scope.copy())
    assert (first.targets["back"].health, second.targets["back"].health) == (10, 9)


def test_queries_read_facts_and_are_noted():
    world, reads = LonePlayer(), []
    world.facts = Facts(food=6, papi={"mana": 30}, permissions=("a.b",))
    script = "self.getFood() + self.getPlaceholder('%mana%') + self.hasPermission('a.b')"
    assert run(parse(script), Scope(), server_names(world, {}), reads) == 37
    assert reads[:2] == [("self.getFood()", 6), ("self.getPlaceholder('%mana%')", "30")]


def test_what_is_unknown_is_reported():
    world = LonePlayer()
    declared = {"self.takeMana": ["amount"], "math.clamp": ["x"], "heal": ["x"]}
    evaluate("self.getPosX(); self.nope(); Mana.get(); self.takeMana(5); math.clamp(1); heal(2)", world, None, declared)
    assert world.unmodelled == ["self.getPosX", "self.nope", "Mana.get", "self.takeMana", "math.clamp", "heal"]
    assert [call[:2] for call in world.calls] == [("takeMana", [5]), ("clamp", [1]), ("heal", [2])]


def test_client_functions():
    world = LonePlayer()
    world.facts = Facts(riding="boat")
    assert evaluate("Packet.send('a', 1, 2); ClientPlayer.inBoat()", world, names=client_names) is True
    assert world.calls == [("send", ["a", 1, 2], None)]


def test_scripts_that_start_each_other_without_end_are_stopped():
    scope = Scope()

    class Loop(LonePlayer):
        def try_enter(self, state):
            evaluate("self.tryEnterState('a')", self, scope)

    with pytest.raises(AriaStopError, match="calling itself"):
        Loop().try_enter("a")
    assert evaluate("1", LonePlayer(), scope) == 1


@pytest.mark.parametrize(("side", "names"), [("server", server_names), ("client", client_names)])
def test_every_function_runs_and_owns_up_when_it_is_not_modelled(side, names):
    for receiver in set(names(LonePlayer(), {})) & host_names(side):
        for name, signature in signatures(side, receiver).items():
            world = LonePlayer()
            value = evaluate(f"{receiver}.{name}({', '.join('1' * signature.least)})", world, names=names)
            assert json.dumps(value, allow_nan=False)
            reads = depends_on(side, receiver, name)
            assert set(reads) <= {*Facts._fields, "targets", "charge", "tag", "state", "unmodelled"}
            assert "unmodelled" not in reads or world.unmodelled == [f"{receiver}.{name}"]


def test_what_the_linter_and_the_search_ask():
    turn = signatures("server", "self")["turnToNearby"]
    assert (turn.params, turn.least, turn.most) == (("radius", "strength", "camera?"), 2, 3)
    assert signatures("server", "Math")["max"].least == 2
    assert signatures("server", None)["print"].most is None
    assert signatures("server", "Camera") is None
    assert depends_on("server", "Math", "random") == ("random",)
    assert depends_on("server", "enemy", "getHealth") == ("health", "targets")
