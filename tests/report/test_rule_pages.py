from chronos_cli.report.rule_pages import render_rule, render_rule_list
from chronos_cli.report.terminal import PLAIN
from chronos_cli.rules.catalog import GROUPS, RULES


def test_a_rule_shows_its_level_its_effect_and_both_examples():
    page = render_rule(RULES["encoding"], 60, PLAIN)
    assert page.startswith("encoding (error)\n\nA file is not saved as UTF-8.\n")
    assert "Left as it is: the server reads" in page
    assert "Bad\n  keybinding.yml (saved as GBK)\n    keys: {闪避: LEFT_ALT}\n" in page
    assert page.endswith("Good (the files that differ)\n  keybinding.yml\n    keys: {闪避: LEFT_ALT}\n")
    assert max(map(len, page.splitlines())) <= 60


def test_the_list_has_a_row_for_every_rule():
    rows = [line.split()[:2] for line in render_rule_list(GROUPS, 200, PLAIN).splitlines() if line.startswith("  ")]
    assert rows == [[rule.name, rule.severity] for rule in RULES.values()]
