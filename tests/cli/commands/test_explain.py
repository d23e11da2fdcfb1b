from support.cli import chronos


def test_without_a_name_it_lists_the_rules():
    result = chronos("explain")
    assert result.code == 0
    assert result.out.startswith("Reading\n  yaml-syntax ")


def test_it_shows_one_rule():
    result = chronos("explain", "shadowed-state")
    assert result.code == 0
    assert result.out.startswith("shadowed-state (error)\n")


def test_a_misspelt_rule_gets_a_suggestion():
    result = chronos("explain", "shadowed_state")
    assert (result.code, result.out) == (2, "")
    assert 'did you mean "shadowed-state"?' in result.err
