import pytest

from chronos_cli import api
from chronos_cli.aria.parsing.parser import parse
from chronos_cli.aria.runtime.interpreter import run
from chronos_cli.aria.scope import Scope
from chronos_cli.explore.explorer import explore
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on
from support.exploring import LEFT, node, when, write_controller


def test_the_steps_of_a_script_are_spent():
    budget = Budget(1000)
    with budget.meter.running():
        run(parse("n = 0\nwhile (n < 5000) { n += 1 }"), Scope())
    budget.spend()
    assert budget.spent > 50


@pytest.mark.parametrize("count", [10, 60])
def test_a_budget_in_step_with_the_siblings_is_enough(tmp_path, count):
    states = {f"s{level}": when(f"self.getLevel() == {level}") for level in range(count)}
    pack = api.load(write_controller(tmp_path, states, {name: node(LEFT) for name in states}))
    found = explore(pack, pack.controllers["sword"], 400 * count, 120 * count)
    assert found.checked
    assert all(verdict.reachable for verdict in found.states.values())


def test_each_sibling_lists_one_rival_and_the_focus_still_has_all(tmp_path):
    states = {f"s{level}": when(f"self.getLevel() == {level}") for level in range(30)}
    pack = api.load(write_controller(tmp_path, states, {name: node(LEFT) for name in states}))
    graph = EntryGraph(pack, pack.controllers["sword"])
    assert sum(map(len, graph.states_before.values())) == 29
    assert focus_on(graph, "s20", wide=False).states == set(list(states)[:21])
