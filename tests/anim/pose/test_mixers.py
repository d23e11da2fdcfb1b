import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.pose import mixers

CROSS = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
EIGHT_WAYS = [*CROSS, (1, 1), (1, -1), (-1, 1), (-1, -1)]
values = st.floats(-3, 3)
points = st.tuples(values, values)
grid = st.integers(-4, 4)


def assert_weights(weights):
    assert min(weights) >= 0
    assert sum(weights) == pytest.approx(1)


def test_known_weights():
    assert mixers.linear([8, 0, 2], 6.5) == [0.75, 0, 0.25]
    assert mixers.linear([8, 0, 2], 20) == [1, 0, 0]
    assert mixers.cartesian(CROSS, (0.3, 0.6)) == pytest.approx([0.3077, 0.4615, 0.2308, 0, 0], abs=1e-4)
    assert mixers.directional(CROSS, (0.3, 0.6)) == pytest.approx([0.2542, 0.5179, 0.2279, 0, 0], abs=1e-4)
    assert mixers.nearest(CROSS, (0.1, 0.1)) == [0, 1, 0, 0, 0]
    assert mixers.nearest(CROSS[1:], (0, 0)) == [1, 0, 0, 0]
    assert mixers.manual([1, -1, 3]) == [0.25, 0, 0.75]
    assert mixers.manual([0, 0]) == [1, 0]


@pytest.mark.parametrize(
    ("places", "value", "speed"), [([0, 8], 20, 2.5), ([0, 8], 4, 1), ([0, 8], -3, 1), ([-2, 8], -4, 2), ([2, 8], 1, 1)]
)
def test_the_end_child_speeds_up(places, value, speed):
    assert mixers.extrapolated_speed(places, value) == speed


@given(st.lists(grid, min_size=2, unique=True), values)
def test_linear_properties(places, value):
    assert_weights(mixers.linear(places, value))
    assert mixers.linear(places, value + 1e-7) == pytest.approx(mixers.linear(places, value), abs=1e-5)
    assert all(mixers.linear(places, place)[index] == 1 for index, place in enumerate(places))


@pytest.mark.parametrize("mixer", [mixers.cartesian, mixers.directional])
@given(st.lists(st.tuples(grid, grid), min_size=2, max_size=8, unique=True), points)
def test_weights_sum_to_one_and_a_child_owns_its_place(mixer, places, point):
    assert_weights(mixer(places, point))
    assert [mixer(places, place)[index] for index, place in enumerate(places)] == pytest.approx([1] * len(places))


@pytest.mark.parametrize("mixer", [mixers.cartesian, mixers.directional])
@given(st.sampled_from([CROSS, EIGHT_WAYS]), points, st.sampled_from([(1e-7, 0), (-1e-7, 0), (0, 1e-7), (0, -1e-7)]))
def test_weights_vary_continuously(mixer, places, point, nudge):
    near = (point[0] + nudge[0], point[1] + nudge[1])
    assert mixer(places, near) == pytest.approx(mixer(places, point), abs=1e-3)


@given(points)
def test_nearest_picks_one_child(point):
    assert sorted(mixers.nearest(EIGHT_WAYS, point)) == [0] * 8 + [1]
    assert all(mixers.nearest(EIGHT_WAYS, place)[index] == 1 for index, place in enumerate(EIGHT_WAYS))
