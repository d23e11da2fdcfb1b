"""Text that only looks like the mistake stays as it is."""

from pathlib import Path

import pytest

from support.cli import chronos

PACK = """
--- client/hero.yml
main: {initial_state: idle, states: {idle: {animation: idle}}}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state:
  slash:
    controller: main
    state_name: idle
"""
SCRIPT = "    duration: 500\n    execute:\n      a:\n        at: 100\n        expression: |\n"
CONFIG = "--- chronos.toml\nmythic = 'MythicMobs'\n"


@pytest.fixture
def fixed(pack_folder):
    def fix(rest, *options):
        pack_folder(PACK + rest)
        chronos("validate", "--fix", *options)
        return Path("controllers/sword.yml").read_text("utf-8").partition("state_name: idle\n")[2]

    return fix


@pytest.mark.parametrize("kept", ['var.a = """甲，\n          乙（丙）"""', "/* 注，释 */", r"var.a = 'it\'s，x'"])
def test_a_scripts_strings_and_comments_keep_their_punctuation(fixed, kept):
    script = SCRIPT + "          {0}\n          " + kept + "\n          {0}\n"
    assert fixed(script.format("self.dash（1，0）")) == script.format("self.dash(1,0)")


def test_an_alias_follows_the_fix_of_its_anchor(fixed):
    rest = "    duration: &d 2s\n    windows: {derive: {start: 0, end: *d}}\n"
    assert fixed(rest, "--unsafe-fixes") == rest.replace("2s", "2000")


def test_an_anchor_never_becomes_part_of_its_value(fixed):
    rest = "    group: &d 2s\n    duration: *d\n"
    assert fixed(rest, "--unsafe-fixes") == rest


def test_a_key_after_a_script_is_not_indented_into_it(fixed):
    rest = SCRIPT + "          self.dash(1, 0)\n\tspeed: 1\n"
    assert fixed(rest) == rest
    assert "          speed" not in fixed(rest, "--unsafe-fixes")


def test_full_width_spaces_in_a_long_string_are_no_indentation(fixed):
    rest = SCRIPT + '          var.a = """甲\n          \u3000\u3000乙"""\n'
    assert fixed(rest.replace("\n    ", "\n\t"), "--unsafe-fixes") == rest


def test_only_the_state_of_a_mythic_line_changes(fixed):
    mob = "slahs:\n  Skills:\n  - 'ccs{{s={};d=800}} @target'  # slahs\n"
    fixed("    duration: 500\n--- MythicMobs/Mobs/ogre.yml\n" + mob.format("slahs") + CONFIG, "--unsafe-fixes")
    assert Path("MythicMobs/Mobs/ogre.yml").read_text("utf-8") == mob.format("slash")
