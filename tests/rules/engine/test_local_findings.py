import gc

import pytest

from chronos_cli import api
from chronos_cli.aria.syntax import Program
from chronos_cli.editor.live_pack import LivePack
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.engine.explanation import explain
from chronos_cli.rules.engine.local_findings import LOCAL_RULES, LocalFindings
from support.edited_pack import SWORD, write_edited_pack
from support.packs import write_pack

HEIR = "setting: {client_controller_id: hero, extends: %s}\n"


@pytest.mark.parametrize("name", LOCAL_RULES)
def test_a_local_rule_finds_the_same_part_by_part(name, tmp_path):
    write_pack(tmp_path, "".join(f"--- {file.path}\n{file.text}\n" for file in explain(RULES[name]).bad))
    found = LivePack(tmp_path).diagnostics
    assert name in [each.rule for each in found]
    assert found == api.validate(api.load(tmp_path))


@pytest.mark.parametrize("has_parts", [False, True])
def test_a_mistake_in_a_profession_is_found_once_however_many_parts_there_are(has_parts, tmp_path):
    if has_parts:
        write_edited_pack(tmp_path)
    trigger = "{controller: sword, papi: '%chronos_stat%', papi_value: a}"
    router = f"controllers: {{allowed: [sword], router: {{triggers: {{enable: true, list: {{a: {trigger}}}}}}}}}"
    write_pack(tmp_path, f"--- professions/monk.yml\n{router}\n")
    assert [each.rule for each in LivePack(tmp_path).diagnostics].count("unknown-placeholder") == 1


def test_only_the_parts_that_an_edit_reaches_are_checked_again(tmp_path):
    live, local = LivePack(write_edited_pack(tmp_path)), LocalFindings()

    def parts_checked(name, text):
        live.set_text(tmp_path / name, text)
        return len(list(local.update(live.meaning)))

    assert parts_checked("controllers/axe.yml", SWORD) == 3
    assert parts_checked("controllers/heir.yml", HEIR % "sword") == 1
    assert parts_checked("scripts/slash.yml", "") == 0
    assert parts_checked("controllers/heir.yml", HEIR % "axe") == 2
    assert parts_checked("chronos.toml", "") == 3


def test_a_lost_heir_changes_what_its_parent_is_blamed_for(tmp_path):
    live = LivePack(write_edited_pack(tmp_path))
    live.set_text(tmp_path / "controllers/sword.yml", SWORD.replace("var.spirit > 0", "var.rage > 0"))
    assert [each.rule for each in live.diagnostics] == ["unset-variable"]
    live.set_text(tmp_path / "controllers/heir.yml", HEIR % "swrod")
    assert [each.rule for each in live.diagnostics] == ["unknown-parent"]


def test_typing_keeps_no_old_script(tmp_path):
    live, counts = LivePack(write_edited_pack(tmp_path)), []
    for number in range(5):
        live.set_text(
            tmp_path / "controllers/sword.yml", SWORD.replace("self.dash(1,", f"x = self\n          x.dash({number},")
        )
        assert live.diagnostics == []
        gc.collect()
        counts.append(sum(type(each) is Program and "x.dash" in each.text for each in gc.get_objects()))
    assert max(counts) <= 2
