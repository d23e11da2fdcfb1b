import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.easing import EASINGS, MOLANG_EASINGS, keyframe_easing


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


def test_molang_easings_may_overshoot():
    assert MOLANG_EASINGS["easeOutElastic"](0.1) == pytest.approx(1.25)


@pytest.mark.parametrize(
    ("name", "argument", "progress", "value"),
    [
        ("easeinelastic", None, 2 / 3, 1.0625),
        ("easeinelastic", 3, 2 / 3, 0.875),
        ("easeoutelastic", None, 1 / 3, -0.0625),
        ("easeinbounce", None, 0.2, 0.3025),
        ("easeinbounce", None, 6 / 11, 0.5),
        ("easeinbounce", 0.25, 9 / 11, 0.9375),
        ("easeoutbounce", None, 0.5 / 11, 0.125),
        ("easeinback", 2, 0.5, -0.300395),
        ("easeinback", 0, 0.5, 0.125),
        ("easeinoutback", None, 0.25, -0.04384875),
        ("easeinquint", 7, 0.5, 0.03125),
        ("step", None, 0.7, 0.5),
        ("step", 5, 0.7, 0.6),
    ],
)
def test_geckolibs_values(name, argument, progress, value):
    assert keyframe_easing(name, argument)(progress) == pytest.approx(value)
