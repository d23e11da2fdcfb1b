"""The page as a new user meets it: several scripts, a mouse in one hand, a form's fight, and Chinese."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import DRAWN, colour_at, evaluate_with, expect_tick, point
from support.packs import EXAMPLES
from support.timeline_page import BOXER, TEN_MINUTES

SOULS = EXAMPLES / "three-souls"
RED = "rgb(194, 24, 60)"
WRITTEN = """() => {
    const pen = CanvasRenderingContext2D.prototype, fillText = pen.fillText, texts = [];
    pen.fillText = function (text, ...place) { texts.push([this.canvas, text]); fillText.call(this, text, ...place); };
    page.timeline.visible = new Set(page.timeline.lanes.values());
    page.invalidate();
    page.timeline.draw();
    pen.fillText = fillText;
    return [...page.timeline.lanes.values()].map(({ name, canvas, marks = [] }) => ({
        name,
        labels: marks.filter(({ label, tick }) => label && tick <= page.view.shown[1]).map(({ label }) => label),
        written: texts.filter(([on]) => on === canvas).map(([, text]) => text),
    }));
}"""


def test_the_top_gives_the_total_and_lists_what_was_not_played(show):
    tab = show(BOXER + "--- scripts/wrong.yml\ncontroller: boxr\ntimeline: []\n", ".")
    expect(tab.locator("#total")).to_have_text("1 of 2 scripts passed")
    expect(tab.locator("#total")).to_have_css("background-color", RED)
    expect(tab.locator("#unplayed summary")).to_contain_text("scripts/wrong.yml not played")
    tab.locator("#unplayed summary").click()
    expect(tab.locator("#unplayed pre")).to_be_visible()
    expect(tab.locator("#unplayed pre")).to_contain_text("controller: boxr")


def test_the_total_stays_red_beside_a_script_that_passed(show):
    tab = show(BOXER, ".")
    tab.locator("#script").select_option(index=0)
    expect(tab.locator("#outcome")).to_have_text("ok")
    expect(tab.locator("#total")).to_have_css("background-color", RED)


def test_too_little_coverage_is_not_green(show):
    tab = show(BOXER, "scripts/early.yml", "--coverage", "--fail-under", "100")
    expect(tab.locator("#total.failed")).to_contain_text("coverage is below 100%")


def test_a_green_page_does_not_outlive_its_pack(show):
    expect(show(BOXER, "scripts/early.yml").locator("#total.passed")).to_be_visible()
    tab = show("--- controllers/boxer.yml\nstate: [\n", "scripts/early.yml")
    expect(tab.locator("#total.failed")).to_have_text("0 of 1 script passed")
    expect(tab.locator("#unplayed pre")).to_contain_text("controllers/boxer.yml")


def test_a_reload_finds_the_script_by_name_even_after_it_was_broken(show):
    tab = show(BOXER + "--- scripts/连 招&#.yml\ncontroller: boxer\nuntil: 1s\ntimeline: []\n", ".")
    tab.locator("#script").select_option(index=2)
    show("--- scripts/added.yml\ncontroller: boxer\nuntil: 1s\ntimeline: []\n", ".")
    assert tab.title().startswith("scripts/连 招&#.yml")
    show("--- scripts/连 招&#.yml\n[\n", ".")
    assert tab.title().startswith("scripts/wrong.yml")
    show("--- scripts/连 招&#.yml\ncontroller: boxer\nuntil: 1s\ntimeline: []\n", ".")
    assert tab.title().startswith("scripts/连 招&#.yml")


def test_keys_work_after_any_control_was_used(show):
    tab = show(BOXER, ".")
    for control in ("#script", "#speed", "#by-clip", "#figure canvas", "#pose summary", "#zoom-in"):
        for key, outcome in (("End", "page.view.tick === 40"), ("ArrowLeft", "page.view.tick === 4"), ("Space", "")):
            tab.evaluate("page.goTo(5)")
            if control in ("#script", "#speed"):
                # An open list is the system's own window, which a test cannot click in.
                tab.locator(control).dispatch_event("pointerdown")
                tab.locator(control).focus()
            else:
                tab.locator(control).click()
            tab.keyboard.press(key)
            assert tab.evaluate(outcome or "page.clock !== null || page.view.tick === 40"), (control, key)
    assert tab.title().startswith("scripts/wrong.yml")


def test_space_still_ticks_a_checkbox_that_was_reached_with_tab(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.locator("#figure canvas").press("Tab")
    tab.keyboard.press("Space")
    expect(tab.locator("#by-clip")).not_to_be_checked()


@pytest.mark.parametrize(
    ("script", "button", "kind"), [("wrong", "failure", "failed"), ("early", "refusal", "refused")]
)
def test_a_jump_brings_the_reason_into_view(show, script, button, kind):
    tab = show(BOXER, f"scripts/{script}.yml")
    tab.locator("#pose summary").click()
    # With one refusal, the second jump stays on its tick.
    for _ in range(2):
        assert tab.locator("#details").evaluate("(panel) => { panel.scrollTop = 9999; return panel.scrollTop; }") > 40
        tab.locator(f"#next-{button}").click()
        expect(tab.locator(f"#panel .note.{kind}")).to_be_in_viewport(ratio=0.99)


def test_a_resource_is_scaled_to_its_maximum(show):
    tab = show("", SOULS / "scripts/death-skills.yml")
    # It is at 55 of 100, and never gets much higher in this run.
    assert [colour_at(tab, "SpiritPower", 0.5, y)[3] > 0 for y in (10, 20)] == [False, True]
    expect(tab.locator(".name", has_text="SpiritPower").locator("b")).to_have_text("55 / 100")


def test_an_effect_on_an_enemy_is_a_bar_with_its_stacks(show):
    tab = show("", SOULS / "scripts/death-attacks.yml")
    [marks] = [each for each in tab.evaluate(WRITTEN) if each["name"] == "mark on victim"]
    assert marks["written"][:2] == ["×1", "×2"]
    tab.mouse.move(*point(tab, "mark on victim", 5))
    expect(tab.get_by_role("tooltip")).to_have_text("mark on victim ×1for 400 ms from 150 ms")


def test_the_legend_has_every_mark(show):
    tab = show(BOXER, "scripts/early.yml")
    meanings = evaluate_with(
        tab, "timeline/lanes/mark_painter.js", "Object.values(all.SYMBOLS).map((each) => each.meaning)"
    )
    expect(tab.locator("#legend span")).to_have_text([*meanings, "time checked", "maximum", "suppressed"])
    pictures = tab.locator("#legend canvas").evaluate_all("(all) => all.map((canvas) => canvas.toDataURL())")
    assert len(set(pictures)) == len(meanings) + 3


def test_labels_are_whole_and_chinese(show):
    tab = show("", SOULS, "--lang", "zh-CN")
    for number in range(tab.locator("#script option").count()):
        tab.locator("#script").select_option(index=number)
        tab.evaluate(DRAWN)
        lanes = [each for each in tab.evaluate(WRITTEN) if each["labels"]]
        for each in lanes:
            assert set(each["written"]) <= set(each["labels"])
            # A flurry of hits on several targets needs more rows than a lane has.
            assert len(each["written"]) >= len(each["labels"]) * (0.5 if each["name"] == "命中" else 1)
        said = " ".join(tab.evaluate("page.run.marks.flatMap((mark) => [mark.label, mark.text])"))
        assert not re.findall("not_allowed|reload|knockback|moved|cooldown|parry", said)
        cut = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
        assert tab.locator(".name > *").evaluate_all(cut) == []


def test_the_strip_has_a_playhead_and_its_marks_can_be_clicked(show):
    tab = show(BOXER, "scripts/wrong.yml")
    strip = tab.locator("#overview canvas").bounding_box()
    tick_width = strip["width"] / 41
    for x, tick in [(30 * tick_width - 4, 30), (20.5 * tick_width, 20)]:
        tab.mouse.click(strip["x"] + x, strip["y"] + 8)
        expect_tick(tab, tick)
        playhead = tab.locator("#overview-playhead").bounding_box()
        assert playhead["x"] == pytest.approx(strip["x"] + tick * tick_width, abs=1)


def test_a_click_on_a_label_picks_its_mark_although_the_hand_shakes(show):
    tab = show(BOXER + TEN_MINUTES.replace("600s", "8s"), "scripts/long.yml")
    x, y = point(tab, "executes", 2)
    tab.mouse.move(x + 30, y)
    tab.mouse.down()
    tab.mouse.move(x + 32, y)
    tab.mouse.up()
    expect_tick(tab, 2)
    tab.get_by_text("executes", exact=True).click()
    tab.evaluate(DRAWN)
    expect_tick(tab, 2)


def test_the_pointer_on_a_refusal_gives_the_reason(show):
    tab = show(BOXER, "scripts/early.yml")
    strip = tab.locator("#overview canvas").bounding_box()
    for place in (point(tab, "inputs", 4), (strip["x"] + strip["width"] * 4 / 41, strip["y"] + 6)):
        tab.mouse.move(*place)
        expect(tab.get_by_role("tooltip")).to_contain_text(re.compile("window_closed.*100 ms.*boxer.yml:11"))
        tab.mouse.move(5, 5)
        expect(tab.get_by_role("tooltip")).to_be_hidden()
