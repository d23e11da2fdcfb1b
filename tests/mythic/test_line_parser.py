"""The syntax of a skill line, and the values of its words."""

import pytest

from chronos_cli.mythic import names
from chronos_cli.mythic.parser import LIST_DEPTH_LIMIT, TooDeepError, parse_line
from chronos_cli.mythic.values import bounds, is_placeholder, number


def attributes(part):
    return {key: value.text for key, value in part.attributes.items()}


def test_the_parts_come_in_any_order():
    text = "Damage{ A = 3 ; pi=true; } 0.5 ?!onground ~onTimer:20 <50% @EIR{r=4} ?~distance{d=>6}"
    line = parse_line(text)
    assert (line.mechanic.key, attributes(line.mechanic)) == ("damage", {"a": "3", "pi": "true"})
    assert (line.targeter.key, attributes(line.targeter), line.trigger.key) == ("eir", {"r": "4"}, "ontimer:20")
    assert [(each.sign, each.key) for each in line.conditions] == [("?!", "onground"), ("?~", "distance")]
    assert [word.text for word in line.words] == ["0.5", "<50%"]
    assert line.mechanic.get("amount", "a")[1:3] == (text.index("3"), text.index("3") + 1)


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ('"a; b} @c [ - d"', "a; b} @c [ - d"),
        ("<#DC143C>&l It's &nready!", "<#DC143C>&l It's &nready!"),
        ("oh :]", "oh :]"),
        ("oh :[", "oh :["),
        ('6" tall', '6" tall'),
        ("@Ring{r=4;p=8}", "@Ring{r=4;p=8}"),
        ("", ""),
    ],
)
def test_a_value_is_split_only_outside_groups(value, meant):
    line = parse_line(f"message{{m={value};x=1}} @self")
    assert (attributes(line.mechanic), line.targeter.key) == ({"m": meant, "x": "1"}, "self")


@pytest.mark.parametrize("text", ["damage {a=1} @self", "damage{a=1}@self", "damage{a=1;flag}\n  @self"])
def test_blanks_around_braces_do_not_matter(text):
    line = parse_line(text)
    assert (attributes(line.mechanic), line.targeter.key) == ({"a": "1"}, "self")


@pytest.mark.parametrize(
    "items",
    [
        "- a =30%-50% - skill{s=[ - b{v=-1} ]} - <#> x{s=[ - y ]} - c",
        "-a <#>- x - skill{s=[b]} <#> - y -c",
        "<#>- x - a <#> a remark - skill{s=[ - b - <#>y ]} - c",
    ],
)
def test_lists_nest_and_items_can_be_disabled(items):
    line = parse_line(f"skill{{s=[{items}]}}")
    assert [each.mechanic.key for each in line.with_nested()] == ["skill", "a", "skill", "b", "c"]


@pytest.mark.parametrize("text", ["", "<#> damage", "damage{a=1 @self", "@self"])
def test_a_line_with_nothing_to_run(text):
    assert parse_line(text) is None


def test_the_depth_of_lists_has_a_limit():
    def nested(depth):
        return "skill{s=[ - " * depth + "heal" + " ]}" * depth

    assert len(list(parse_line(nested(LIST_DEPTH_LIMIT)).with_nested())) == LIST_DEPTH_LIMIT + 1
    with pytest.raises(TooDeepError) as refusal:
        parse_line(nested(5000))
    assert refusal.value.start == len("skill{s=[ - ") * LIST_DEPTH_LIMIT + len("skill{s=")


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("skill:Echo @self", ["Echo"]),
        ("MetaSkill{meta=Echo}", ["Echo"]),
        ("randomskill{skills=A 2, B,C}", ["A", "B", "C"]),
        ("projectile{onTick=A;oH=B;v=3}", ["A", "B"]),
        ("skill{s=<caster.var.next>}", []),
        ("sound{s=Echo}", []),
    ],
)
def test_the_skills_that_a_line_calls(text, called):
    assert [text[word.start : word.end] for word in names.skill_names(parse_line(text).mechanic)] == called


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [("<5", 4.99, 5), (">5", 5.01, 5), ("5", 5, 4), ("2to5", 5, 1), ("=30%-50%", 0.3, 0.51), ("<50%", 0.4, 0.5)],
)
def test_bounds(text, inside, outside):
    assert bounds(text).hold(inside)
    assert not bounds(text).hold(outside)
    assert bounds(text).of_greatest == ("%" in text)


def test_what_is_no_number():
    assert [number(text) for text in ("-1", ".5", "nan", "1e999", "１", "1_0", "")] == [-1, 0.5, *[None] * 5]
    assert [is_placeholder(text) for text in ("<caster.hp>*2", "%player_name%", "<5", "<50%")] == [1, 1, 0, 0]
