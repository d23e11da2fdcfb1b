import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.molang.compiler import Molang, MolangError
from chronos_cli.anim.molang.runtime import MolangContext, number


def run(source, placeholders=None, unknown=None, time=0.25):
    code = Molang(placeholders or {}).compile(source).code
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
        ("q. anim_time > = 0.25 ? 1 2 : 0", 12),
        ("'Left Arm' == 'leftarm'", 1),
        ("v.a = 3", 0),
        ("(v.a = 3; v.a + 1;) * 2", 8),
        ("1 ? return 4 : return 5; 6", 4),
        ("time + q.delta_time + q.time_stamp", 47.3),
        ("q.in_range(2, 1, 3) + q.any(1, 2, 1) + q.all(1, 1, 2) + q.approx_eq(1, 1)", 3),
        ("t.n = 0; loop(9, {t.n = t.n + 1; t.n == 2 ? continue; t.s = t.s + t.n; t.n > 3 ? break;}); t.s", 8),
        ("loop(5, {return 7;}); 1", 7),
        ("loop(1e9, {t.n = t.n + 1;}); t.n", 1024),
        ("loop(1e9, {loop(1e9, {loop(1e9, {1})})})", 0),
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
    ("source", "value", "words"),
    [
        ("5 +", 5, "a value is missing"),
        ("2 + * 3", 2, "a value is missing"),
        ("-", 0, "a value is missing"),
        ("math.cos()", 1, "takes 1 value"),
        ("math.max(1, 2, 3)", 2, "takes 2 values"),
        ("1 + (1", 0, "a bracket is never closed, so all of it reads as 0"),
        ("1 + 1)", 0, '")" is not allowed'),
        ("1，5", 0, '"，" is not allowed'),
        ("1 = 2", 0, '"=" is not allowed'),
        ("'a", 0, "a quote is never closed"),
        ("1e999", 0, "too large"),
        ("1 + v.bad", 1, 'in the variable placeholder "variable.bad"'),
    ],
)
def test_what_blockbench_lets_pass_has_a_value_and_a_typo(source, value, words):
    placeholders = {"v.bad": "(2"}
    assert run(source, placeholders) == value
    assert words in str(Molang(placeholders).compile(source).typo)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("circle", "defined by itself"),
        ("a0", "levels deep"),
        *(
            pytest.param(opener * 500, "levels deep", id=opener)
            for opener in ("(", "-", "{", "f(", "1?", "a->", "return ")
        ),
        pytest.param("1+" * 40_000, "longer than", id="length"),
    ],
)
def test_values_past_a_limit(source, words):
    with pytest.raises(MolangError) as caught:
        run(source, {"circle": "circle + 1", **{f"a{n}": f"a{n + 1}" for n in range(500)}})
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
