"""Keys in, frames out, and what the player is told."""

import json
import shutil

import pytest

from chronos_cli.base.message import set_language
from chronos_cli.bots import bot
from chronos_cli.play import round as rounds
from chronos_cli.play.keys import cap_of, code_of
from chronos_cli.play.lineup import DUMMY, Choice
from chronos_cli.play.match import Match
from chronos_cli.play.workbench import Workbench
from support.packs import EXAMPLES
from support.playground import SWORD, match_in, stage_of, tap, ticks


def move(frame):
    return frame["move"] and frame["move"]["name"]


def headlines(frame):
    return [note["headline"] for note in frame["notes"] if note["kind"] == "miss"]


def bare_handed(frame):
    return [note["text"].split('"')[1] for note in frame["notes"] if "bare hand" in note["text"]]


@pytest.mark.parametrize(
    ("item", "named"), [("", ["sword"]), ("attack_speed = 2", ["sword"]), ("attack_damage = 1", [])]
)
def test_a_weapon_with_no_damage_of_its_own_is_named_once(pack_folder, item, named):
    match = match_in(pack_folder(f"{SWORD}--- chronos.toml\n{item and '[balance.controllers.sword]'}\n{item}\n"))
    assert bare_handed(ticks(match)) == named
    match.restart()
    assert bare_handed(ticks(match)) == []


def test_a_controller_that_never_attacks_needs_no_damage(pack_folder):
    match = match_in(pack_folder(SWORD.replace("self.attack(enemy)", "enemy.getHealth()")))
    assert bare_handed(ticks(match)) == []


def test_a_rival_with_no_damage_of_its_own_is_named_when_the_player_is_there_to_read_it(pack_folder):
    axe = SWORD[SWORD.index("--- controllers") :].replace("sword", "axe")
    folder = pack_folder(f"{SWORD}{axe}--- chronos.toml\n[balance.controllers.sword]\nattack_damage = 4\n")
    match = Match(Workbench(folder), Choice("controller", "sword"))
    assert bare_handed(ticks(match, 0)) == []
    match.set_away(False)
    assert bare_handed(ticks(match)) == ["axe"]


def test_an_input_shows_in_the_next_frame(match):
    tap(match, "LEFT")
    assert ticks(match)["move"] == {"name": "first", "time": 0, "duration": 600}
    frame = ticks(match, 2)
    assert frame["hits"] == [{"on": 1, "damage": 1, "outcome": "full"}]
    assert (frame["bodies"][1]["health"], frame["areas"][0]["found"]) == (99, True)


@pytest.mark.parametrize(("wait", "said"), [(4, ["40 ms too early"]), (5, []), (9, ["50 ms too late"])])
def test_a_miss_says_by_how_much(match, wait, said):
    tap(match, "LEFT")
    ticks(match, wait)
    tap(match, "LEFT")
    frame = ticks(match)
    assert (headlines(frame), move(frame)) == (said, "first" if said else "second")


def test_what_can_follow_lights_up_with_its_window(match):
    tap(match, "LEFT")
    ready = [{each["state"]: each["ready"] for each in ticks(match)["next"]} for _ in range(10)]
    assert [each["second"] for each in ready] == [False] * 4 + [True] * 4 + [False] * 2
    assert ready[0] == {"second": False, "heavy": False, "roll": False}


def test_a_cooldown_is_shown_and_explained(match):
    tap(match, "KeyQ")
    ticks(match, 10)
    tap(match, "KeyQ")
    frame = ticks(match)
    assert (headlines(frame), frame["meters"]) == (["ready in 0.5 s"], [("legs", "0.5 s")])
    assert (frame["next"][2]["keys"], frame["next"][2]["cooling"]) == ("Q", 0.45)


def test_a_held_button_becomes_a_hold(match):
    match.key("RIGHT", True)
    assert [move(ticks(match)) for _ in range(4)] == [None, None, None, "heavy"]


def test_a_chord_is_listed_with_its_keys_and_played(pack_folder):
    chord = "{mode: AND, inputs: [{type: ACTION, value: SNEAK}, {type: MOUSE_CLICK, value: RIGHT}]}"
    match = match_in(pack_folder(SWORD.replace("{type: MOUSE_HOLD, value: RIGHT}", chord)))
    match.key("ShiftLeft", True)
    assert ticks(match)["next"][1]["keys"] == "Left Shift + right click"
    tap(match, "RIGHT")
    assert move(ticks(match)) == "heavy"


def test_walking_sprinting_sneaking_jumping_and_turning(match):
    match.turn(90)
    tap(match, "KeyW")
    match.key("KeyW", True)
    match.key("Space", True)
    frame = ticks(match, 3)
    (x, y, z), facts = frame["bodies"][0]["position"], match.round.frame.facts
    assert (x < -0.5, y > 0.5, z, facts.sprinting, headlines(frame)) == (True, True, 0, True, [])
    match.key("ShiftLeft", True)
    ticks(match)
    assert (match.round.frame.facts.sneaking, match.round.frame.facts.sprinting) == (True, False)


def test_a_held_space_jumps_again_on_landing(match):
    match.key("Space", True)
    heights = [ticks(match)["bodies"][0]["position"][1] for _ in range(30)]
    assert [tick for tick, height in enumerate(heights) if height == 0.42] == [0, 12, 24]


def test_a_bot_is_made_once(match, monkeypatch):
    made, real = [], bot.bots_of
    monkeypatch.setattr(bot, "bots_of", lambda *given: made.append(given) or real(*given))
    match.choose(match.stage.number, 0, 1, "mash", 0)
    match.restart()
    assert len(made) == 1


@pytest.mark.parametrize(
    ("file", "old", "new", "restarts"),
    [
        ("chronos.toml", "attack_damage = 3", "attack_damage = 4", True),
        ("chronos.toml", "[balance]", "[server]\nradius = 30\n[balance]", True),
        ("mythic/Mobs/ogre.yml", "Health: ", "Health: 1", True),
        ("chronos.toml", "# On a server", "\n# On a server", False),
    ],
)
def test_what_a_reload_cannot_change_starts_a_new_round(tmp_path, file, old, new, restarts):
    folder = shutil.copytree(EXAMPLES / "duel", tmp_path / "duel")
    match = Match(Workbench(folder))
    match.choose(match.stage.number, 1, match.stage.opponents.index(Choice("mob", "Ogre")), "mash", 0)
    ticks(match, 2)
    (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), "utf-8")
    match.reread()
    frame = ticks(match, 0)
    assert (frame["tick"] == 0, any("starts again" in note["text"] for note in frame["notes"])) == (restarts, restarts)


@pytest.mark.parametrize(("profession", "other"), [("rpg:ranger", "长弓"), ("rpg:priest", "权杖")])
def test_number_keys_change_the_item_of_a_routed_profession(profession, other):
    match = match_in(EXAMPLES / "professions", Choice("profession", profession))
    codes = {each.label: each.code for each in match.stage.bindings}
    for controller in (other, "短剑"):
        tap(match, codes[controller])
        assert ticks(match, 2)["bodies"][0]["name"] == controller


def test_a_form_shows_what_can_follow():
    match = match_in(EXAMPLES / "three-souls")
    idle = ticks(match)["next"]
    tap(match, "LEFT")
    busy = ticks(match)["next"]
    assert [(each[0]["state"], each[0]["ready"]) for each in (idle, busy)] == [("attack1", True), ("attack2", False)]
    assert [(each["keys"], each["ready"]) for each in busy[1:]] == [("Q", False), ("E", False), ("R", False)]


def test_locking_on_keeps_facing_the_opponent(match):
    match.lock_on(True)
    match.key("KeyD", True)
    ticks(match, 10)
    match.key("KeyD", False)
    assert ticks(match, 20)["bodies"][0]["yaw"] < -30
    assert match.round.frame.targets[0].angle == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("rewound", [False, True])
def test_no_key_stays_down(match, rewound):
    for code in ("KeyW", "RIGHT", "KeyQ", "ShiftLeft"):
        match.key(code, True)
    ticks(match, 2)
    match.set_away(True)
    if rewound:
        ticks(match, 5)
        match.seek(2)
    ticks(match)
    player = match.round.session.player
    assert (player.controls.buttons.down, player.presence.held, player.facts.sneaking) == ({}, None, False)


def test_ping_delays_an_input(match):
    match.choose(match.stage.number, 0, 0, "mash", 200)
    tap(match, "LEFT")
    assert [move(ticks(match)) for _ in range(3)] == [None, None, "first"]


def test_rewinding_goes_back_and_forth_until_a_new_tick_is_played(match):
    tap(match, "LEFT")
    ticks(match, 10)
    match.seek(1)
    assert (ticks(match, 0)["bodies"][1]["health"], match.is_running) == (100, False)
    match.seek(99)
    assert ticks(match, 0)["tick"] == 10
    match.seek(0)
    assert (ticks(match, 5)["span"], match.round.frame.targets[0].health, match.round.log) == ((0, 5), 100, [])


def test_a_long_round_keeps_only_its_last_ticks(match, monkeypatch):
    monkeypatch.setattr(rounds, "REWIND_TICKS", 10)
    monkeypatch.setattr(rounds, "_KEPT_MS", 1000)
    match.restart()
    for _ in range(30):
        tap(match, "LEFT")
        match.tick()
    match.seek(0)
    assert (match.round.frame.tick, match.round.log, match.round.session.script()["timeline"]) == (20, None, [])


def test_a_knock_out_ends_the_round_and_a_restart_begins_another(pack_folder):
    match = match_in(pack_folder(SWORD.replace("self.attack(enemy)", "enemy.setHealth(0)")))
    tap(match, "LEFT")
    assert (ticks(match, 3)["result"], match.is_running) == ("won", True)
    assert (ticks(match, 30)["over"], match.is_running) == (True, False)
    match.restart()
    assert (ticks(match, 0)["result"], match.is_running) == (None, True)


def test_the_duel_opens_on_a_posed_fight_against_a_bot():
    match = Match(Workbench(EXAMPLES / "duel"))
    assert match.lineup[:2] == (Choice("controller", "katana"), Choice("controller", "greatsword"))
    news = list(match.news())
    assert [each["type"] for each in news] == ["model", "model", "model", "stage", "frame"]
    assert all(body["matrices"] for body in news[-1]["bodies"])
    assert ticks(match, 200)["bodies"][0]["health"] < 20


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.iterdir() if (path / "client").is_dir()))
def test_every_fighter_of_every_example_can_be_played_and_kept(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES / name, tmp_path / name))
    match = match_in(tmp_path / name)
    for number in range(len(match.stage.players)):
        match.choose(match.stage.number, number, 0, "mash", 0)
        for code in sorted(match.stage.codes):
            tap(match, code)
            json.dumps([stage_of(match), ticks(match, 3)], allow_nan=False)
        match.keep()
    assert len(list(tmp_path.glob("*/scripts/play-*.yml"))) == len(match.stage.players) > 0


def test_an_aimed_skill_waits_for_its_key(pack_folder):
    match = match_in(
        pack_folder(
            SWORD
            + """
--- keybinding.yml
keys: {dodge: Q, slot: LEFT_ALT}
skill_slots: [slot]
--- professions/monk.yml
schema_version: 1
id: rpg:monk
controllers: {allowed: [sword], default: sword}
skills:
  allowed: ["rpg:leap"]
  loadout: {slot: {skill: "rpg:leap"}}
  definitions:
    "rpg:leap":
      routes: {sword: {chain: legacy, entry: heavy}}
      selector: {provider: "rpg:aim", type: RING, interaction: PRESS_CONFIRM}
"""
        )
    )
    assert (match.bench.errors, match.lineup[:2]) == ([], (Choice("profession", "rpg:monk"), DUMMY))
    tap(match, "AltLeft")
    frame = ticks(match)
    assert (move(frame), frame["next"][-1]["queued"]) == (None, True)
    tap(match, "AltLeft")
    assert move(ticks(match)) == "heavy"


def test_a_form_has_keys_of_its_own():
    match = match_in(EXAMPLES / "three-souls")
    tap(match, "LEFT")
    assert move(ticks(match)) in [bar["name"] for bar in stage_of(match)["bars"]]


@pytest.mark.parametrize(
    ("key", "code"),
    [
        *[("R", "KeyR"), ("4", "Digit4"), ("F5", "F5"), ("LEFT", "ArrowLeft"), ("LEFT_BRACKET", "BracketLeft")],
        *[("KP_1", "Numpad1"), ("KP_ADD", "NumpadAdd"), ("PAGE_UP", "PageUp"), ("GRAVE_ACCENT", "Backquote")],
    ],
)
def test_the_games_keys_have_the_browsers_names(key, code):
    assert code_of(key) == code


@pytest.mark.parametrize(
    ("key", "cap"),
    [
        *[("R", "R"), ("4", "4"), ("F5", "F5"), ("LEFT", "←"), ("LEFT_BRACKET", "["), ("GRAVE_ACCENT", "`")],
        *[("LEFT_ALT", "Left Alt"), ("RIGHT_CONTROL", "Right Ctrl"), ("LEFT_SUPER", "Left Win"), ("ESCAPE", "Esc")],
        *[("KP_1", "Numpad 1"), ("KP_ADD", "Numpad +"), ("KP_ENTER", "Numpad Enter"), ("PAGE_UP", "Page Up")],
    ],
)
def test_a_key_is_shown_as_it_is_printed(key, cap):
    assert cap_of(code_of(key)) == cap


def test_the_legend_and_the_next_moves_name_a_key_in_chinese(pack_folder):
    set_language("zh-CN")
    match = match_in(pack_folder(SWORD.replace("dodge: Q", "dodge: LEFT_ALT")))
    assert stage_of(match)["keys"][-1]["keys"] == [("AltLeft", "左 Alt")]
    assert ticks(match)["next"][-1]["keys"] == "左 Alt"


def test_our_dummy_is_named_in_chinese(pack_folder):
    set_language("zh-CN")
    match = match_in(pack_folder(SWORD.replace("self.attack(enemy)", "self.attack(enemy); self.attack(enemy)")))
    tap(match, "LEFT")
    frame = ticks(match, 4)
    assert [body["name"] for body in frame["bodies"]] == ["sword", "假人"]
    assert "假人" in frame["notes"][0]["text"]


@pytest.mark.parametrize("wait", [6, 8, 11])
def test_both_hits_of_the_starter_land_in_full_on_the_first_try(wait):
    match = Match(Workbench(EXAMPLES / "starter"))
    match.set_away(False)
    tap(match, "LEFT")
    for _ in range(wait):
        match.tick()
    tap(match, "LEFT")
    frame = ticks(match, 20)
    assert ([hit["damage"] for hit in frame["hits"]], frame["notes"]) == ([6, 6], [])
