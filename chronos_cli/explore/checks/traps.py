"""Looks for a state after which the player never has control again."""

from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.explore.checks.problem import Sighting
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import LAST_TICK, Moment
from chronos_cli.explore.search.moves import Moves
from chronos_cli.explore.search.player import combat_of
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.search.walk import Search
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on_all
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Entered
from chronos_cli.rules.controller.explored import control_never_returns

PLAYERS_CAUSES = ("input", "cancel", "derive", "pre_input", "skill")
# Longer than this is as good as never.
_PATIENCE_TICKS = 1200
_SHOWN_TICKS = 200


class Traps:
    def __init__(self, graph: EntryGraph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._focus = focus_on_all(graph)
        self._reported: set[str] = set()

    def from_entry(self, entry: Moment, stop_at: int) -> Sighting | None:
        """Control is back when no state runs, or when an input starts a move."""
        move = combat_of(entry.world).move
        if move is None or move.state.id in self._reported or self._ends_by_itself(entry):
            return None
        states = {move.state.id}
        for precision in (Precision.WINDOWS, Precision.TICKS):
            state_key = StateKey(self._graph, self._focus, precision)
            moves = Moves(self._graph, state_key, self._budget, walks=True)
            search = Search(state_key, moves, self._budget, entry.world.tick + _PATIENCE_TICKS)
            for moment, events in search.run([entry], stop_at - self._budget.spent):
                running = combat_of(moment.world).running_state()
                if running is None or any(map(_is_the_players, events)):
                    return None
                states.add(running)
            if not search.exhausted:
                return None
        self._reported |= states
        message = msg(
            '"{state}" does not give control back: a minute later a move still runs, and no input ends it',
            state=move.state.id,
        )
        mend = msg("let it end, or give it a cancel window, a move_cancel, or a next move under derive")
        scenario = entry.input_path.scenario(min(LAST_TICK, entry.world.tick + _SHOWN_TICKS))
        return Sighting(control_never_returns, Finding(move.state.source.span, message, mend), scenario)

    def _ends_by_itself(self, entry: Moment) -> bool:
        world = entry.world.copy()
        for _ in range(_PATIENCE_TICKS):
            frame = world.step()
            self._budget.spend(frame.events)
            if frame.state is None:
                return True
            if not self._budget.left:
                break
        return False


def _is_the_players(event: Event) -> bool:
    return isinstance(event, Entered) and event.cause in PLAYERS_CAUSES
