import pytest

from support.marked_packs import assert_marks

BASE = """
--- client/hero.yml
main: {initial_state: idle, states: {slash: {animation: slash}, idle: {animation: stand}}}
--- controllers/sword.yml
setting: {client_controller_id: hero}
state: {cut: {controller: main, state_name: slash, duration: 600}}
"""
SPEAR = """
--- client/spear.yml
main: {initial_state: idle, states: {idle: {animation: stand}}}
"""

CASES = {
    "an inherited state is blamed at the first heir that cannot play it": (
        BASE,
        SPEAR,
        """
        --- controllers/pike.yml
        setting:
          client_controller_id: spear
          extends: sword #! unknown-client-state
        --- controllers/lance.yml
        setting: {client_controller_id: spear, extends: pike}
        """,
    ),
    "an inherited sub-controller": (
        BASE,
        """
        --- client/spear.yml
        body: {initial_state: idle, states: {idle: {animation: stand}}}
        --- controllers/pike.yml
        setting: {client_controller_id: spear, extends: sword} #! unknown-sub-controller
        """,
    ),
    "a parent's misspelling is not blamed on its heirs": (
        BASE,
        SPEAR,
        """
        --- controllers/sword.yml
        setting: {client_controller_id: hero}
        state: {cut: {controller: main, state_name: slahs, duration: 600}} #! unknown-client-state
        --- controllers/pike.yml
        setting: {client_controller_id: spear, extends: sword}
        """,
    ),
    "a circle is blamed once, in its first file": (
        BASE,
        """
        --- controllers/a.yml
        setting: {client_controller_id: hero, extends: c}
        --- controllers/b.yml
        setting: {client_controller_id: hero, extends: d} #! extends-cycle
        --- controllers/c.yml
        setting: {client_controller_id: hero, extends: b}
        --- controllers/d.yml
        setting: {client_controller_id: hero, extends: c}
        """,
    ),
    "paths and clips in place of ids": (
        BASE,
        """
        --- controllers/shared/base.yml
        setting: {client_controller_id: client/hero.yml} #! unknown-client -> hero
        --- controllers/axe.yml
        setting: {client_controller_id: hero, extends: base} #! unknown-parent -> shared/base
        state: {wait: {controller: main, state_name: stand, duration: 600}} #! unknown-client-state -> idle
        """,
    ),
    "the old setting beside common.yml": (
        BASE,
        """
        --- setting.yml
        default_controller: sword #! duplicate-id #! legacy-key
        --- professions/common.yml
        {schema_version: 1, id: "rpg:other", display_name: Other, controllers: {mode: EXTERNAL, allowed: [sword]}}
        """,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_marks(case, tmp_path):
    assert_marks(tmp_path, "".join(part.rstrip(" ") for part in CASES[case]))
