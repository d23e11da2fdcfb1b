import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.easing import EASINGS, KEYFRAME_EASINGS


@given(st.floats(-1, 2))
def test_every_easing_runs_from_zero_to_one(progress):
    assert len(EASINGS) == 31
    for ease in EASINGS.values():
        assert (ease(0), ease(1)) == (0, 1)
        assert 0 <= ease(progress) <= 1


@pytest.mark.parametrize(
    ("name", "progress", "value"),
    [
        ("sine_in_out", 0.25, 0.1464),
        ("cubic_out", 0.5, 0.875),
        ("exponential_in", 0.5, 0.03125),
        ("circular_in", 0.6, 0.2),
        ("bounce_out", 0.5, 0.7656),
        ("back_in", 0.25, 0),
        ("back_in_out", 0.4, 0.0899),
        ("elastic_out", 0.05, 0.6464),
        ("elastic_in_out", 0.25, 0.012),
    ],
)
def test_penners_values(name, progress, value):
    assert EASINGS[name](progress) == pytest.approx(value, abs=1e-4)


def test_keyframe_easings_may_overshoot():
    assert KEYFRAME_EASINGS["easeOutElastic"](0.1) == pytest.approx(1.25)
