import pytest

from support.cli import chronos
from support.exploring import AUTO, LEFT, RIGHT, node, window, write_controller

ATTACK = "self.attack(self.getNearestLivingEntity(3))"


@pytest.mark.parametrize(
    "own",
    [
        {"speed": 1.0e-320},
        {"speed": 1.0e-300},
        {"speed": 1.0e12},
        {"speed": "1 / math.pow(10, 308)"},
        {"duration": 1.0e-320},
        {"duration": 1.0e12, "speed": 1.0e-12},
        {"duration": "math.pow(10, 308)"},
        {"cooldown": {"enable": True, "time": "math.pow(10, 308)"}},
    ],
)
def test_tiny_and_huge_numbers_give_no_traceback(tmp_path, own):
    windows = {"windows": window("derive", 100, 400)["windows"] | window("invincible", 100, 400)["windows"]}
    steps = {"execute": {"hit": {"at": 100, "expression": ATTACK, "loop": {"count": 3, "interval": 100}}}}
    states = {"first": windows | steps | {"move_cancel": 200} | own, "second": steps, "third": {}}
    write_controller(tmp_path, states, {"first": node(LEFT, second=node(RIGHT), third=node(AUTO))})
    script = tmp_path / "script.yml"
    script.write_text("{controller: sword, until: 1s, timeline: [{at: 0, click: LEFT}, {at: 50, click: RIGHT}]}")
    explored = chronos("explore", tmp_path, "--format", "json", "--force", "--budget", 500, "--check-budget", 500)
    assert explored.json["states"]["first"]["reachable"] is not False
    for command in (("timings", tmp_path), ("timings", tmp_path, "--format", "json"), ("simulate", script)):
        assert "first" in chronos(*command, "--force").out
