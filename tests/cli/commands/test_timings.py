import csv
import io

import pytest
from markdown_it import MarkdownIt

from chronos_cli.report.terminal import safe, width
from support.awkward import NAMES, awkward_pack, key, move, pack_text
from support.cli import chronos
from support.packs import EXAMPLES

KATANA = EXAMPLES / "katana"
WIDE = {"derive": {"start": 0, "end": 500}}


@pytest.fixture
def timings(pack_folder):
    def run(states, combo=None, *options, **keys):
        pack_folder(pack_text(states, combo or {name: key(name) for name in states}, **keys))
        return chronos("timings", "--force", *(options or ("--format", "json")))

    return run


def test_times_are_real_ms_after_speed(timings):
    cut = {"at": 200, "expression": "self.attack(self)", "loop": {"count": 9, "interval": 300}}
    state = move(duration=900, speed=2, buffer_at=400, move_cancel=700, execute={"cut": cut}, windows=WIDE)
    (found,) = timings({"a": state | {"cooldown": {"enable": True, "time": 1010}}}).json["moves"]
    assert [(hit["ms"], hit["ticks"]) for hit in found["hits"]] == [(100, 2), (250, 5), (400, 8)]
    figures = [tuple(found[name].values()) for name in ("duration", "startup", "recovery", "move_cancel", "cooldown")]
    assert figures == [(450, 9), (100, 2), (50, 1), (350, 7), (1010, 21)]
    assert found["windows"] == [
        {"kind": "derive", "ms": [0, 250], "ticks": [0, 5], "from_buffer_at": False},
        {"kind": "cancel", "ms": [200, 450], "ticks": [5, 9], "from_buffer_at": True},
    ]


@pytest.mark.parametrize(
    ("step", "hits"),
    [
        ({"expression": "self.castMythicMobSkill('Wave', 1)"}, 1),
        ({"handler": "other:hit"}, 1),
        ({"expression": "var.strike()"}, 1),
        ({"expression": "self.dash(1, 0)"}, 0),
    ],
)
def test_code_that_cannot_be_seen_is_a_possible_hit(timings, step, hits):
    setting = {"action": {"init": "var.strike = -> { return 1 }"}}
    (found,) = timings({"a": move(execute={"x": {"at": 100, **step}})}, setting=setting).json["moves"]
    assert (len(found["hits"]), found["hits_guessed"], found["startup"] is None) == (hits, bool(hits), not hits)


def test_a_script_is_evaluated_after_init_and_marked(timings):
    found = timings({"a": move(speed="var.haste")}, setting={"action": {"init": "var.haste = 2"}}).json
    assert (found["moves"][0]["duration"]["ms"], found["moves"][0]["varies"]) == (250, ["speed"])
    assert found["routes"][0]["varies"]


@pytest.mark.parametrize("script", ["var.nothing()", "1 +", "1 - 1", "self.getYaw() + 1", "self.getPlaceholder('%x%')"])
def test_a_speed_that_cannot_be_had_is_unknown(timings, script):
    found = timings({"a": move(speed=script)}).json
    assert (found["moves"][0]["duration"], found["routes"][0]["total"]) == (None, None)
    assert list(found["moves"][0]["unknown"]) == ["speed"]
    assert "unknown" in chronos("timings", "--force").out


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        (move(windows={"derive": {"start": 110, "end": 140}}), move(), "no tick can take the input"),
        (move(windows=WIDE, group="g"), move(conditions={"blocked_group": ["g"]}), "blocks this move"),
        (
            move(windows=WIDE, cooldown={"enable": True, "time": 900}),
            move(cooldown={"enable": True, "time": 1}),
            "400 ms",
        ),
    ],
)
def test_an_impossible_link_says_why(timings, first, second, why):
    (route,) = timings({"a": first, "b": second}, {"a": key("a", derive={"b": key("b")})}).json["routes"]
    assert (route["total"], route["tightest"]["open"]) == (None, {"ms": 0, "ticks": 0})
    assert why in route["tightest"]["impossible"]


@pytest.mark.parametrize(
    ("keys", "total"), [({}, None), ({"conditions": {"expression": "var.x"}}, {"ms": 500, "ticks": 10})]
)
def test_an_earlier_rival_wins_unless_it_can_be_refused(timings, keys, total):
    combo = {"a": key("a", derive={"b": key("x"), "c": key("x")})}
    assert timings({"a": move(windows=WIDE), "b": move(**keys), "c": move()}, combo).json["routes"][1]["total"] == total


@pytest.mark.parametrize(("second", "first_tick"), [("MOUSE_HOLD_RELEASE", 1), ("MOUSE_HOLD", 4)])
def test_a_button_takes_time_to_be_let_go_or_held_again(timings, second, first_tick):
    child = {"b": {"input": {"type": second, "value": "LEFT"}}}
    combo = {"a": {"input": {"type": "MOUSE_HOLD", "value": "LEFT"}, "derive": child}}
    (route,) = timings({"a": move(windows=WIDE), "b": move()}, combo).json["routes"]
    assert route["tightest"]["on_ticks"] == [[first_tick, 10]]


def test_a_stance_of_days_is_not_played_tick_by_tick(timings):
    stance = move(duration=10**9, windows={"derive": {"start": 100, "end": 10**9}})
    (route,) = timings({"a": stance, "b": move()}, {"a": key("a", derive={"b": key("b")})}).json["routes"]
    assert (route["total"]["ms"], route["tightest"]["on_ticks"]) == (600, [[2, 20_000_000]])


def test_routes_are_capped_with_a_notice(timings):
    result = timings({name: move() for name in "abc"}, None, "--format", "json", "--max-routes", 1)
    assert (len(result.json["routes"]), result.json["routes_left_out"]) == (1, 2)
    assert "2 more routes are not shown" in result.err


def test_text_shows_inherited_moves_bars_and_loops():
    out = chronos("timings", KATANA, "--controller", "katana").out
    assert 'roll  from "unarmed"' in out
    assert "  derive        ......DDDDDDDD.  " in out
    assert "  slash1 -> slash2 -> slash3 (back: slash1)\n      shortest: ~1750 (35t)\n" in out
    assert max(map(width, out.splitlines())) <= 80


def test_chinese_names_keep_the_table_aligned(timings):
    out = timings({"太刀一段": move(), "cut": move(), "很长的名字" * 6: move()}, None, "--format", "text").out
    header, chinese, latin, long_name, figures = out.splitlines()[3:8]
    assert width(header) == width(chinese) == width(latin) == width(figures) <= 80
    assert long_name == "很长的名字" * 6


def test_names_stay_text_in_a_spreadsheet(pack_folder):
    folder = pack_folder(awkward_pack())
    assert chronos("timings", "--force", "--format", "csv", "--output", "moves.csv").out == ""
    written = (folder / "moves.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(written.decode("utf-8-sig"))))
    names = [row["name"] for row in rows if row["kind"] == "move"]
    assert [name.removeprefix("'") for name in names] == list(map(safe, NAMES))
    assert {"'=1+1", "'+x", "'- item", "'@x", "'\\tx", "'\\rx", "'1-2", "'007", "'TRUE", "'Mar-1", "end"} <= set(names)


def test_names_stay_text_in_markdown(pack_folder):
    pack_folder(awkward_pack())
    tokens = (
        MarkdownIt().enable(["table", "strikethrough"]).parse(chronos("timings", "--force", "--format", "markdown").out)
    )
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text", "code_inline"}
    cells = ["".join(child.content for child in children) for children in inline]
    assert [cells.count(safe(name)) for name in NAMES] == [3] * len(NAMES)


def test_a_form_shows_its_charm_weapons_and_skills():
    found = chronos("timings", EXAMPLES / "three-souls", "--form", "SkyForm", "--format", "json").json
    assert {"SkyBlade/attack1", "FeatherFan/air", "SkylightSlash"} <= {each["name"] for each in found["moves"]}
    assert [route["chain"] for route in found["routes"]] == ["SkyBlade", "FeatherFan"]


@pytest.mark.parametrize("command", ["timings", "graph"])
def test_choosing_what_to_show(command, pack_folder):
    assert "slash1" in chronos(command, EXAMPLES / "starter").out
    unsure, mistyped = chronos(command, KATANA), chronos(command, KATANA, "--controller", "katan")
    assert (unsure.code, mistyped.code) == (2, 2)
    assert "--controller unarmed" in unsure.err
    assert 'did you mean "katana"?' in mistyped.err
    pack_folder(pack_text({"a": move()}, {"a": key("a", derive={"ghost": key("b")})}))
    refused, forced = chronos(command), chronos(command, "--force")
    assert (refused.code, refused.out, forced.code) == (1, "", 0)
    assert "ghost" in forced.out
