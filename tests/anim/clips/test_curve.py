import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.curve import Curve, Keyframe
from chronos_cli.anim.molang.runtime import MolangContext

TIMES = st.integers(0, 12).map(lambda tick: tick / 10)
POINTS = st.tuples(*[st.floats(-90, 90)] * 3)
MODES = st.sampled_from(["linear"] * 4 + ["step", "catmullrom", "bezier"])
KEYS = st.builds(
    lambda at, pre, post, mode: Keyframe(at, pre, post or pre, mode), TIMES, POINTS, st.none() | POINTS, MODES
)


@given(st.lists(KEYS, min_size=1, max_size=4))
def test_the_quick_ways_give_the_same_values_as_the_full_one(keys):
    curve = Curve(keys, (-1.0, 1.0, -1.0))
    line = curve.polyline()
    for time in (tick * 0.05 for tick in range(27)):
        wanted = pytest.approx(curve.at(MolangContext(time, time, set(), "")))
        assert (quick := curve.straight_at(time)) is None or quick == wanted
        if line:
            times, *axes = np.array(line).T
            assert quick == wanted == tuple(np.interp(time, times, axis) for axis in axes)


def test_a_quaternion_rotation_stays_within_half_a_turn_where_a_keyframe_holds():
    keys = [Keyframe(time, (angle, 0.0, 0.0), (angle, 0.0, 0.0)) for time, angle in ((1, 350.0), (2, 270.0))]
    curve = Curve(keys, slerp_rest=(0.0, 0.0, 0.0))
    angles = [
        (curve.straight_at(time) or curve.at(MolangContext(time, time, set(), "")))[0] for time in (0, 1, 1.5, 2, 3)
    ]
    assert angles == pytest.approx([-10, -10, -50, -90, -90])


def test_a_slope_too_steep_for_a_number_is_no_polyline():
    ends = ((-1e-320, (0.0, 0.0, 0.0)), (1e-320, (9.0, 0.0, 0.0)))
    assert Curve(Keyframe(time, point, point) for time, point in ends).polyline() is None
