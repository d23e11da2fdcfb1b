"""The figures and the view from above, in a real browser."""

import struct
import zlib
from base64 import b64encode
from copy import deepcopy

import numpy as np
import pytest
from playwright.sync_api import expect

from support.browser import evaluate_with, expect_tick, picture
from support.timeline_page import BOXER, MODEL, boxer_with

RED, GREEN, BLUE, CLEAR = b"\xff\0\0\xff", b"\0\xff\0\xff", b"\0\0\xff\xff", b"\xff\xff\xff\0"
FIGHT = """
--- client/bare.yml
main: {initial_state: idle, states: {idle: {animation: stand}, sweep: {animation: punch}}}
--- controllers/sweeper.yml
setting: {client_controller_id: bare}
state:
  sweep:
    controller: main
    state_name: sweep
    duration: 500
    execute:
      cut: {at: 100, expression: "for (it in self.getLivingEntitiesInBox(2, 4, 2)) { self.attack(it) }"}
combo:
  sweep: {input: {type: MOUSE_CLICK, value: LEFT}}
--- scripts/fight.yml
controller: sweeper
arena: {knockback: 0}
until: 1s
targets:
  - {name: rival, distance: 3, controller: boxer}
  - {name: post, distance: 3, angle: 90}
timeline:
  - {at: 0, click: LEFT}
  - {at: 0, by: rival, click: LEFT}
"""


def texture(*rows, pixels=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]) // 4, len(rows), 8, 6, 0, 0, 0))
    body = chunk(b"IDAT", pixels or zlib.compress(b"".join(b"\0" + row for row in rows)))
    png = b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b"")
    return {"name": "skin", "source": f"data:image/png;base64,{b64encode(png).decode()}"}


def go(tab, tick):
    tab.evaluate("(tick) => page.goTo(tick)", tick)
    expect_tick(tab, tick)


def test_the_character_moves_with_the_pose_and_can_be_turned(show):
    tab = show(BOXER, "scripts/early.yml")
    tab.locator("#pose summary").click()
    at_rest = picture(tab)
    go(tab, 10)
    expect(tab.locator("#pose tr").last.locator("td")).to_have_text(["arm", "-90, 0, 0", "0, 0, 0", "1, 1, 1"])
    # The arm's own up now points back, so it reaches ahead from the shoulder.
    arm = tab.evaluate("[...page.character.takes[0].matricesAt(10)].slice(12, 24)")
    assert arm == [1, 0, 0, 0, 0, 1, 0, -1, 0, 5 / 16, 1.5, 0]
    punching = picture(tab)
    tab.get_by_role("img").press("ArrowLeft")
    assert len({each.tobytes() for each in (at_rest, punching, picture(tab))}) == 3
    expect_tick(tab, 10)


def test_a_texture_is_sharp_the_right_way_round_and_has_holes(show):
    faces = {side: {"texture": None} for side in ("east", "south", "west", "up", "down")}
    sign = {"uuid": "trunk", "from": [-8, 0, 0], "to": [8, 16, 0], "faces": faces | {"north": {"uv": [0, 0, 16, 16]}}}
    tab = show(boxer_with(elements=[sign], textures=[texture(RED + GREEN, BLUE + CLEAR)]), "scripts/early.yml")
    tab.evaluate("page.character.orbit.move(-30, -16)")
    pixels = picture(tab)
    row, column = np.array(pixels.shape[:2]) // 2
    for far in (3, 50):
        quarters = [pixels[row + down, column + right] for down in (-far, far) for right in (-far, far)]
        assert [(each > 128).tolist() for each in quarters] == [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [0, 0, 0, 0]]
        assert [np.count_nonzero(each[:3]) for each in quarters[:3]] == [1, 1, 1]


def test_a_texture_that_the_browser_cannot_read_is_said(show):
    tab = show(boxer_with(textures=[texture(RED, pixels=b"damaged")]), "scripts/early.yml")
    expect(tab.get_by_role("status")).to_contain_text("A texture of the model is damaged")


@pytest.mark.parametrize(
    ("bone", "channel", "rod_at"),
    [("arm", "position", 4), ("arm", "scale", 4), ("body", "position", 4), ("arm", "rotation", 4000)],
    ids=["a bone flies off", "a bone swells", "the body flies off", "a cube is parked far away"],
)
def test_the_camera_keeps_the_body(show, bone, channel, rod_at):
    model = deepcopy(MODEL)
    model["elements"][1] |= {"from": [rod_at, 12, -1], "to": [rod_at + 2, 24, 1]}
    far = {"channel": channel, "time": 0, "data_points": [{"x": 1, "y": 900, "z": 1}]}
    model["animations"][1]["animators"] = {bone: {"name": bone, "type": "bone", "keyframes": [far]}}
    tab = show(boxer_with(**model), "scripts/early.yml")
    go(tab, 4)
    # The trunk is 24 high and at least 4 wide, so it covers about a tenth of the picture.
    assert 0.08 < (picture(tab)[..., 3] == 255).mean() < 0.5


def test_between_ticks_a_bone_turns_and_keeps_its_length(show):
    quarter_turn = "[2, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], [0, 2, 0, -1, 0, 0, 0, 0, 1, 6, 0, 0]"
    between = f"[all.matricesBetween({quarter_turn}, 1 / 3), all.yawBetween(170, -160, 0.5)]"
    matrix, yaw = evaluate_with(show(BOXER, "scripts/early.yml"), "shared/motion.js", between)
    assert matrix == pytest.approx([3**0.5, 1, 0, -0.5, 3**0.5 / 2, 0, 0, 0, 1, 2, 0, 0])
    assert yaw == 185


def test_each_fighter_has_lanes_and_a_figure(show):
    tab = show(BOXER + FIGHT, "scripts/fight.yml")
    go(tab, 2)
    expect(tab.locator("#lanes h2.part")).to_have_text(["rival", "post"])
    expect(tab.get_by_title("derive", exact=True)).to_have_count(1)
    expect(tab.locator("#panel .note.execute")).to_have_text(["execute cut", "rivalexecute strike"])
    expect(tab.locator("#names span")).to_have_text(["player", "rival", "post"])
    figures = tab.evaluate("page.character.figuresAt(2, 0).map((it) => [it.position, it.yaw, it.take?.data.model])")
    assert figures == [[[0, 0, 0], 0, None], [[0, 0, 3], 180, "models/boxer.bbmodel"], [[-3, 0, 0], -90, None]]


def test_a_target_s_name_stays_text(show):
    name = "<img src=x onerror=window.broken=1>"
    tab = show(BOXER + FIGHT.replace("rival", f'"{name}"').replace("post", "__proto__"), "scripts/fight.yml")
    expect(tab.locator("#names span")).to_have_text(["player", name, "__proto__"])
    expect(tab.locator("#lanes h2.part")).to_have_text([name, "__proto__"])
    assert tab.evaluate("[window.broken, document.images.length]") == [None, 0]


def test_without_webgl_the_page_says_so_and_shows_a_selector_from_above(show):
    show.tab.add_init_script("""
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "2d" ? getContext.call(this, kind) : null;
        };""")
    tab = show(BOXER + FIGHT, "scripts/fight.yml")
    expect(tab.get_by_role("status")).to_contain_text("This browser has no WebGL")
    expect(tab.locator("#figure")).to_be_hidden()
    places = "(points) => points.map(page.character.arena.drawFromAbove(page.character.overhead, 2, 0))"
    inside, outside, rival, post = np.int_(tab.evaluate(places, [[0.5, 0, 1.5], [1.5, 0, 1.5], [0, 0, 3], [-3, 0, 0]]))
    assert (rival[1] < post[1], rival[0] < post[0]) == (True, True)

    def seen(tick):
        go(tab, tick)
        pixels = picture(tab, "#overhead")
        rings = [
            (pixels[y - 25 : y + 25, x - 25 : x + 25] == (194, 24, 60, 255)).all(-1).any() for x, y in (rival, post)
        ]
        return [bool(pixels[y, x, 3]) for x, y in (inside, outside)], rings

    assert seen(1) == seen(15) == ([False, False], [False, False])
    assert seen(2) == ([True, False], [True, False])


def test_a_viewer_s_figure_is_late_and_the_rig_s_targets_are_marked(show):
    rig = "  rig: [{type: look_at, bone: body, target: [0, 0, -0.3]}]\n--- controllers/boxer.yml"
    pack = BOXER.replace("--- controllers/boxer.yml", rig).replace("models = ", 'dialect = "extended"\nmodels = ')
    tab = show(pack.replace("until: 2s", "until: 2s\nviewers: [{name: far, latency: 400}]"), "scripts/early.yml")
    go(tab, 6)
    expect(tab.locator("#names span")).to_have_text(["player", "far"])
    expect(tab.locator("#lanes h2.part")).to_have_text(["viewer far"])
    assert tab.evaluate("page.character.figuresAt(6, 0).map(({take}) => take.posesAt(6)[1].rotation[0])") == [-54, 0]
    [aim] = tab.evaluate("page.character.takes[0].aimsAt(6)")
    assert aim == {"bone": 0, "kind": "target", "point": pytest.approx([0, 0, -0.3], abs=0.001)}

    def reds():
        pixels = picture(tab)
        return np.count_nonzero((pixels[..., 0] > 150) & (pixels[..., 1] < 90))

    assert reds() > 10
    tab.get_by_label("rig targets").uncheck()
    assert reds() == 0
    tab.locator("#viewer").select_option(label="no viewer")
    expect(tab.locator("#names span")).to_have_count(0)


def test_a_step_is_drawn_under_its_foot(show):
    level = picture(show(BOXER, "scripts/early.yml"))
    tab = show(BOXER.replace("until: 2s", "until: 2s\nground: {heights: {arm: 0.25}}"), "scripts/early.yml")
    areas = "all.stepAreas(page.character.figuresAt(0, 0)[0], page.character.run.steps, [0, 0])"
    [step] = evaluate_with(tab, "timeline/pictures/staging.js", areas)
    assert step["origin"] == pytest.approx([-5 / 16, 0.25, 0])
    assert (picture(tab) != level).any()


def test_a_plain_figure_swings_its_limbs_only_while_it_moves(show):
    tab = show(BOXER + FIGHT + "  - {at: 8t, move: forward}\n", "scripts/fight.yml")
    legs = """(tick) => {
        const [{model, matrices}] = page.character.figuresAt(tick, 0);
        return ["right_leg", "left_leg"].map((leg) => matrices[12 * model.bones.indexOf(leg) + 5]);
    }"""
    assert tab.evaluate(legs, 3) == [0, 0]
    right, left = tab.evaluate(legs, 18)
    assert right == -left != 0
