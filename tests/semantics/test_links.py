"""The rules, explore's proofs and the simulator agree on which node can follow which."""

import pytest

from chronos_cli import api
from chronos_cli.explore.static.entry_graph import EntryGraph
from support.exploring import AUTO, FORCE, LEFT, RIGHT, node, runs, when, window, write_controller
from support.packs import write_pack
from support.playing import entered, frames_of, script

DERIVES = window("derive", 100, 400)
BLOCKED = {"conditions": {"blocked_group": "attack"}}
IN_DERIVE = node(FORCE) | {"force_window": "derive"}
BOTH = {"mode": "AND", "inputs": [LEFT, RIGHT]}


def after_first(**children):
    return {"first": node(LEFT, **children)}


def judged(folder, states, combo):
    """What the rules say of links, whether explore thinks that `late` might be entered, and whether it is in play."""
    write_controller(folder, {"first": DERIVES, "early": {}, "late": {}} | states, combo)
    pack = api.load(folder)
    rules = {each.rule for each in api.validate(pack)} & {"shadowed-branch", "no-derive-window"}
    possible = "late" in EntryGraph(pack, pack.controllers["sword"]).states
    played = set()
    for at in range(50, 650, 50):
        steps = ["at: 0, click: LEFT", f"at: {at}, click: RIGHT", f"at: {at}, click: LEFT"]
        write_pack(folder, script(*steps, until="1200"))
        played |= {state for _, state in entered(frames_of(folder / "script.yml", force=True))}
    return rules, possible, "late" in played


SHADOWED = {
    "a condition that is a number above 0": (
        {"early": when(1)},
        after_first(early=node(RIGHT), late=node(RIGHT)),
    ),
    "blocked by a group that the parent is not in": (
        {"early": BLOCKED},
        after_first(early=node(RIGHT), late=node(RIGHT)),
    ),
    "no group blocks an AUTO node": (
        {"first": {"group": "attack"}, "early": BLOCKED},
        after_first(early=node(AUTO), late=node(AUTO)),
    ),
    "the same chord twice": ({}, after_first(early=node(BOTH), late=node(BOTH))),
    "both forced in the derive window": ({}, after_first(early=IN_DERIVE, late=IN_DERIVE)),
    "a cancel window that never opens": (
        {"first": window("cancel", -200, -100)},
        {"first": node(LEFT), "late": node(LEFT)},
    ),
}


@pytest.mark.parametrize("case", SHADOWED)
def test_a_shadowed_branch_is_dead_for_all(tmp_path, case):
    assert judged(tmp_path, *SHADOWED[case]) == ({"shadowed-branch"}, False, False)


OPEN = {
    "blocked by the parent's group": (
        {"first": DERIVES | {"group": "attack"}, "early": BLOCKED},
        after_first(early=node(RIGHT), late=node(RIGHT)),
    ),
    "a tree that can be cancelled": ({"first": window("cancel", 100, 400)}, {"first": node(LEFT), "late": node(LEFT)}),
    "AUTO needs no window, even beside a windowed FORCE": (
        {"first": {}},
        after_first(late=node({"mode": "OR", "inputs": [FORCE, AUTO]}) | {"force_window": "derive"}),
    ),
    "an input before the window of a forced sibling": (
        {"first": {"windows": {"derive": {"start": 50, "end": 400}}}},
        after_first(early=IN_DERIVE, late=node(RIGHT)),
    ),
}


@pytest.mark.parametrize("case", OPEN)
def test_an_open_branch_is_open_for_all(tmp_path, case):
    assert judged(tmp_path, *OPEN[case]) == (set(), True, True)


def test_a_derive_window_open_from_the_start_forces_at_once(tmp_path):
    combo = after_first(early=IN_DERIVE, late=node(RIGHT))
    assert judged(tmp_path, {"first": window("derive", 0, 400)}, combo) == (set(), False, False)


def test_a_script_forces_only_the_first_node_of_a_state(tmp_path):
    states = {"first": DERIVES | runs("self.forceEnterStateFromRoot('early')", at=50), "other": when(False)}
    combo = {"first": node(LEFT), "early": node(AUTO), "other": node(RIGHT, early=node(AUTO, late=node(AUTO)))}
    assert judged(tmp_path, states, combo) == (set(), False, False)


@pytest.mark.parametrize(
    ("start", "end", "speed", "opens"),
    [(110, 140, 1, False), (110, 150, 1, True), (165, 165, 1.1, True), (500, 600, 1, True), (510, 600, 1, False)],
)
def test_a_window_opens_only_on_a_tick_of_the_state(tmp_path, start, end, speed, opens):
    states = {"first": window("derive", start, end) | {"speed": speed}}
    assert judged(tmp_path, states, after_first(late=node(RIGHT))) == (set(), opens, opens)
