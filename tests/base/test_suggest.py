import pytest

from chronos_cli.base.suggest import at_most, suggest


@pytest.mark.parametrize(
    ("name", "meant"), [("atack1", "attack1"), ("IDLE", "idle"), ("ｉｄｌｅ", "idle"), ("轻机", "轻击"), ("zzz", None)]
)
def test_the_closest_name_is_suggested(name, meant):
    assert suggest(name, ["attack2", "attack1", "idle", "轻击"]) == meant


@pytest.mark.parametrize(
    ("name", "meant"), [("planet", None), ("banana", None), ("rnu", "run"), ("plaeyr", "player"), ("run_fast", "run")]
)
def test_no_suggestion_is_far_fetched(name, meant):
    assert suggest(name, ["player", "explain", "parent", "balance", "run"]) == meant


def test_suggestions_stop_when_the_comparisons_are_used_up():
    with at_most(3):
        assert [suggest("wlak", ["walk", "run"]) for _ in range(3)] == ["walk", "walk", None]
    assert suggest("wlak", ["walk", "run"]) == "walk"
