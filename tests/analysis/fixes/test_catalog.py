"""Each rule that promises a fix gives one for its bad example, and the fix works."""

import shutil

import pytest
import yaml

from chronos_cli import api
from chronos_cli.analysis.fixes.catalog import REMEDIES, with_fixes
from chronos_cli.base.diagnostic import Severity
from chronos_cli.rules.catalog import RULES
from chronos_cli.rules.engine.explanation import explain
from chronos_cli.source.edits.apply import apply_edits
from support.cli import chronos
from support.packs import EXAMPLES

# These examples show a form of the mistake that has no one fix, so they are changed into a form that has.
CHANGES = {
    "bad-value": [("moveLimit: 30}", "moveLimit: 0.3}\n--- chronos.toml\ndialect = 'Plugin'")],
    "missing-key": [("  states:", "  initial_stat: idle\n  states:")],
    "unknown-chain": [("hero}", "hero, default_combo_chain: grund}")],
    "bad-goto": [("goto: slash", "goto: thrsut")],
    "unknown-skill": [("allowed: []", 'allowed: ["rpg:slahs"]')],
    "unknown-slot": [("loadout: {skill1", "loadout: {skil1"), ("{skill1: R}", "{skill1: R}\nskill_slots: [skill1]")],
    "missing-effect-param": [("{duration", "{absorbAmont: 10, duration")],
    "unknown-parameter": [("when: leap", "when: on_grund")],
}


def write_example(name, folder):
    for file in explain(RULES[name]).bad:
        text = file.text
        for old, new in CHANGES.get(name, ()):
            text = text.replace(old, new)
        text, _, config = text.partition("--- chronos.toml\n")
        (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.path).write_text(text + "\n", encoding="gbk" if file.note == "saved as GBK" else "utf-8")
        if config:
            (folder / "chronos.toml").write_text(config)


@pytest.mark.parametrize("name", REMEDIES)
def test_fix_of_the_bad_example(name, tmp_path, monkeypatch):
    folder = tmp_path / "pack"
    write_example(name, folder)
    monkeypatch.chdir(folder)
    pack = api.load(folder)
    fix = next(each.fix for each in with_fixes(pack, api.validate(pack)) if each.rule == name and each.fix)
    path = folder / fix.edits[0].span.file
    path.write_bytes(apply_edits(path.read_bytes(), fix.edits))
    assert [
        each for each in api.validate(api.load(folder)) if each.rule == name or each.severity is Severity.ERROR
    ] == []
    assert ("Safe fix" if fix.safe else "Unsafe fix") in chronos("explain", name).out


def test_rule_without_a_fix_promises_none():
    assert "afe fix" not in chronos("explain", "extends-cycle").out


@pytest.mark.parametrize("typed", ['hero"', "\"'hero'\""])
def test_a_name_that_is_right_but_for_stray_quotes_loses_them(typed, tmp_path):
    file = shutil.copytree(EXAMPLES / "starter", tmp_path / "pack") / "controllers/sword.yml"
    file.write_text(f"setting:\n  client_controller_id: {typed}\n")
    pack = api.load(file)
    (fix,) = (each.fix for each in with_fixes(pack, api.validate(pack)) if each.rule == "unknown-client")
    assert yaml.safe_load(apply_edits(file.read_bytes(), fix.edits))["setting"]["client_controller_id"] == "hero"
