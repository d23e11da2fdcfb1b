import pytest

from chronos_cli import api
from chronos_cli.explore.explorer import explore
from support.exploring import AUTO, DODGE, FORCE, LEFT, RIGHT, explored, node, runs, when, window, write_controller

OPENER = window("derive", 200, 400)
FOLLOW_UP = {"a": node(LEFT, b=node(RIGHT))}
TWO_ROOTS = {"a": node(LEFT), "b": node(RIGHT)}
ZERO = {"action": {"init": "var.n = 0"}}


def cooldown(ms, group="g"):
    return {"cooldown": {"enable": True, "time": ms, "group": group}}


def test_a_script_has_the_fewest_steps_each_as_early_as_may_be(tmp_path):
    found = explored(tmp_path, {"a": OPENER, "b": {}}, FOLLOW_UP)
    timeline = [{"at": 0, "click": "LEFT"}, {"at": 200, "click": "RIGHT"}]
    assert found["states"]["b"] == {
        "reachable": True,
        "script": {"controller": "sword", "until": 200, "timeline": timeline},
    }
    assert (found["complete"], found["checks_complete"], found["diagnostics"]) == (True, True, [])


@pytest.mark.parametrize(
    ("condition", "player"),
    [
        ("self.getFood() < 6", {"food": 5}),
        ("self.getFood() < 6.5", {"food": 6}),
        ("self.getLevel() == 37 && self.isSneaking()", {"level": 37, "sneaking": True}),
        ("self.getHealth() > 3 && self.getHealth() < 4", {"health": 3.5}),
        ("self.getHealth() / self.getMaxHealth() < 0.3", {"health": 1}),
        ("self.hasPermission('vip')", {"permissions": ["vip"]}),
        ("self.getPlaceholder('%job%') == 'mage'", {"papi": {"%job%": "mage"}}),
        ("self.isBlocking()", {"using": {"hand": "right", "item": "shield"}}),
    ],
)
def test_facts_that_a_condition_reads_are_varied(tmp_path, condition, player):
    script = explored(tmp_path, {"b": when(condition)}, {"b": node(LEFT)})["states"]["b"]["script"]
    assert (script["player"], script["timeline"]) == (player, [{"at": 0, "click": "LEFT"}])


HOLD, RELEASE = ({"type": kind, "value": "guard"} for kind in ("KEY_HOLD", "KEY_HOLD_RELEASE"))
WAYS = {
    "a counter behind a long cooldown": (
        {"a": runs("var.n += 1") | cooldown(30_000), "b": when("var.n >= 10")},
        TWO_ROOTS,
        11,
    ),
    "a hold that begins before its parent": (
        {"a": window("derive", 50, 150), "b": {}},
        {"a": node(LEFT, b=node(HOLD))},
        2,
    ),
    "a long charge": (
        {
            "a": {"duration": 999_999, "charge": True} | window("derive", 0, 999_999),
            "b": when("self.getChargeTime() > 8000"),
        },
        {"a": node(HOLD, b=node(RELEASE))},
        2,
    ),
    "two inputs together": ({"b": {}}, {"b": node({"mode": "AND", "inputs": [LEFT, DODGE]})}, 2),
    "a sequence that begins with another move": (
        {"a": window("cancel", 200, 500), "b": {}},
        {"b": node({"mode": "SEQUENCE", "time_window": 300, "inputs": [LEFT, LEFT, RIGHT]}), "a": node(LEFT)},
        3,
    ),
    "a dodged blow": (
        {
            "a": {"windows": {"invincible": {"start": 100, "end": 200, "invincible_tag_duration": 600}}},
            "b": when("self.isInvincibleTag()"),
        },
        TWO_ROOTS,
        3,
    ),
    "a script": ({"a": runs("self.tryEnterState('b')", 300), "b": {}}, {"a": node(LEFT)}, 1),
    "a forced child": ({"a": {}, "b": when("self.isFlying()")}, {"a": node(LEFT, b=node(FORCE))}, 1),
    "a target": (
        {"a": runs("for (t in self.getLivingEntitiesInRadius(3)) { var.n += 1 }"), "b": when("var.n > 0")},
        TWO_ROOTS,
        2,
    ),
    "a parent that is forced, and so starts no cooldown": (
        {"c": runs("self.forceEnterStateFromRoot('a')"), "a": OPENER | cooldown(5000), "b": cooldown(5000)},
        FOLLOW_UP | {"c": node(DODGE)},
        2,
    ),
    "a state that is tried before its counter is capped": (
        {"a": runs("var.n += 1\nself.tryEnterState('b')\nvar.n = 0"), "b": when("var.n == 1")},
        {"a": node(LEFT)},
        1,
    ),
    "a rival that is cooling": ({"a": cooldown(2000), "b": {}}, {"a": node(LEFT), "b": node(LEFT)}, 2),
    "a rival whose own tree runs": ({"a": window("cancel", 100, 300), "b": {}}, {"a": node(LEFT), "b": node(LEFT)}, 2),
    "a speed that a fact sets": (
        {"a": {"speed": "self.isSprinting() ? 0.2 : 1"} | window("derive", 110, 140), "b": {}},
        FOLLOW_UP,
        2,
    ),
    "a move cancel before the flag is cleared": (
        {
            "a": {
                "move_cancel": 100,
                "execute": {"on": {"expression": "var.n = 1"}, "off": {"at": 400, "expression": "var.n = 0"}},
            },
            "b": when("var.n == 1"),
        },
        TWO_ROOTS,
        2,
    ),
    "a list that grows": (
        {"a": runs("var.l ~= []\nvar.l.add(1)"), "b": when("var.l != none && var.l.size() > 1")},
        TWO_ROOTS,
        3,
    ),
}


@pytest.mark.parametrize("name", WAYS)
def test_a_way_in_is_found(tmp_path, name):
    states, combo, steps = WAYS[name]
    verdict = explored(tmp_path, states, combo, "--check-budget", 2000, **ZERO)["states"]["b"]
    assert verdict["reachable"] is True
    assert len([step for step in verdict["script"]["timeline"] if "set" not in step]) == steps


def test_a_damage_script_is_run_by_a_blow(tmp_path):
    damage = {"damage": "self.tryEnterControlledState('b', 300)"}
    found = explored(tmp_path, {"a": {}, "b": {}}, {"a": node(LEFT)}, action=damage)
    assert found["states"]["b"]["script"]["timeline"] == [{"at": 0, "hurt": 1}]


PROOFS = {
    "in no combo": ({"a": {}, "b": {}}, {"a": node(LEFT)}),
    "has no derive window": ({"a": {}, "b": {}}, FOLLOW_UP),
    "falls between two ticks": ({"a": window("derive", 110, 140), "b": {}}, FOLLOW_UP),
    "ends before its derive window opens": ({"a": window("derive", 600, 700), "b": {}}, FOLLOW_UP),
    'follows "a", which is unreachable': ({"a": OPENER | when("false"), "b": {}}, FOLLOW_UP),
    "1 > 2 is always false": ({"a": {}, "b": when("self.isSneaking() && 1 > 2")}, TWO_ROOTS),
    "var.n can only be 0, 1, 2, 3": ({"a": runs("var.n = math.min(var.n + 1, 3)"), "b": when("var.n > 3")}, TWO_ROOTS),
    "var.n can only be 0, 1, 2 ": ({"a": runs("if (var.n < 2) { var.n++ }"), "b": when("var.n > 3")}, TWO_ROOTS),
    "var.n can only be 0, 1 ": (
        {"a": runs("var.n += 1\nif (var.n > 1) { var.n = 0 }"), "b": when("var.n > 1")},
        TWO_ROOTS,
    ),
    "no script that can run sets var.other": ({"a": {}, "b": when("var.other")}, TWO_ROOTS),
    '"a" is written before it': ({"a": {}, "b": {}}, {"a": node(LEFT), "b": node(LEFT)}),
    '"c" is written before it': ({"a": {}, "b": {}, "c": {}}, {"a": node(LEFT, c=node(AUTO), b=node(AUTO))}),
    'group "g" blocks it': ({"a": OPENER | {"group": "g"}, "b": {"conditions": {"blocked_group": ["g"]}}}, FOLLOW_UP),
    "the input buffer keeps 3": (
        {"b": {}},
        {"b": node({"mode": "SEQUENCE", "time_window": 900, "inputs": [LEFT] * 4})},
    ),
    'starts their cooldown group "g"': ({"a": OPENER | cooldown(1000), "b": cooldown(1000)}, FOLLOW_UP),
    'for instance, the cooldown of group "g"': ({"a": OPENER | cooldown(450), "b": cooldown(1000)}, FOLLOW_UP),
    'changes to "c" at once': ({"a": OPENER, "b": {}, "c": {}}, {"a": node(LEFT, b=node(RIGHT), c=node(FORCE))}),
    "< 7 is always false": ({"a": {}, "b": when("self.getFood() > 6 && self.getFood() < 7")}, TWO_ROOTS),
    "isFlying() is always false": ({"a": {}, "b": when("self.isFlying() && !self.isFlying()")}, TWO_ROOTS),
    "every input was tried": ({"a": {}, "b": when("self.getState() == 'a'")}, TWO_ROOTS),
}


@pytest.mark.parametrize("words", PROOFS)
def test_unreachable_comes_with_its_proof_and_place(tmp_path, words):
    found = explored(tmp_path, *PROOFS[words], **ZERO)
    verdict = found["states"]["b"]
    assert (verdict["reachable"], found["complete"]) == (False, True)
    assert words in verdict["why"]
    assert f"sword.yml:{verdict['line']}:" in verdict["why"]


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("math.random() > 0.9999999", "chance"),
        ("datetime.timestamp() % 86400000 == 777", "clock"),
        ("self.getPosY() > 200", "not simulated"),
        ("self.getPing() > 200", "not simulated"),
        ("global.event == 1", "set from elsewhere"),
        ("self.getLevel() * self.getLevel() == 1369", "only some values"),
    ],
)
def test_what_is_not_varied_is_never_called_unreachable(tmp_path, condition, words):
    found = explored(tmp_path, {"a": {}, "b": when(condition)}, TWO_ROOTS)
    assert (found["states"]["b"]["reachable"], found["complete"]) == (None, False)
    assert words in found["states"]["b"]["why"]


def test_the_budget_ends_a_search_without_a_verdict(tmp_path):
    states = {"a": runs("var.n += 1"), "b": when("var.n > 1000000")}
    verdict = explored(tmp_path, states, TWO_ROOTS, "--budget", 500, **ZERO)["states"]["b"]
    assert verdict["reachable"] is None
    assert "budget of 500 steps" in verdict["why"]


@pytest.mark.parametrize(
    ("init", "step", "condition"),
    [
        ("var.n = 0", "var.n += 2", "var.n == 7"),
        ("var.n = []", "var.n.add(1)", "var.n.contains(2)"),
        ("var.n = ''", "var.n += 'x'", "var.n == 'y'"),
        ("var.n = 0", "var.n += self.getLivingEntitiesInRadius(3).size()", "var.n < 0"),
    ],
)
def test_a_search_that_can_prove_nothing_ends_early(tmp_path, init, step, condition):
    pack = api.load(
        write_controller(tmp_path, {"a": runs(step), "b": when(condition)}, TWO_ROOTS, action={"init": init})
    )
    spent = [0]
    verdict = explore(pack, pack.controllers["sword"], 200_000, 1, spent.append).states["b"]
    assert verdict.reachable is None
    assert "budget" not in str(verdict.why)
    assert max(spent) < 40_000
