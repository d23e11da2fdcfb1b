"""How far a move reaches."""

import pytest

from chronos_cli import api
from chronos_cli.bots.reach import move_names, reach_of
from support.arena import CUT, arena_pack
from support.bots import example, fighter, replayed


@pytest.mark.parametrize(
    ("scripts", "reach", "travel"),
    [
        ({2: CUT}, 3.6, 0),
        ({2: CUT.replace("Radius(3)", "Box(1, 4.25, 2)")}, 4.2, 0),
        ({2: CUT.replace("Radius(3)", "Ring(7.25, 7.35)")}, 7.3, 0),
        ({0: "self.teleportForward(5)", 2: CUT}, 8.6, 5),
        ({0: "self.teleportForward(5)"}, None, 5),
    ],
)
def test_the_farthest_dummy_that_is_hit(tmp_path, scripts, reach, travel):
    pack = api.load(arena_pack(tmp_path, scripts))
    found = reach_of(pack, fighter("sword"), "act")
    assert (found.reach, found.travel) == (reach, travel)
    assert replayed(pack, found.scenario) == (reach is not None)


def test_the_moves_of_a_form():
    pack, form = example("three-souls"), fighter(form="DeathForm")
    reaches = {move: reach_of(pack, form, move) for move in move_names(pack, form)}
    assert [reaches[move].reach for move in ("attack3", "air", "SoulChain", "Backlash")] == [3, 3, 10, None]
    assert replayed(pack, reaches["SoulChain"].scenario) > 0
