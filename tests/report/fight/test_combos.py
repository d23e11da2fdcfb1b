"""The combo trees of the examples, in a player's words."""

from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.report.fight.combos import combo_tree
from support.bots import example


def inputs_of(pack, kind, name):
    tree = combo_tree(example(pack), WeaponName(kind, name))
    return {(move, ", ".join(map(str, made))) for branch in tree for move, made in branch.inputs()}


def test_a_controller_s_inputs_name_real_keys_and_conditions():
    assert inputs_of("katana", "controller", "katana") >= {
        ("slash1", "left click"),
        ("counter", "left click (on a condition)"),
        ("guard", "hold V"),
        ("thrust", "sprint back → sprint → left click"),
    }


def test_a_form_has_its_ground_combo_and_its_skills():
    assert inputs_of("three-souls", "form", "DeathForm") >= {("attack2", "attack, attack"), ("SoulChain", "cast soul")}
