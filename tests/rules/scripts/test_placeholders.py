import pytest

from chronos_cli import api
from support.arena import arena_pack
from support.packs import write_pack


def meant(folder):
    return [each.suggestion for each in api.validate(api.load(folder)) if each.rule == "unknown-placeholder"]


@pytest.mark.parametrize(
    ("text", "suggestions"),
    [
        ("'%chronos_stat%'", ["chronos_state"]),
        ("'chronos_controler'", ["chronos_controller"]),
        ("'%chronos_state% %chronos_cooldwn_big_hit% %chronos_zzz%'", ["chronos_cooldown_big_hit", None]),
        ("'%chronos_window_derive% %chronos_cooldown_x% %player_name%'", []),
        ("'%chronos_window_' + 'cancel%'", []),
    ],
)
def test_in_a_script(tmp_path, text, suggestions):
    arena_pack(tmp_path, {0: f"self.sendMessage(self.getPlaceholder({text}))"})
    assert meant(tmp_path) == suggestions


def test_in_a_trigger(tmp_path):
    arena_pack(tmp_path, {})
    trigger = "{controller: sword, papi: '%chronos_stat%', papi_value: act}"
    router = f"{{triggers: {{enable: true, list: {{a: {trigger}}}}}}}"
    write_pack(tmp_path, f"--- professions/a.yml\nid: rpg:a\ncontrollers: {{default: sword, router: {router}}}")
    assert meant(tmp_path) == ["chronos_state"]
