import pytest

from chronos_cli import api
from chronos_cli.analysis.timings.controller import controller_timings
from support.exploring import LEFT, node, runs, write_controller


@pytest.mark.parametrize(
    ("script", "hits"),
    [
        ("for (e in self.getLivingEntitiesInRadius(3)) { e.setHealth(1) }", 1),
        ("self.getNearestLivingEntity(3).setHealth(1)", 1),
        ("self.setHealth(20)", 0),
        ("me = self\nme.setHealth(20)", 0),
    ],
)
def test_setting_a_targets_health_is_a_hit(tmp_path, script, hits):
    pack = api.load(write_controller(tmp_path, {"cut": runs(script, 100)}, {"cut": node(LEFT)}))
    [move] = controller_timings(pack, pack.controllers["sword"], 1).moves
    assert len(move.hits) == hits
