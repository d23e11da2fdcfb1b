import pytest

from support.marked_packs import BASE, assert_marks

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


PROFESSION = """
--- professions/common.yml
schema_version: 1
id: chronos:common
display_name: Common
controllers:
  allowed:
"""


@pytest.mark.parametrize(
    ("path", "user"),
    [
        ("client/new.yml", "--- controllers/axe.yml\nsetting: {client_controller_id: new} #! unknown-client"),
        (
            "controllers/new.yml",
            "--- controllers/axe.yml\nsetting: {client_controller_id: hero, extends: new} #! unknown-parent",
        ),
        ("controllers/new.yml", "--- scripts/a.yml\ncontroller: new #! unknown-controller"),
        ("controllers/new.yml", PROFESSION + "    - sword\n    - new #! unknown-controller"),
    ],
)
def test_a_reference_to_an_empty_file_is_an_error(tmp_path, path, user):
    found = assert_marks(tmp_path, f"{BASE}--- {path}\n# later\n{user}\n")
    assert [str(each.message) for each in found if each.severity == "error"] == [f'the file "{path}" is empty']


def test_an_empty_file_defines_no_id(tmp_path):
    setting = "--- setting.yml\nschema_version: 3\ndefault_profession: chronos:common #! unknown-profession\n"
    other = PROFESSION.replace("common", "other") + "    - sword\n"
    assert_marks(tmp_path, f"{BASE}{setting}{other}--- professions/common.yml\n#! ignored-file\n")


@pytest.mark.parametrize("folder", ["clients", "Clients"])
def test_a_misnamed_folder_is_named(tmp_path, folder):
    text = BASE.replace("client/", f"{folder}/").replace("hero}", "hero} #! unknown-client")
    (found,) = assert_marks(tmp_path, text)
    assert str(found.mend) == f'rename the folder "{folder}" to "client"'


def test_list_items_that_indentation_has_joined_are_explained(tmp_path):
    (found,) = assert_marks(tmp_path, BASE + PROFESSION + "    - sword #! unknown-controller\n     - axe\n")
    assert (found.suggestion, str(found.mend).partition(";")[0]) == (None, "these list items are read as one")
