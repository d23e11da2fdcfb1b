import json
from xml.etree import ElementTree

import pytest

from support.cli import chronos
from support.packs import EXAMPLES
from support.playing import script, sword

PACK = sword("""
    state:
      一段: {ACT, duration: 500, windows: {derive: {start: 300, end: 450}}}
      二段: {ACT, duration: 200, execute: {hit: {expression: self.bounce()}}}
    combo:
      一段: {LEFT, derive: {二段: {LEFT}}}
""")
CLICK = "at: 0, click: LEFT"


def named(name, *steps):
    return script(*steps).replace("script.yml", f"scripts/{name}.yml")


@pytest.mark.parametrize("pack", sorted(path.name for path in EXAMPLES.iterdir() if (path / "scripts").is_dir()))
def test_each_example_pack_is_silent_and_its_scripts_pass(pack):
    assert chronos("validate", "--strict", "--format", "json", EXAMPLES / pack).json == {"diagnostics": []}
    result = chronos("simulate", EXAMPLES / pack, "--fail-under", "0" if pack == "starter" else "100")
    assert result.code == 0, result.out


def test_the_trace_has_a_row_for_each_tick_on_which_something_happened(pack_folder):
    pack_folder(PACK + script(CLICK, "at: 250, click: LEFT", until="600"))
    assert chronos("simulate", "script.yml").out.splitlines() == [
        " tick      ms  state     what happened",
        "    0       0  一段      input MOUSE_CLICK LEFT",
        "                         enter 一段 (by input)",
        "                         main: act  ██████████ 1.00 act",
        "    5     250  一段      input MOUSE_CLICK LEFT",
        " " * 25 + 'refused 二段 (window_closed): derive opens at 300 ms of "一段", 50 ms after this input',
        "                           --> controllers/sword.yml:3:68",
        "                         refused 一段 (same_tree): a combo cannot be cancelled by its own first move",
        "                           --> controllers/sword.yml:6:3",
        "    6     300  一段      window opens: derive",
        "   10     500  -         leave 一段 (its end)",
        "                         main: idle  ██████████ 1.00 act",
        "   11     550  -         main: idle  ████████░░ 0.80 act  ██░░░░░░░░ 0.20 idle",
        "   12     600  -         main: idle  ██████░░░░ 0.60 act  ████░░░░░░ 0.40 idle",
        "",
        "ok     script.yml: 13 ticks",
    ]


def test_a_failed_expectation_shows_both_values_its_line_and_the_ticks_around(pack_folder):
    pack_folder(PACK + script(CLICK, "at: 250, click: LEFT", "at: 300, expect: {state: 二段}"))
    result = chronos("simulate", "script.yml", "--quiet")
    assert result.code == 1
    assert 'at 300 ms (tick 6): wanted state to be "二段", but it was "一段"' in result.out
    assert "--> script.yml:6:31" in result.out
    assert [line.lstrip(">").split()[0] for line in result.out.splitlines() if "ms  state =" in line] == list("345678")
    assert "50 ms after this input" in result.out


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ("at: 0, expect: {state: null}, within: 500", 0),
        ("at: 0, expect: {state: null}, within: 450", 1),
        ("at: 0, expect: {state: 一段}, throughout: 450", 0),
        ("at: 0, expect: {state: 一段}, throughout: 500", 1),
        ("at: 0, expect: {state: 一段}, every: 250, times: 3", 1),
        ("at: 1900, expect: {state: 一段}, within: 1s", 1),
        ("at: 3s, expect: {state: null}", 2),
    ],
)
def test_expectations_over_a_span(pack_folder, step, code):
    pack_folder(PACK + script(CLICK, step))
    assert chronos("simulate", "script.yml").code == code


def test_jsonl_keeps_stdout_for_frames_even_when_an_expectation_fails(pack_folder):
    pack_folder(PACK + script("at: 0, expect: {health: 1}", until="3t"))
    result = chronos("simulate", "script.yml", "--format", "jsonl")
    assert [json.loads(line)["tick"] for line in result.out.splitlines()] == [0, 1, 2, 3]
    assert result.code == 1
    assert "wanted health to be 1" in result.err


def test_input_needs_no_file(pack_folder):
    pack_folder(PACK)
    result = chronos("simulate", "--input", "set:food=3,speed=0.2@0 click:LEFT@0+0.15s*3", "--format", "jsonl")
    states = [json.loads(line)["state"] for line in result.out.splitlines()]
    assert (len(states), states[5:7]) == (47, ["一段", "二段"])


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--input", "click"], "this is not a step"),
        (["--input", "click:LEFTT@0"], 'did you mean "LEFT"?'),
        (["--input", "click:LEFT@soon"], '"at" cannot be "soon"'),
        (["--input", "click:LEFT@0", "--controller", "swrod"], 'did you mean "sword"?'),
        (["--input", "click:LEFT@0", "click:LEFT@200"], "one pair of double quotes"),
        (["--controller", "sword"], "--controller goes with --input"),
        (["nowhere.yml"], "no such file"),
        (["controllers/sword.yml"], "not a script"),
        (["."], "no simulate script"),
    ],
)
def test_bad_usage_is_exit_2(pack_folder, arguments, told):
    pack_folder(PACK)
    result = chronos("simulate", *arguments)
    assert (result.code, result.out) == (2, "")
    assert told in result.err


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (script("at: 0, clik: LEFT"), "script.yml:4:13"),
        (script("at: -5, click: LEFT"), "script.yml:4:10"),
        (script("at: .inf, click: LEFT"), "script.yml:4:10"),
        (script("at: 0"), "script.yml:4:5"),
        (script("at: 0, press: doge"), "script.yml:4:20"),
        (script("at: 0, expect: {stat: null}"), "script.yml:4:22"),
        (script("at: 0, reload: nowhere"), "script.yml:4:21"),
        (script(CLICK, head="controller: axe"), "script.yml:1:13"),
        (script(CLICK, until="100000s"), "script.yml:2:8"),
        ("--- script.yml\n", "script.yml:1:1"),
        ("--- script.yml\ntimeline: [\n", "script.yml:1:11"),
    ],
)
def test_a_bad_script_is_one_message_with_its_place(pack_folder, text, place):
    pack_folder(PACK + text)
    result = chronos("simulate", "script.yml")
    assert (result.code, result.out, result.err.count("-->")) == (2, "", 1)
    assert f"--> {place}\n" in result.err


def test_a_pack_with_errors_is_played_only_by_force(pack_folder):
    pack_folder(PACK.replace("duration: 200", "duration: 200, speed: -1") + script(CLICK))
    refused, forced = chronos("simulate", "script.yml"), chronos("simulate", "script.yml", "--force")
    assert (refused.code, forced.code) == (1, 0)
    assert "bad-value" in refused.err
    assert "enter 一段" in forced.out
    assert "enter" not in refused.out


def test_a_run_time_error_is_exit_1_with_its_place(pack_folder):
    pack_folder(PACK.replace("self.bounce()", '"while (true) {}"') + script(CLICK, "at: 300, click: LEFT"))
    result = chronos("simulate", "script.yml", "--quiet")
    assert result.code == 1
    assert "stopped after 100000 steps" in result.out
    assert "--> controllers/sword.yml:4:" in result.out


def test_a_folder_plays_every_script_and_reports_each_to_junit(pack_folder):
    folder = pack_folder(
        PACK + named("a", "at: 0, clik: LEFT") + named("b&", CLICK) + named("c", "at: 0, expect: {health: 1}")
    )
    result = chronos("simulate", "scripts", "--junit", "out/report.xml")
    assert result.code == 2
    assert result.out.endswith("1 of 3 scripts passed\n")
    cases = ElementTree.parse(folder / "out/report.xml").iter("testcase")
    assert {case.get("name"): [child.tag for child in case] for case in cases} == {
        "scripts/a.yml": ["error"],
        "scripts/b&.yml": [],
        "scripts/c.yml": ["failure"],
    }


def test_coverage_lists_what_was_not_reached_with_its_place(pack_folder):
    pack_folder(PACK + named("a", CLICK))
    result = chronos("simulate", "--coverage", "--fail-under", "50")
    assert [line.strip() for line in result.out.splitlines() if "not reached" in line] == [
        "controllers/sword.yml:4:3: 二段 was not reached",
        "controllers/sword.yml:6:58: 一段 > 二段 was not reached",
        "controllers/sword.yml:4:68: 二段/hit was not reached",
        "client/hero.yml:5:5: main/rooted was not reached",
    ]
    assert (result.code, chronos("simulate", "--fail-under", "50.1").code) == (0, 1)


def test_coverage_counts_forms_attacks_and_skills():
    out = chronos("simulate", EXAMPLES / "three-souls/scripts/sky-slash.yml", "--quiet", "--coverage").out
    tallies = {words[0]: words[-1] for words in map(str.split, out.splitlines()) if words}
    assert (tallies["forms"], tallies["skills"]) == ("1/3", "1/9")


@pytest.mark.parametrize("steps", ["click:LEFT@0", "nonsense", "expect:state=二段@0"])
def test_the_command_line_is_named_in_chinese_for_people_only(pack_folder, steps):
    folder = pack_folder(PACK)
    result = chronos("simulate", "--input", steps, "--lang", "zh-CN", "--html", "run.html", "--junit", "run.xml")
    assert "<命令行>" in result.out + result.err
    pages = [page.read_text("utf-8") for page in folder.glob("*.html")]
    assert not any("command line" in text for text in (result.out, result.err, *pages))
    assert ElementTree.parse(folder / "run.xml").find(".//testcase").get("name") == "<command line>"
