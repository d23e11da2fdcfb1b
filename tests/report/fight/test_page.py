"""The fight report of small weapons, as a file and in a browser."""

import re

import pytest
from playwright.sync_api import expect

from chronos_cli.base.message import msg
from chronos_cli.base.span import Span
from chronos_cli.report.fight.public import public
from support.balance import pack_with, weapon
from support.cli import chronos

NAME = "<i>刀&amp;</script>"
# Four ticks after the first blow, so that immunity swallows it.
SECOND_BLOW = 'again: {at: 300, expression: "for (e in self.getLivingEntitiesInBox(1, 3, 4)) { self.attack(e) }"}'
SWORD = weapon("sword", more=SECOND_BLOW).replace("  cut:", f'  "{NAME}":')
PIKE = weapon("pike", duration=1000, at=400, reach=5)


def report(folder, *options):
    file = folder.parent / "fight.html"
    result = chronos("balance", folder, "--seconds", 2, "--damage", 5, "--jobs", 1, "--html", file, *options)
    assert result.code == 0, result.err
    return file


def test_a_copy_elsewhere_gives_the_same_bytes_and_names_no_folder(tmp_path):
    pages = []
    for home in (tmp_path / "alice", tmp_path / "bob" / "server"):
        skills = "--- ../MythicMobs/Skills/wave.yml\nWave:\n  Skills:\n  - projectile{onHit=Wave} @self\n"
        caster = weapon("wand", more="""wave: {at: 200, expression: "self.castMythicMobSkill('Wave', 1)"}""")
        pack = pack_with(home / "pack", caster, skills, config=f"mythic = '{(home / 'MythicMobs').as_posix()}'")
        pages.append(report(pack).read_text(encoding="utf-8"))
    assert pages[0] == pages[1]
    assert re.search(r'id="doubts".*<li>[^<]*projectile', pages[0], re.DOTALL)
    assert re.search(r'#run=\d+">3.0</a><a class="mark"', pages[0])


@pytest.mark.parametrize(
    ("file", "shown"),
    [
        ("controllers/a.yml", "controllers/a.yml"),
        ("../../home/alice/Skills/a.yml", "a.yml"),
        ("/home/alice/a.yml", "a.yml"),
        ("D:\\alice\\a.yml", "a.yml"),
    ],
)
def test_a_place_outside_the_pack_loses_its_folders(file, shown):
    inner = msg("{place}: no", place=Span.of_file(file))
    assert public({"notes": (msg("why: {why}", why=inner),)}) == {"notes": [f"why: {shown}:1:1: no"]}


def test_a_report_replaces_an_earlier_one_but_no_file_of_the_pack(tmp_path):
    pack = pack_with(tmp_path, PIKE)
    options = ("balance", pack, "--seconds", 1, "--html")
    assert [chronos(*options, pack / "fight.html", "--lang", tag).code for tag in ("zh-CN", "en")] == [0, 0]
    assert "<h1>Fight report</h1>" in (pack / "fight.html").read_text(encoding="utf-8")
    assert chronos(*options, pack / "controllers" / "pike.yml").code == 2


def test_a_weapon_that_does_nothing_still_has_a_report_in_chinese(tmp_path):
    idle = "\n--- controllers/idle.yml\nsetting: {client_controller_id: hero}\n"
    page = report(pack_with(tmp_path / "pack", idle), "--lang", "zh-CN").read_text(encoding="utf-8")
    assert '<html lang="zh-CN">' in page
    assert "没有找到能对假人造成伤害的方法。" in page


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    pack = pack_with(tmp_path_factory.mktemp("fight") / "pack", SWORD, PIKE)
    return report(pack, "--duels", 2, "--sweep", "pike.attack_damage=4,6")


@pytest.fixture
def tab(new_tab, page):
    """The test fails on a script error, a breach of the page's policy, or a request."""
    tab, trouble = new_tab(), []
    tab.emulate_media(reduced_motion="reduce")
    tab.on("pageerror", lambda error: trouble.append(error.stack))
    tab.on("console", lambda line: line.type == "error" and trouble.append(line.text))
    tab.on("request", lambda request: request.url.startswith(page.as_uri()) or trouble.append(request.url))
    tab.goto(page.as_uri())
    yield tab
    tab.close()
    assert trouble == []


def watch_to_the_end(tab, figure):
    figure.click()
    expect(tab.get_by_role("dialog")).to_be_visible()
    tab.get_by_role("slider").press("End")


def test_a_figure_opens_the_run_that_ends_at_it(tab):
    # The sword hits on ticks 2, 15 and 28, and each second blow is swallowed.
    chart = tab.locator("#damage figure", has_text="sword")
    expect(chart.locator("dd")).to_have_text(["15", re.compile(r"\d"), re.compile(r"^[1-9]")])
    watch_to_the_end(tab, chart.locator("dd .run").first)
    expect(tab.locator(".who span").last).to_have_text("damage taken 15")
    expect(tab.locator("#blows button").nth(1)).to_have_text("0.30sword → dummy: 0 (immunity)")
    expect(tab.locator(".lane span").first).to_have_text(NAME)
    tab.reload()
    expect(tab.locator("#run-title")).to_have_text("sword: best rotation")
    tab.keyboard.press("Escape")

    watch_to_the_end(tab, tab.locator("#matchups .run", has_text=re.compile(r"\d wins?")).first)
    loser = tab.locator("#run-title").inner_text().split()[-1]
    expect(tab.locator(".who", has_text=loser)).to_contain_text("health 0")


def test_a_move_sheet_has_the_name_as_text_the_input_and_the_bar(tab):
    pike, sword = (sheet.locator("tbody tr").first for sheet in tab.locator(".sheet").all())
    expect(sword.locator("th")).to_have_text(f"{NAME}left click")
    expect(pike.locator(".number")).to_have_text(["400", "600", "1000", "–", "5.0", "0.0"])
    expect(sword.locator(".hit")).to_have_count(2)
    expect(pike.locator(".hit")).to_have_attribute("x1", "40.0%")
    expect(tab.locator("#sweep figure", has_text="pike: DPS").locator(".value")).to_have_text(["4", "6"])


def test_it_follows_dark_colours_and_prints_in_light_ones(tab):
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("html")).to_have_attribute("data-theme", "dark")
    tab.evaluate("addEventListener('beforeprint', () => (window.printed = document.documentElement.dataset.theme))")
    tab.pdf()
    assert tab.evaluate("printed") == "light"
    expect(tab.locator("html")).to_have_attribute("data-theme", "dark")
