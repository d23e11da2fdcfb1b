import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.molang.compiler import Molang, MolangError
from chronos_cli.anim.molang.runtime import MolangContext, number


def run(source, placeholders=None, unknown=None, time=0.25):
    code, _ = Molang(placeholders or {}).compile(source)
    return number(code(MolangContext(time, time + 2, set() if unknown is None else unknown, "arm")))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("", 0),
        ("1 + 2 * 3 - 4 / 2 - 1", 4),
        ("-(1.5f + .5) * -2", 4),
        ("1 / 0 + math.sqrt(-1) + math.exp(9999)", 0),
        ("1 < 2 && !(2 <= 1) || 0", 1),
        ("0 ? 1 : 0 ? 2 : 3", 3),
        ("(0 ? 5) + (1 ? -2);", -2),
        ("v.a ?? 7", 7),
        ("v.a = 0; variable.A ?? 7", 0),
        ("t.x = 2; t.x > 1 ? {return t.x * 2;}; return 9;", 4),
        ("'头' == '头' ? 1 + ('a' != 'a') : 5", 1),
        ("Math.Sin(Q.anim_time * 360) + query.life_time", 3.25),
        ("math.clamp(5, 0, 2) + math.round(2.5) + math.mod(-7, 4) + math.atan2(1, 1)", 47),
        ("math.lerprotate(350, 10, 0.5) + math.ease_in_quad(0, 8, 0.5)", 362),
        ("math.pi", math.pi),
        pytest.param("+".join("1" * 20_000), 20_000, id="long sum"),
    ],
)
def test_values(source, value):
    assert run(source) == pytest.approx(value)


def test_unknown_names_read_zero_and_are_collected():
    unknown = set()
    assert run("1 + q.speed + mod.spring('a', 2) + array.x[1] + (v.b ?? 0) + c.other->q.hp", unknown=unknown) == 1
    assert unknown == {"query.speed", "mod.spring", "array.x", "context.other"}


def test_random_numbers_repeat_from_run_to_run():
    rolls = [run("math.random_integer(1, 3)", time=tick / 20) for tick in range(50)]
    assert set(rolls) == {1, 2, 3}
    assert rolls == [run("math.random_integer(1, 3)", time=tick / 20) for tick in range(50)]


def test_placeholders_built_on_one_another_are_worked_out_once():
    assert run("a40", {"a0": "1", **{f"a{n + 1}": f"a{n} + a{n}" for n in range(40)}}) == 2**40


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("(1", "it ends"),
        ("1 2", '"2" is not allowed'),
        ("1 = 2", '"=" is not allowed'),
        ("'a", "never closed"),
        ("math.sin()", "takes 1 value"),
        ("1e999", "too large"),
        ("form a loop", "defined by itself"),
        ("a0", "levels deep"),
        *(pytest.param(opener * 500, "levels deep", id=opener) for opener in ("(", "-", "{", "f(", "1?", "a->")),
        pytest.param("1+" * 40_000, "longer than", id="length"),
    ],
)
def test_malformed_values(source, words):
    with pytest.raises(MolangError) as caught:
        run(source, {"form a loop": "circle + 1", **{f"a{n}": f"a{n + 1}" for n in range(500)}})
    assert words in str(caught.value.message)


@given(
    st.lists(
        st.sampled_from(
            [*["1", "0", "1e308", "v.a", "'x'", "math.pow(", "return", "??", "&&", "=="], *"+-*/()?:;,={}!"]
        )
    )
)
def test_any_text_is_a_finite_number_or_an_error(tokens):
    try:
        assert math.isfinite(run(" ".join(tokens)))
    except MolangError as error:
        assert str(error.message)
