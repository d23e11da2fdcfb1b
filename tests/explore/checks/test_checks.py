import pytest

from support.cli import chronos
from support.exploring import (
    AUTO,
    DODGE,
    LEFT,
    RIGHT,
    events_of,
    explored,
    frames_of,
    node,
    runs,
    when,
    window,
    write_controller,
)

ROLL = {"windows": {"invincible": {"start": 0, "end": 350}, "cancel": {"start": 300, "end": 500}}}
TWO_ROLLS = {"a": node(DODGE), "b": node(RIGHT)}
CIRCLE = {"a": node(LEFT, b=node(AUTO) | {"goto": "b"})}


def rules(found):
    return [diagnostic["rule"] for diagnostic in found["diagnostics"]]


def cooling(ms):
    return ROLL | {"cooldown": {"enable": True, "time": ms, "group": "roll"}}


@pytest.mark.parametrize("first", [ROLL, cooling(650)])
def test_two_rolls_that_cancel_each_other_keep_the_player_invincible(tmp_path, first):
    found = explored(tmp_path, {"a": first, "b": ROLL}, TWO_ROLLS)
    assert rules(found) == ["invincible-loop"]
    frames = frames_of(tmp_path, found["diagnostics"][0]["script"])
    assert len(frames) >= 200
    assert all("invincible" in frame["windows"] for frame in frames)


@pytest.mark.parametrize("first", [cooling(2000), ROLL | when("var.stamina > 0") | runs("var.stamina -= 1")])
def test_a_cooldown_or_a_cost_breaks_the_loop(tmp_path, first):
    found = explored(tmp_path, {"a": first, "b": ROLL}, TWO_ROLLS, action={"init": "var.stamina = 50"})
    assert (rules(found), found["checks_complete"]) == ([], True)


@pytest.mark.parametrize(
    ("states", "combo"), [({"a": {}, "b": {}}, CIRCLE), ({"b": {"duration": 99_999_999}}, {"b": node(LEFT)})]
)
def test_a_state_that_never_gives_control_back(tmp_path, states, combo):
    found = explored(tmp_path, states, combo)
    assert rules(found) == ["control-never-returns"]
    assert frames_of(tmp_path, found["diagnostics"][0]["script"])[-1]["state"] == "b"
    assert chronos("explore", tmp_path).code == 1


@pytest.mark.parametrize("way_out", [{"move_cancel": 100}, window("cancel", 100, 300), when("self.isOnGround()")])
def test_a_loop_with_a_way_out_is_no_trap(tmp_path, way_out):
    assert rules(explored(tmp_path, {"a": {}, "b": way_out, "c": {}}, CIRCLE | {"c": node(RIGHT)})) == []


def test_a_script_that_fails_only_sometimes(tmp_path):
    states = {"a": runs("var.n += 1\nif (var.n == 3 && self.isSneaking()) { throw 'oops' }", 400)}
    found = explored(tmp_path, states, {"a": node(LEFT)}, action={"init": "var.n = 0"})
    assert rules(found) == ["script-fails"]
    diagnostic = found["diagnostics"][0]
    assert [error["line"] for error in events_of(tmp_path, diagnostic["script"], "error")] == [diagnostic["line"]]


@pytest.mark.parametrize(
    ("opener", "tight"),
    [
        (window("derive", 200, 240), True),
        (window("derive", 200, 290) | {"speed": 2}, True),
        (window("derive", 200, 250), False),
        (window("derive", 0, 50), False),
    ],
)
def test_a_link_that_is_open_for_one_tick(tmp_path, opener, tight):
    found = explored(tmp_path, {"a": opener, "b": {}}, {"a": node(LEFT, b=node(RIGHT))})
    assert rules(found) == ["tight-link"] * tight
    for diagnostic in found["diagnostics"]:
        assert [event["state"] for event in events_of(tmp_path, diagnostic["script"], "enter")] == ["a", "b"]
        assert chronos("explore", tmp_path, "--force").code == 0
        assert chronos("explore", tmp_path, "--force", "--strict").code == 1


def test_the_checks_say_when_their_budget_ran_out(tmp_path):
    write_controller(tmp_path, {"a": ROLL, "b": ROLL}, TWO_ROLLS)
    result = chronos("explore", tmp_path, "--check-budget", 3, "--format", "json")
    assert (result.json["complete"], result.json["checks_complete"]) == (True, False)
    assert "--check-budget" in result.err


def write_tight_link(folder):
    write_controller(folder, {"a": window("derive", 200, 240), "b": {}}, {"a": node(LEFT, b=node(RIGHT))})


@pytest.mark.parametrize(
    ("config", "severities", "code"),
    [('ignore = ["tight-link"]', [], 0), ('[severity]\ntight-link = "error"', ["error"], 1)],
)
def test_the_packs_settings_apply_to_the_checks(tmp_path, config, severities, code):
    write_tight_link(tmp_path)
    (tmp_path / "chronos.toml").write_text(config, encoding="utf-8")
    result = chronos("explore", tmp_path, "--format", "json")
    assert ([each["severity"] for each in result.json["diagnostics"]], result.code) == (severities, code)
    assert chronos("validate", tmp_path, "--strict").code == 0


def test_a_comment_silences_a_check_and_validate_leaves_it_alone(tmp_path):
    write_tight_link(tmp_path)
    path = tmp_path / "controllers/sword.yml"
    text = path.read_text(encoding="utf-8").replace("derive:", "derive:  # chronos: ignore[tight-link]", 1)
    path.write_text(text, encoding="utf-8")
    assert rules(chronos("explore", tmp_path, "--format", "json").json) == []
    assert chronos("validate", tmp_path, "--strict").code == 0
