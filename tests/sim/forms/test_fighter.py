"""Attacks, casts, switches, charms and resources."""

import pytest

from support.forms import play, souls
from support.playing import events

DUMMY = "{name: dummy, distance: 1}"


@pytest.fixture
def pack(tmp_path):
    return souls(tmp_path)


@pytest.mark.parametrize(("at", "state"), [(650, "attack2"), (700, "attack1")])
def test_the_count_lasts_exactly_the_combo_window(pack, at, state):
    frames = play(pack, "at: 0, attack: normal", f"at: {at}, attack: normal")
    assert events(frames, "enter", "state")[1] == (at, state)


def test_air_attacks_and_casts_keep_the_count_and_up_resets_it(pack):
    frames = play(
        pack,
        "at: 0, attack: normal",
        "at: 600, set: {on_ground: false}, attack: normal",
        "at: 1200, cast: soul",
        "at: 1850, set: {on_ground: true}, attack: normal",
        "at: 2150, attack: up",
        "at: 2500, attack: normal",
    )
    states = [state for _, state in events(frames, "enter", "state")]
    assert states == ["attack1", "air", "SkylightSlash", "attack2", "up", "attack1"]


def test_only_the_last_attack_is_kept_and_a_switch_goes_before_it(pack):
    frames = play(
        pack,
        "at: 0, unlock: SoulAwakening, attack: normal",
        "at: 50, attack: up",
        "at: 100, attack: down, switch_form: 2",
    )
    assert events(frames, "enter", "state") == [(0, "attack1"), (250, "switch"), (550, "down")]
    assert frames[11]["client"]["main"]["state"] == "death_down"


def test_a_switch_at_once_drops_the_one_that_waits(pack):
    frames = play(pack, "at: 0, unlock: SoulAwakening, attack: normal, switch_form: 2", "at: 50, switch_form: 1")
    assert events(frames, "form_changed", "form") == [(50, "EarthForm")]


def test_a_refusal_spends_nothing_breaks_nothing_and_has_a_place(pack):
    frames = play(pack, "at: 0, cast: spirit2", "at: 50, cast: spirit1")
    [(_, reason, message, file, line)] = events(frames, "refused", "reason", "message", "file", "line")
    assert (reason, message, line) == ("resource", '"SkyStep" costs 40 SpiritPower, and the player has 30', 5)
    assert file.endswith("skills/sky-step.yml")
    assert frames[1]["resources"]["SpiritPower"] == 30.5
    assert events(frames, "effect", "skill") == [(150, "SpiritBird")]


def test_busy_says_how_long_is_left(pack):
    frames = play(pack, "at: 0, attack: normal", "at: 100, cast: soul")
    assert events(frames, "refused", "reason", "message") == [(100, "busy", '"attack1" runs for another 150 ms')]


@pytest.mark.parametrize("blow", ["dash: true", "hurt: 1"])
def test_a_broken_wind_up_has_no_effect_and_lets_the_kept_attack_start(pack, blow):
    frames = play(pack, "at: 0, cast: soul", "at: 50, attack: normal", f"at: 100, {blow}")
    assert events(frames, "enter", "state") == [(0, "SkylightSlash"), (100, "attack1")]
    assert events(frames, "effect") == []
    assert frames[-1]["resources"]["SoulPower"] == 0


def test_resources_grow_after_the_first_tick_and_for_each_target(tmp_path):
    edit = ("forms.yml", "start: 100, perHit: 5", "start: 88, perHit: 5, perSecond: 1")
    frames = play(souls(tmp_path, [edit]), "at: 0, attack: normal", targets=DUMMY + ", {name: twin, distance: 1.5}")
    assert [frames[tick]["resources"]["SoulPower"] for tick in (0, 1, 20, 40)] == [88, 98.05, 99, 100]


def test_a_hit_box_between_two_ticks_still_hits_once(tmp_path):
    pack = souls(tmp_path, [("weapons/sky-blade.yml", "start: 50, end: 100", "start: 110, end: 130")])
    assert events(play(pack, "at: 0, attack: normal", targets=DUMMY), "hit", "damage") == [(150, 8)]


def test_a_charm_that_is_not_worn_cannot_come_off(pack):
    frames = play(pack, "at: 0, unequip: Plume", "at: 50, equip: Plume", "at: 100, equip: Plume")
    assert events(frames, "refused", "message") == [
        (0, 'charm "Plume" is not worn'),
        (100, 'charm "Plume" is already worn'),
    ]
    assert frames[-1]["weapon"] == "FeatherFan"


def test_the_script_gives_the_length_where_the_model_is_absent(tmp_path):
    edits = [("weapons/sky-blade.yml", "attack1: 250, ", ""), ("forms.yml", "slots:", "model: hero\nslots:")]
    frames = play(souls(tmp_path, edits), "at: 0, attack: normal", more="clips: {sky-1: 350}")
    assert events(frames, "leave") == [(350,)]


def test_a_reload_ends_the_action_and_keeps_the_loadout(tmp_path):
    souls(tmp_path / "new", [("weapons/feather-fan.yml", "baseDamage: 5", "baseDamage: 7")])
    steps = ("at: 0, equip: Plume, cast: soul", "at: 100, reload: ../new", "at: 200, attack: normal")
    frames = play(souls(tmp_path / "old"), *steps, targets=DUMMY)
    assert events(frames, "leave", "cause")[0] == (100, "reload")
    assert events(frames, "hit", "damage") == [(250, 7)]
    assert frames[-1]["resources"]["SoulPower"] == 5
