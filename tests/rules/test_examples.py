"""Every rule's bad example gets that rule, and its good example is sound."""

import re

import pytest

from chronos_cli import api
from chronos_cli.analysis.clips.checks.runner import check_clips
from chronos_cli.base.diagnostic import Severity
from chronos_cli.explore.explorer import explore
from chronos_cli.rules.catalog import GROUPS, RULES
from chronos_cli.rules.client import posed
from chronos_cli.rules.controller import explored
from chronos_cli.rules.engine.explanation import NOTES, explain
from support.system import symlink


def diagnostics_of(name, folder, files):
    for file in {file.path: file for file in files}.values():
        path = folder / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if file.note == "a broken link":
            symlink(path, folder / "gone")
        elif file.note != "deleted":
            path.write_text(file.text + "\n", encoding="gbk" if file.note == "saved as GBK" else "utf-8")
    pack = api.load(folder)
    played = pack.controllers.values() if RULES[name] in explored.RULES else ()
    problems = [problem for controller in played for problem in explore(pack, controller, 5000, 20_000).problems]
    posing = check_clips(pack).diagnostics if RULES[name] in posed.RULES else ()
    return [*api.validate(pack), *posing, *(problem.diagnostic for problem in problems)]


@pytest.mark.parametrize("name", RULES)
def test_bad_example_gets_the_rule_and_no_other_error(name, tmp_path):
    found = diagnostics_of(name, tmp_path, explain(RULES[name]).bad)
    assert name in [each.rule for each in found]
    assert [each.rule for each in found if each.severity is Severity.ERROR and each.rule != name] == []
    for each in found:
        assert str(each.message)
        assert str(each.effect)
        assert each.mend is None or str(each.mend)


@pytest.mark.parametrize("name", RULES)
def test_good_example_is_sound(name, tmp_path):
    explanation = explain(RULES[name])
    found = diagnostics_of(name, tmp_path, explanation.bad + explanation.good)
    assert [each.rule for each in found if each.severity is not Severity.INFO or each.rule == name] == []


@pytest.mark.parametrize("name", RULES)
def test_explanation_is_whole(name):
    explanation = explain(RULES[name])
    assert re.fullmatch(r"[a-z]+(-[a-z]+)*", name)
    assert explanation.summary.endswith(".")
    assert explanation.paragraphs
    assert explanation.good
    assert {file.note for file in explanation.bad + explanation.good} <= {None, *NOTES}


def test_no_two_rules_share_a_name():
    assert [rule.name for group in GROUPS for rule in group.rules] == list(RULES)
