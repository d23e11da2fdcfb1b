"""Molang is refused with a `MolangError`, or gives a finite number. Later lines are variable placeholders."""

import math

from material import NUMBERS

from chronos_cli.anim.molang.compiler import Molang, MolangError
from chronos_cli.anim.molang.runtime import MolangContext, number

_FUNCTIONS = """abs acos asin atan atan2 ceil clamp cos die_roll die_roll_integer exp floor hermite_blend lerp
ln max min min_angle mod pow random random_integer round sin sqrt trunc sign copy_sign inverse_lerp ease_in_out_elastic
ease_in_circ ease_out_bounce ease_in_expo lerprotate""".split()  # noqa: SIM905
WORDS = (*NUMBERS, *"+-*/!?:;,(){}[]'=<>", "??", "&&", "||", "==", "->", "return ", "loop", "v.a", "v.b", *_FUNCTIONS)


def seeds() -> list[str]:
    return [
        "math.sin(q.anim_time * 360) * -2.5f + query.life_time / .5",
        "t.x = 2; t.x > 1 ? {return t.x * 2;}; return v.c ?? 9;",
        "'a' == 'b' || !(1 <= 2) && 3 ? math.pi : math.clamp(1, 2, 3)",
        "v.a + math.random(1, 2)\nv.a=v.b * 2\nv.b=math.die_roll(2, 1, 6)",
    ]


def check(data: bytes) -> None:
    source, *lines = data.decode("utf-8", "replace").split("\n")
    try:
        code = Molang(dict(line.partition("=")[::2] for line in lines)).compile(source).code
    except MolangError as error:
        assert str(error.message)
        return
    for time in (0.0, 0.25):
        assert math.isfinite(number(code(MolangContext(time, time + 2, set(), "arm"))))
