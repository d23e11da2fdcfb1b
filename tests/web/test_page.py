"""The page in a real browser, with real keys and a real mouse."""

from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect

from chronos_cli.base.message import set_language
from support.browser import DRAWN, chromium
from support.packs import EXAMPLES
from support.playground import SWORD, match_in, serving, step

NO_LOCK = "delete Element.prototype.requestPointerLock"
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? real.call(this, kind) : null; }"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """The test fails on a script error, a breach of the page's policy, or any request but the page's own."""
    context, trouble = browser.new_context(viewport={"width": 1366, "height": 768}), []

    def open_tab(served, script=NO_WEBGL):
        tab = context.new_page()
        tab.on("pageerror", lambda error: trouble.append(error.stack))
        tab.on("console", lambda line: "Content Security" in line.text and trouble.append(line.text))
        tab.on("request", lambda request: request.url == served.address or trouble.append(request.url))
        tab.add_init_script(script)
        tab.goto(served.address)
        expect(tab.locator(".fighter")).to_have_count(2, timeout=30_000)
        return tab

    yield open_tab
    context.close()
    assert trouble == []


def click(tab):
    tab.mouse.down()
    tab.mouse.up()


def test_a_fight_without_webgl(served, visit):
    tab = visit(served)
    expect(tab.get_by_role("button", name="From behind")).to_be_disabled()
    tab.mouse.click(683, 100)
    click(tab)
    step(tab, served, 4)
    click(tab)
    step(tab, served)
    expect(tab.locator("#miss")).to_contain_text("40 ms too early")
    expect(tab.locator(".fighter").last).to_contain_text("99 / 100")
    expect(tab.locator("#next .ready")).to_have_text("left clicksecond")
    tab.evaluate(DRAWN)
    assert tab.evaluate("page.view.overhead.getContext('2d').getImageData(0, 0, 1366, 500).data.some(Boolean)")

    tab.keyboard.down("s")
    step(tab, served)
    assert served.match.round.session.player.presence.held == (-1, 0)
    expect(tab.locator("#legend .down")).to_have_text("S")
    expect(tab.locator("#legend [title]")).to_have_count(0)
    tab.evaluate("dispatchEvent(new Event('blur'))")
    expect(tab.get_by_text("Click to fight")).to_be_visible()
    tab.get_by_role("button", name="next tick").click()
    expect(tab.locator("#clock")).to_contain_text("tick 7")
    assert served.match.round.session.player.presence.held is None
    tab.keyboard.press(",")
    expect(tab.locator("#clock")).to_contain_text("tick 6")
    tab.get_by_role("button", name="Keep as a test").click()
    expect(tab.get_by_text("kept as scripts/play-1.yml")).to_be_visible(timeout=30_000)


def test_a_round_that_cannot_be_kept_offers_a_new_one(served, visit):
    tab, file = visit(served), Path("controllers/sword.yml")
    tab.mouse.click(683, 100)
    click(tab)
    step(tab, served, 14)
    file.write_text(file.read_text().replace("600", "700"))
    expect(tab.get_by_text("the pack is reloaded")).to_be_visible(timeout=30_000)
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Keep as a test").click()
    tab.locator("#notes").get_by_role("button", name="Restart").click()
    expect(tab.locator("#clock")).to_contain_text("tick 0")


def test_the_page_says_why_a_round_is_slow_to_start(served, visit, monkeypatch):
    tab, learnt, start = visit(served), Event(), served.match._start
    monkeypatch.setattr(served.match, "_start", lambda *lineup: learnt.wait(30) and start(*lineup))
    tab.locator("#opponent").select_option("sword")
    expect(tab.locator("#veil")).to_contain_text("learn their weapon")
    learnt.set()
    expect(tab.locator("#veil")).to_contain_text("Click to fight")


def test_a_narrow_window_keeps_the_start_of_its_label(served, visit):
    tab, file = visit(served), Path("controllers/sword.yml")
    file.write_text(file.read_text().replace("start: 240", "start: 360"))
    window = tab.get_by_title("360 – 400 ms")
    expect(window).to_be_visible(timeout=30_000)
    assert window.locator("span").bounding_box()["x"] >= window.bounding_box()["x"]


def test_dragging_and_saving(served, visit):
    tab, file = visit(served), Path("controllers/sword.yml")
    track = tab.locator(".track").first.bounding_box()
    knob = tab.get_by_role("slider", name="derive").first
    knob.hover()
    tab.mouse.down()
    tab.mouse.move(track["x"] + 0.15 * track["width"], knob.bounding_box()["y"])
    tab.mouse.up()
    tab.get_by_role("button", name="Save (1)…").click()
    expect(tab.locator("#diff .added")).to_contain_text("derive: {start: 150, end: 400}")
    assert "start: 240" in file.read_text()
    tab.get_by_role("button", name="Save", exact=True).click()
    expect(tab.get_by_text("saved controllers/sword.yml")).to_be_visible(timeout=30_000)
    assert "start: 150" in file.read_text()

    file.write_text("state: [")
    expect(tab.get_by_role("alert")).to_contain_text("controllers/sword.yml:1", timeout=30_000)


def test_names_stay_text_and_the_page_says_where_the_server_went(pack_folder, visit):
    name = "<img src=x onerror=a()>"
    with serving(match_in(pack_folder(SWORD.replace("first", name).replace("dodge", name)))) as served:
        first = visit(served)
        expect(first.locator("#legend")).to_contain_text(name)
        expect(first.locator("#next")).to_contain_text(name)
        expect(first.locator("img")).to_have_count(0)
        second = visit(served)
        expect(first.get_by_text("The fight has moved to another tab")).to_be_visible()
    expect(second.get_by_text("The server is gone")).to_be_visible()


def test_the_duel_in_chinese_in_webgl_without_pointer_lock(visit):
    set_language("zh-CN")
    with serving(match_in(EXAMPLES / "duel")) as served:
        tab = visit(served, NO_LOCK)
        expect(tab.get_by_text("点击开始战斗")).to_be_visible()
        assert tab.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1366, 768]
        assert tab.locator("header").bounding_box()["height"] < 60
        tab.mouse.click(600, 300)
        tab.mouse.move(700, 300)
        expect(tab.locator("#veil")).to_be_hidden()
        tab.evaluate("new Promise((done) => setTimeout(done, 50))")
        tab.keyboard.press("q")
        step(tab, served)
        assert (served.match.round.frame.state, served.match.round.frame.arena.body.yaw) == ("dodge", 22)
        tab.evaluate(DRAWN)
        assert tab.evaluate("page.view.canvas.toDataURL().length") > 30_000
