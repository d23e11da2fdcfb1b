import re

import pytest

from chronos_cli.base.message import set_language
from chronos_cli.editor.hints import tick_hints
from chronos_cli.editor.hover import hover
from chronos_cli.editor.live_pack import LivePack
from chronos_cli.editor.view import View
from support.edited_pack import CLIENT, SWORD
from support.forms import SOULS

FILE = "controllers/sword.yml"


def shown(view, offset):
    return "\n".join(each.text for each in hover(view, offset))


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("spe¦ed: 2", ["How fast the move runs", "default: 1"]),
        ("duration: 6¦00", ["How long the move lasts"]),
        ("combo:\n  斩¦击", ["600 (12t)", "......DDDDDD.", "300-550 (6-11t)"]),
        ("dod¦ge", ["200 (4t)", "speed 2"]),
        ("swi¦ng", ['clip "cut" of knight.animation.json: 600 ms (12t)']),
        ("self.da¦sh", ["dash("]),
    ],
)
@pytest.mark.parametrize("ending", ["", "oops\n"])
def test_hover(typed, marked, wanted, ending):
    text = shown(*typed(FILE, SWORD.replace(marked.replace("¦", ""), marked, 1) + ending))
    assert [each for each in wanted if each not in text] == [], text


def test_a_clip_says_that_it_loops(typed):
    assert shown(*typed("client/hero.yml", CLIENT.replace("rest", "re¦st"))).endswith("2000 ms (40t), and it loops")


def test_a_key_is_explained_in_chinese(typed):
    set_language("zh-CN")
    assert "默认" in shown(*typed(FILE, SWORD.replace("speed", "spe¦ed")))


def test_a_time_that_rests_on_a_script_has_no_hint(typed):
    view, _ = typed(FILE, SWORD.replace("speed: 2", "speed: var.spirit").replace("at: 200", "at: 220"))
    assert [hint.label for hint in tick_hints(view)] == ["12t", "6t", "11t", "4.4t"]


@pytest.mark.parametrize(
    ("file", "before", "move"),
    [("skills/sky-step.yml", "skillId: .", "SkyStep"), ("weapons/sky-blade.yml", "attack1Anim: .", "SkyBlade/")],
)
def test_a_forms_move_has_its_frame_data(file, before, move):
    live = LivePack(SOULS)
    text = live.meaning.pack.documents[file].text
    said = shown(View(live, SOULS / file, text), re.search(before, text.content).end())
    assert move in said
    assert re.search(r"duration +\d+ \(\d+t\)", said)
