"""Figures against those worked out on paper, and the scripts that show them."""

import pytest

from chronos_cli.analysis.balance.wilson import wilson_interval
from chronos_cli.bots.practice import DUMMY_HEALTH
from support.balance import figures, last_frame, pack_with, weapon
from support.cli import chronos
from support.packs import EXAMPLES


def damage_of(folder, script):
    return DUMMY_HEALTH - last_frame(folder, script).targets[0].health


def test_a_rotation_and_a_reach_replay_to_their_figures(tmp_path):
    sword = figures(pack_with(tmp_path, weapon("sword")), "--damage", 3)["controllers"]["sword"]
    rotation, cut = sword["rotation"], sword["moves"]["cut"]
    # Hits on ticks 2, 15, ... 197.
    assert (rotation["damage"], rotation["dps"], rotation["proved"]) == (48, 4.8, True)
    assert rotation["over_time"][:2] == [[2, 3], [15, 6]]
    assert damage_of(tmp_path, rotation["script"]) == 48
    assert (cut["reach"], cut["travel"], cut["shapes"][0]["length"]) == (3, 0, 3)
    assert damage_of(tmp_path, cut["script"]) == 3
    cut["script"]["targets"][0]["distance"] += 0.1
    assert damage_of(tmp_path, cut["script"]) == 0
    assert sword["moves"]["reel"]["reach"] is None


def test_the_config_gives_one_controller_its_own_item(tmp_path):
    pack_with(tmp_path, weapon("a"), weapon("b"), config="[balance.controllers.b]\nattack_damage = 5")
    found = figures(tmp_path, "--damage", 2, "--seconds", 1)["controllers"]
    assert [found[name]["rotation"]["damage"] for name in "ab"] == [4, 10]


def test_lost_damage_is_split_between_strength_and_immunity(tmp_path):
    again = 'again: {at: 100, expression: "for (e in self.getLivingEntitiesInRadius(3)) { self.attack(e) }"}'
    found = figures(pack_with(tmp_path, weapon("sword", more=again)), "--damage", 10, "--seconds", 0.5)
    lost = found["controllers"]["sword"]["lost"]
    # The second blow has a strength of 0.1, so 2.08 of its 10 are left to be swallowed.
    assert (lost["nominal"], lost["to_strength"], lost["to_immunity"], lost["share"]) == (20, 7.92, 2.08, 0.5)
    assert [(hit["tick"], hit["move"]) for hit in lost["hits"]] == [(2, "cut")]


@pytest.mark.parametrize(
    ("stagger", "startup", "ticks", "punished"),
    [(0, 100, -10, True), (300, 150, -4, True), (300, 200, -4, False), (500, 100, 0, False), (650, 100, 3, False)],
)
def test_advantage_is_the_stagger_less_the_recovery(tmp_path, stagger, startup, ticks, punished):
    pack_with(tmp_path, weapon("a"), weapon("b", at=startup, reach=9, stagger=stagger))
    _, on_b = figures(tmp_path, "--seconds", 0.1)["controllers"]["a"]["moves"]["cut"]["advantage"]
    assert (on_b["against"], on_b["ticks"]) == ("b", ticks)
    assert on_b["punish"] == ({"move": "cut", "ticks": startup // 50} if punished else None)
    assert (last_frame(tmp_path, on_b["script"]).health < 20) == punished


def test_what_is_not_simulated_marks_the_move_the_rotation_and_the_matchup(tmp_path):
    pack_with(tmp_path, weapon("a", more="burn: {at: 0, handler: 'other:burn'}"), weapon("b"))
    found = figures(tmp_path, "--seconds", 1, "--duels", 2, "--damage", 10)
    a, b = found["controllers"].values()
    for marked in (a["moves"]["cut"], a["rotation"], found["matchups"][0]):
        assert "other:burn" in marked["not_simulated"][0]
    assert (a["rotation"]["proved"], b["rotation"]["proved"], b["rotation"]["not_simulated"]) == (False, True, [])
    assert "3.0*" in chronos("balance", tmp_path, "--seconds", 1).out


def test_two_copies_of_one_weapon_come_out_even_on_any_number_of_cores(tmp_path):
    pack_with(tmp_path, weapon("a", stagger=200), weapon("b", stagger=200))
    options = "--seconds", 1, "--duels", 26, "--damage", 7
    alone = figures(tmp_path, *options)
    (matchup,) = alone["matchups"]
    assert matchup["wins"] == matchup["losses"] == (26 - matchup["draws"]) / 2 > 0
    assert figures(tmp_path, *options, "--jobs", 2) == alone


def test_the_stronger_weapon_wins(tmp_path):
    pack_with(tmp_path, weapon("a"), weapon("b"), config="[balance.controllers.b]\nattack_damage = 20")
    (matchup,) = figures(tmp_path, "--seconds", 1, "--duels", 6, "--ping", 100)["matchups"]
    assert [matchup[key] for key in ("a", "b", "wins", "losses", "draws")] == ["a", "b", 0, 6, 0]
    assert matchup["examples"]["loss"]["latency"] == {"up": 50, "down": 50}


@pytest.mark.parametrize(
    ("wins", "trials", "ends"),
    [(112, 196, (0.5014, 0.6387)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(wins, trials, ends):
    assert wilson_interval(wins, trials) == pytest.approx(ends, abs=1e-4)


BOSS = """
--- mythic/Mobs/boss.yml
Boss:
  Health: 10
  Options: {MovementSpeed: 0}
  Skills:
  - skill{s=Slam} ~onTimer:70
  - skill{s=Rain} ~onTimer:110 <50%
  - skill{s=Never} ~onTimer:70 >200%
--- mythic/Skills/boss.yml
Slam:
  Skills: ["damage{a=1} @PIR{r=9}"]
Rain:
  Skills: ["damage{a=1;pi=true;repeat=5;repeatInterval=4} @PIR{r=9}"]
Never:
  Skills: ["damage{a=1} @PIR{r=9}"]
"""


def test_a_dodge_avoids_only_a_skill_that_fits_inside_its_window(tmp_path):
    roll = "  roll: {controller: main, state_name: act, duration: 500, windows: {invincible: {start: 0, end: 200}}}\n"
    sword = weapon("sword").replace(
        "combo:\n", roll + "combo:\n  roll:\n    input: {type: MOUSE_CLICK, value: RIGHT}\n"
    )
    pack_with(tmp_path, sword, BOSS, config='mythic = "mythic"')
    (fight,) = figures(tmp_path, "--mob", "Boss", "--duels", 2, "--seconds", 1, "--damage", 5)["mobs"]
    assert (fight["wins"], fight["losses"]) == (2, 0)
    assert 0.65 < fight["seconds_to_win"] < 4
    skills = fight["skills"]
    assert {name: it["avoidable"] for name, it in skills.items()} == {"Slam": True, "Rain": False, "Never": None}
    assert (skills["Slam"]["move"], skills["Slam"]["lead_ticks"]) == ("roll", [0, 1, 2, 3, 4])
    assert last_frame(tmp_path, skills["Slam"]["script"]).health == DUMMY_HEALTH


def test_forms_are_measured_and_every_written_script_passes(tmp_path):
    found = figures(EXAMPLES / "three-souls", "--seconds", 1, "--write", tmp_path)
    assert len(found["forms"]) == 3
    assert all(form["rotation"]["damage"] > 0 for form in found["forms"].values())
    assert chronos("simulate", tmp_path).code == 0


def test_damage_that_lingers_gives_no_advantage(tmp_path):
    burn = '--- mythic/Skills/burn.yml\nBurn:\n  Skills: ["delay 30", "damage{a=1} @PIR{r=9}"]\n'
    cast = "burn: {at: 100, expression: \"self.castMythicMobSkill('Burn', 1)\"}"
    pack_with(tmp_path, weapon("a", more=cast), burn, config='mythic = "mythic"')
    (advantage,) = figures(tmp_path, "--seconds", 0.1)["controllers"]["a"]["moves"]["cut"]["advantage"]
    assert advantage["ticks"] == -10
