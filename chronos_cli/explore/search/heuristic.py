"""A guess at how far a moment is from entering a state. It only orders a search, and decides nothing."""

from chronos_cli.aria.values import to_number, truthy
from chronos_cli.explore.search.player import combat_of
from chronos_cli.explore.search.walk import Rank
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.sim.world import World


class Heuristic:
    """The false conditions on the way; how far their variables are from their numbers; the moves still to make."""

    def __init__(self, graph: EntryGraph, goal: str) -> None:
        states = graph.controller.states
        self._path = next((node.path() for node in graph.nodes if node.state == goal), [goal])
        self._tests = []
        for condition in [states[name].condition for name in self._path if name in states]:
            parts = graph.parts.of(condition)
            names = [read.name for part in parts for read in part.reads]
            variables = [name.removeprefix("var.") for name in names if name.startswith("var.")]
            numbers = [value for part in parts for value in part.literals() if isinstance(value, float)]
            if condition:
                self._tests.append((condition, variables, numbers))

    def __call__(self, world: World) -> Rank:
        # A condition may write to a variable.
        scripts, move = world.copy().player.scripts, combat_of(world).move
        unmet, gap = 0, 0.0
        for condition, variables, numbers in self._tests:
            if not truthy(scripts.run_server(condition)[1]):
                unmet += 1
                values = [to_number(scripts.scope.variables.get(name)) for name in variables]
                gap += _gap(values, numbers)
        on_the_way = not unmet and move is not None and move.state.id in self._path
        return unmet, gap, -self._path.index(move.state.id) - 1 if move and on_the_way else 0


def _gap(values: list[float], numbers: list[float]) -> float:
    """Variables and numbers mostly alternate, as in `var.a >= 3 && var.b >= 50`."""
    if len(values) == len(numbers):
        return sum(abs(value - number) for value, number in zip(values, numbers, strict=True))
    return sum(abs(value - max(numbers)) for value in values) if numbers else 0
