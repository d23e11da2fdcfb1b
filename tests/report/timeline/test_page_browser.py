"""The page in a real browser."""

import pytest
from playwright.sync_api import expect

from chronos_cli.report.terminal import safe
from support.browser import DRAWN, colour_at, expect_tick, point
from support.packs import EXAMPLES
from support.timeline_page import BOXER, ODD_NAMES, TEN_MINUTES, pack_named


def test_lanes_show_states_windows_and_stacked_weights(show):
    tab = show(BOXER, "scripts/early.yml")
    names = ["expectations", "inputs", "state", "derive", "executes", "health", "var.focus", "main"]
    expect(tab.locator("#lanes .name span")).to_have_text(names)
    assert [colour_at(tab, "derive", tick + 0.5, 8)[3] for tick in (5, 6, 10, 11)] == [0, 255, 255, 0]
    punch, stand = colour_at(tab, "main", 1.5, 58), colour_at(tab, "main", 38.5, 58)
    assert punch != stand
    # Half-way through the fade, each clip has half of the lane.
    assert [colour_at(tab, "main", 14.5, y) for y in (58, 24)] == [punch, stand]
    assert tab.locator("html").get_attribute("lang") == "en"


def test_keys_step_through_the_frames(show):
    tab = show(BOXER, "scripts/early.yml")
    for key, tick in [("ArrowLeft", 0), ("End", 40), ("ArrowRight", 40), ("Shift+ArrowLeft", 20), ("Home", 0)]:
        tab.keyboard.press(key)
        expect_tick(tab, tick)
    tab.keyboard.press(".")
    expect_tick(tab, 2)
    expect(tab.locator(".note")).to_have_text(["execute strike"])
    expect(tab.locator(".row.changed")).to_have_text(["vars.focus5"])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".row", has_text="state time")).to_have_text("state time150 ms")


def test_a_click_near_a_refused_input_says_why_and_where(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.mouse.click(*point(tab, "inputs", 3.8))
    expect_tick(tab, 4)
    expect(tab.locator("#panel .note.refused")).to_contain_text("refused cross (window_closed)")
    expect(tab.locator("#panel .note.refused code")).to_have_text(
        ["controllers/boxer.yml:11:7", "derive: {start: 300, end: 500}"]
    )


def test_dragging_scrubs_and_the_wheel_zooms_about_the_pointer(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.mouse.move(*point(tab, "state", 1.5))
    tab.mouse.down()
    tab.mouse.move(*point(tab, "health", 20.5))
    tab.mouse.up()
    expect_tick(tab, 20)
    tab.keyboard.down("Control")
    tab.mouse.wheel(0, -250)
    tab.keyboard.up("Control")
    expect(tab.locator("#in-view")).not_to_have_css("left", "0px")
    assert tab.evaluate("[page.view.first, page.view.length]") == pytest.approx([10.25, 20.5], abs=0.05)
    tab.locator("#overview").click(position={"x": 4, "y": 10})
    assert tab.evaluate("page.view.first") == 0
    tab.get_by_role("button", name="whole run").click()
    assert tab.evaluate("page.view.length") == 41


def test_playing_stops_at_the_end(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.get_by_label("speed").select_option("4")
    tab.get_by_role("button", name="play").click()
    expect_tick(tab, 40)
    expect(tab.locator("#play")).to_have_text("play")


def test_several_scripts_open_on_the_first_failure(show):
    tab = show(BOXER + "--- scripts/empty.yml\n", ".")
    expect(tab.locator("#script option")).to_have_text(
        ["✓ scripts/early.yml", "✕ scripts/wrong.yml", "✕ scripts/empty.yml: not played, because the script has errors"]
    )
    expect(tab.locator("#outcome")).to_have_text("FAILED")
    expect_tick(tab, 10)
    expect(tab.locator(".note.failed")).to_contain_text('wanted state to be "cross", but it was "jab"')
    for key, tick in [("f", 30), ("f", 10), ("Shift+F", 30)]:
        tab.keyboard.press(key)
        expect_tick(tab, tick)
    tab.locator("#script").select_option(index=0)
    expect(tab.locator("#outcome")).to_have_text("ok")
    expect(tab.get_by_role("button", name="next failure")).to_be_disabled()


def test_a_reload_comes_back_to_the_tick(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.keyboard.press("r")
    tab.wait_for_url("**#script=scripts%2Fearly.yml&tick=4")
    tab.reload()
    expect_tick(tab, 4)


def test_a_new_address_opens_its_script_and_tick(show):
    tab = show(BOXER, ".")
    tab.evaluate("location.hash = 'script=scripts/early.yml&tick=7'")
    expect(tab.locator("#outcome")).to_have_text("ok")
    expect_tick(tab, 7)


def test_the_policy_lets_only_the_page_s_own_script_run(new_tab, show):
    tab = new_tab()
    tab.goto(show(BOXER, "scripts/early.yml").url)
    tab.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))")
    assert tab.evaluate("[window.ran, window.page.view.tick]") == [None, 0]
    tab.close()


def test_colours_follow_the_system_and_the_button(show):
    tab = show(BOXER, "scripts/early.yml")
    light = colour_at(tab, "state", 8.5, 17)
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(17, 20, 27)")
    tab.evaluate(DRAWN)
    assert colour_at(tab, "state", 8.5, 17) != light
    tab.get_by_role("button", name="dark colours").click()
    expect(tab.locator("body")).to_have_css("background-color", "rgb(243, 244, 247)")


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text(show, name):
    tab = show(pack_named(name), "scripts/odd.yml", "--force")
    shown = safe(name)
    expect(tab.locator(".now b")).to_have_text(shown)
    expect(tab.locator(".weight span").first).to_have_text(shown)
    expect(tab.locator(".note.execute")).to_have_text(f"execute {shown}")
    expect(tab.locator("#lanes .name span").last).to_have_text(shown)
    assert {f"vars.{shown}7", f"targets.{shown}.health20"} <= set(tab.locator(".row").all_text_contents())
    assert tab.evaluate("[window.broken, document.images.length, document.scripts.length]") == [None, 0, 3]
    expect(tab.locator("#figure")).to_be_hidden()


def test_a_long_run_draws_only_what_is_in_view(show):
    tab = show(BOXER + TEN_MINUTES, "scripts/long.yml")
    tab.evaluate("""() => {
        const pen = CanvasRenderingContext2D.prototype, fillRect = pen.fillRect;
        pen.fillRect = function (...box) { window.painted++; fillRect.apply(this, box); };
    }""")

    def painted(key):
        tab.evaluate("window.painted = 0")
        tab.keyboard.press(key)
        tab.evaluate(DRAWN)
        return tab.evaluate("window.painted")

    assert 0 < painted("End") < 2000
    expect_tick(tab, 12_000)
    assert 0 < painted("0") < 12_000
    assert 0 < painted("ArrowLeft") < 50


@pytest.mark.parametrize("example", ["duel", "katana", "locomotion", "professions", "starter", "three-souls"])
def test_every_script_of_an_example_opens(show, example):
    tab = show("", EXAMPLES / example)
    for number, script in enumerate(sorted((EXAMPLES / example / "scripts").iterdir())):
        tab.locator("#script").select_option(index=number)
        tab.evaluate(DRAWN)
        assert tab.title().endswith(f"{script.name} · Chronos timeline")
        expect(tab.locator("#outcome")).to_have_text("ok")
