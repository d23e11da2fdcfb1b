"""What skills and hits do to the player and to targets."""

import pytest

from support.forms import play, souls, with_effect
from support.playing import events

CAST = "at: 0, cast: spirit1"
DUMMY = "{name: dummy, distance: 1}"
ROW = "{name: c, distance: 6}, {name: a, distance: 1}, {name: b, distance: 3}, {name: aside, distance: 3, angle: 30}"


@pytest.mark.parametrize(
    ("params", "hits"),
    [
        ("piercing: 0", [(50, "a")]),
        ("piercing: 1", [(50, "a"), (100, "b")]),
        ("piercing: true", [(50, "a"), (100, "b"), (150, "c")]),
        ("piercing: 9, range: 5", [(50, "a"), (100, "b")]),
    ],
)
def test_a_projectile_travels_and_pierces(tmp_path, params, hits):
    frames = play(with_effect(tmp_path, "Projectile", f"speed: 2, damage: 5, {params}"), CAST, targets=ROW)
    assert events(frames, "hit", "target") == hits
    assert frames[-1]["projectiles"] == []


def test_melee_hits_in_a_circle_and_can_pull(tmp_path):
    frames = play(with_effect(tmp_path, "Melee", "radius: 3, damage: 5, knockback: -2"), CAST, targets=ROW)
    seen = {name: (target["health"], target["distance"]) for name, target in frames[0]["targets"].items()}
    assert seen == {"a": (95, 0), "b": (95, 1), "aside": (95, 1), "c": (100, 6)}


def test_a_shield_lasts_until_its_time_is_up(tmp_path):
    pack = with_effect(tmp_path, "Shield", "absorbAmount: 10, duration: 200")
    frames = play(pack, CAST, "at: 150, hurt: 4", "at: 200, hurt: 4")
    assert frames[3]["effects"] == {"SkyStep": {"type": "shield", "remaining": 50, "absorb": 6}}
    assert (frames[3]["health"], frames[4]["health"], frames[4]["effects"]) == (20, 16, {})


@pytest.mark.parametrize(
    ("effect_type", "word", "dealt", "taken", "attack_ends"),
    [
        ("Buff", "buffType: attack", 12, 4, 350),
        ("Buff", "buffType: defense", 8, 2, 350),
        ("Buff", "buffType: speed", 8, 4, 300),
        ("Buff", "buffType: luck", 8, 4, 350),
        ("Debuff", "debuffType: attack", 8, 2, 350),
        ("Debuff", "debuffType: defense", 12, 4, 350),
        ("Debuff", "debuffType: bind", 8, 0, 350),
    ],
)
def test_buffs_and_debuffs_change_what_they_name_while_they_last(
    tmp_path, effect_type, word, dealt, taken, attack_ends
):
    pack = with_effect(tmp_path, effect_type, f"{word}, duration: 1000, magnitude: 0.5, radius: 2")
    exchange = "attack: normal, hurt: {amount: 4, from: dummy}"
    frames = play(pack, CAST, f"at: 100, {exchange}", f"at: 1000, {exchange}", targets=DUMMY)
    assert [damage for _, damage in events(frames, "hit", "damage")] == [dealt, 8]
    assert [damage for _, damage in events(frames, "hurt", "damage")] == [taken, 4]
    assert events(frames, "leave")[1] == (attack_ends,)


def test_a_regen_buff_speeds_up_resources(tmp_path):
    pack = with_effect(tmp_path, "Buff", "buffType: regen, duration: 2000, magnitude: 1")
    assert play(pack, CAST, "at: 50, cast: spirit2")[20]["resources"]["SpiritPower"] == 50


def test_summons_strike_the_nearest_living_target(tmp_path):
    pack = with_effect(tmp_path, "Summon", "entityId: wolf, duration: 1000, count: 2, damage: 25, interval: 300")
    frames = play(pack, CAST, targets=ROW)
    assert events(frames, "hit", "target", "damage") == [(300, "a", 50), (600, "a", 50), (900, "b", 50)]
    assert [bool(frames[tick]["effects"]) for tick in (19, 20)] == [True, False]


@pytest.mark.parametrize(("direction", "distance"), [("forward", 1), ("back", 7), ("left", 5), ("up", 3)])
def test_mobility_moves_the_player_who_is_invincible_meanwhile(tmp_path, direction, distance):
    pack = with_effect(tmp_path, "Mobility", f"distance: 4, direction: {direction}, invincible: 1")
    frames = play(pack, CAST, "at: 450, hurt: 3", "at: 500, hurt: 3", targets=ROW)
    assert frames[0]["targets"]["b"]["distance"] == distance
    assert events(frames, "hurt", "dodged") == [(450, True), (500, False)]


def test_a_parry_stops_one_blow_inside_its_window(tmp_path):
    steps = ("at: 0, parry: true", "at: 200, hurt: 1", "at: 300, parry: true", "at: 450, hurt: 1", "at: 450, hurt: 1")
    frames = play(souls(tmp_path), *steps)
    assert events(frames, "hurt", "stopped_by") == [(200, None), (450, "parry"), (450, None)]


def test_marks_have_a_limit_and_fade(tmp_path):
    edit = ("weapons/death-scythe.yml", "up: mark", "up: {type: mark, maxStacks: 2, duration: 1000}")
    frames = play(souls(tmp_path, [edit]), "at: 0, attack: up, every: 500, times: 3", form="DeathForm", targets=DUMMY)
    assert events(frames, "effect_started", "stacks") == [(200, 1), (700, 2), (1200, 2)]
    assert events(frames, "effect_ended", "cause") == [(2200, "expired")]
