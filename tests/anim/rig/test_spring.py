import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.model import Bone
from chronos_cli.anim.rig.figure import AT_REST, Figure
from chronos_cli.anim.rig.spring import strands, swing
from chronos_cli.anim.vectors import ZERO

BONES = {"tail": Bone("tail"), "end": Bone("end", "tail", (0, 0, 16))}
SETTINGS = st.sampled_from([0, 1e-9, 1, 10, 1e12]) | st.floats(0, 50)


def shaken(places, frequency, damping):
    """The mass, and the tail's end against its base, after each move of the base."""
    (strand,), mass = strands(BONES, ["tail"]), None
    for place in places:
        figure = Figure(BONES, {"tail": AT_REST._replace(position=place)})
        mass = swing(figure, strand, mass, frequency, damping, 0.05, ZERO)
        yield mass, [end - base for end, base in zip(figure.joint("end"), figure.joint("tail"), strict=True)]


@given(st.lists(st.tuples(*[st.floats(-1e4, 1e4)] * 3), min_size=1, max_size=8), SETTINGS, SETTINGS)
def test_a_spring_stays_bounded_at_any_setting(places, frequency, damping):
    for mass, end in shaken(places * 20, frequency, damping):
        assert math.hypot(*end) == pytest.approx(1)
        assert math.hypot(*mass.velocity) < 41


@given(st.floats(1, 1000), st.floats(0.3, 3))
def test_a_damped_spring_settles(frequency, damping):
    *_, (_, end) = shaken([ZERO, *[(0, 8, 0)] * 200], frequency, damping)
    assert end == pytest.approx([0, 0, 1], abs=1e-3)


def test_it_swings_at_its_frequency():
    heights = [end[1] for _, end in shaken([ZERO, *[(0, 0.16, 0)] * 20], 2, 0)]
    assert heights[1:] == pytest.approx([-0.01 * math.cos(math.tau * 2 * tick / 20) for tick in range(1, 21)], abs=1e-4)
