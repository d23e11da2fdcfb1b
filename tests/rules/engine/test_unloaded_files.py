import pytest

from support.marked_packs import BASE, assert_marks


@pytest.mark.parametrize(
    ("path", "user"),
    [
        ("client/new.yaml", "--- controllers/axe.yml\nsetting: {client_controller_id: new} #! unknown-client"),
        ("controllers/new.YML", "--- scripts/a.yml\ncontroller: new #! unknown-controller"),
        ("professions/mage.yml.txt", "--- scripts/a.yml\nprofession: my:mage #! unknown-profession"),
    ],
)
def test_a_reference_to_a_wrongly_named_file_is_one_mistake(tmp_path, path, user):
    [found] = assert_marks(tmp_path, f"{BASE}--- {path}\nkey: value\n{user}\n")
    assert path in str(found.mend)
