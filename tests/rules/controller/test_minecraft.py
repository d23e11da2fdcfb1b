import pytest

from chronos_cli import api
from support.controller_rules import assert_marks
from support.exploring import AUTO, FORCE, LEFT, events_of, node, runs, window, write_controller

ATTACK = "self.attack(self.getNearestLivingEntity(3))"


@pytest.mark.parametrize("child_at", [0, 100])
@pytest.mark.parametrize(
    ("own", "child"),
    [
        ({}, node(LEFT)),
        ({"buffer_at": 400}, node(LEFT)),
        ({"speed": 2}, node(LEFT)),
        ({}, node(AUTO)),
        ({}, node(FORCE) | {"force_window": "derive"}),
    ],
)
def test_the_gap_across_a_link_is_the_simulators(tmp_path, own, child, child_at):
    states = {"one": runs(ATTACK, 200) | window("derive", 300, 500) | own, "two": runs(ATTACK, child_at)}
    write_controller(tmp_path, states, {"one": node(LEFT, two=child)})
    [found] = [each for each in api.validate(api.load(tmp_path)) if each.rule == "hit-inside-immunity"]
    clicks = [{"at": at, "click": "LEFT"} for at in (0, 300 // own.get("speed", 1))]
    script = {"controller": "sword", "targets": [{"name": "dummy", "distance": 1}], "timeline": clicks}
    second = 200 // own.get("speed", 1) + found.message.values["gap"]
    hits = [len(events_of(tmp_path, script | {"until": until}, "hit")) for until in (second - 50, second)]
    assert hits == [1, 2]


@pytest.mark.parametrize(("immunity", "mark"), [(10, " #! hit-inside-immunity"), (4, ""), (0, "")])
def test_a_loop_is_reported_once_against_the_servers_immunity(tmp_path, immunity, mark):
    pack = f"""
    --- chronos.toml
    [server]
    immunity = {immunity}
    --- controllers/a.yml
    setting: {{$hero}}
    state:
      flurry: {{$move, execute: {{hit: {{expression: {ATTACK}, loop: {{count: 3, interval: 200}}}}}}}}{mark}
    """
    assert_marks(tmp_path, pack)


def test_teleports_from_the_ground(tmp_path):
    pack = """
    --- controllers/a.yml
    setting: {$hero}
    state:
      up:
        {$move, conditions: &ground {expression: self.isOnGround()},
         execute: {a: {expression: self.teleportUp(3)}}} #! teleport-goes-nowhere
      after_a_step:
        {$move, conditions: *ground,
         execute: {a: {expression: "self.dash(1, 0); self.teleportUp(3)"}}} #! teleport-goes-nowhere
      after_a_leap: {$move, conditions: *ground, execute: {a: {expression: "self.dash(0, 1); self.teleportUp(3)"}}}
      returned:
        {$move, conditions: {expression: return self.isOnGround()},
         execute: {a: {expression: self.teleportDown(3)}}} #! teleport-goes-nowhere
      perhaps_in_the_air: {$move, execute: {a: {expression: self.teleportUp(3)}}}
      high:
        {$move, conditions: *ground,
         execute: {a: {expression: self.teleportUp(5)}, b: {at: 99, expression: self.teleportUp(1)}}}
      air: {$move, conditions: {expression: "!self.isOnGround()"}, execute: {a: {expression: self.teleportUp(3)}}}
      anywhere: {$move, execute: {a: {expression: self.teleportDown(9)}}}
      down:
        {$move, conditions: {expression: self.isSneaking() && self.isOnGround()},
         execute: {a: {expression: self.teleportDown(9)}}} #! teleport-goes-nowhere
    """
    assert_marks(tmp_path, pack)
