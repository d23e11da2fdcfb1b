import math
import random

import pytest

from chronos_cli.game.selectors import SIZES, select
from chronos_cli.game.space import Body, Vector
from chronos_cli.report.scene.outlines import outline


def encloses(loops, x, z):
    edges = [edge for loop in loops for edge in zip(loop, loop[1:] + loop[:1], strict=True)]
    crossed = [x < x1 + (z - z1) * (x2 - x1) / (z2 - z1) for (x1, z1), (x2, z2) in edges if (z1 > z) != (z2 > z)]
    return sum(crossed) % 2 == 1


@pytest.mark.parametrize("shape", SIZES)
def test_an_outline_holds_just_the_feet_that_its_selector_finds(shape):
    dice, found = random.Random(1), 0
    for _ in range(60):
        sizes = [dice.uniform(-20, 400) if name == "angle" else dice.uniform(-1, 6) for name in SIZES[shape]]
        caller = Body(Vector(3, 0, -2), yaw=dice.uniform(-180, 180))
        loops = outline(select(shape, tuple(sizes), caller, []))
        for _ in range(30):
            x, z = dice.uniform(-6, 6), dice.uniform(-6, 6)
            near = [("it", Vector(3 + x + dx, 0, z + dz - 2)) for dx in (-0.02, 0.02) for dz in (-0.02, 0.02)]
            inside = len(select(shape, tuple(sizes), caller, near).inside)
            if inside in (0, len(near)):
                assert encloses(loops, x, z) == bool(inside), (sizes, caller.yaw, x, z)
                found += bool(inside)
    assert found > 20


@pytest.mark.parametrize("shape", SIZES)
@pytest.mark.parametrize("size", [math.inf, -math.inf, math.nan, 0])
def test_an_absurd_size_gives_finite_points(shape, size):
    loops = outline(select(shape, (size,) * len(SIZES[shape]), Body(), []))
    assert all(math.isfinite(x + z) for loop in loops for x, z in loop)
