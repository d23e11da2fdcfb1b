"""Looks for a derive or cancel window that is open on fewer than two ticks in a row."""

from collections.abc import Iterator

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.diagnostic import Finding
from chronos_cli.base.message import msg
from chronos_cli.explore.checks.problem import Sighting
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import Moment
from chronos_cli.explore.search.moves import Moves, Play, at_once
from chronos_cli.explore.search.player import combat_of
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on_all
from chronos_cli.game.events.server import Buffered, Entered
from chronos_cli.pack.records.combo import Node
from chronos_cli.rules.controller.explored import tight_link
from chronos_cli.semantics.triggers import closing_inputs
from chronos_cli.sim.controller.combat import Move

_LONGEST_TICKS = 1200
_TAIL_TICKS = 10


class TightLinks:
    def __init__(self, graph: EntryGraph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._moves = Moves(graph, StateKey(graph, focus_on_all(graph), Precision.WINDOWS), budget)
        self._reported: set[tuple[str, str]] = set()

    def from_entry(self, entry: Moment, by_player: bool) -> Iterator[Sighting]:
        """A state that an input entered can take another on the same tick, before `entry`."""
        move = combat_of(entry.world).move
        if move is None:
            return
        roots = [root for root in self._graph.controller.roots if not move.node or root is not move.node.root]
        for window, nodes in (("derive", move.node.children if move.node else ()), ("cancel", roots)):
            followers = [node for node in nodes if closing_inputs(node)]
            if followers and move.state.windows.get(window) and (move.state.id, window) not in self._reported:
                found = self._measure(entry, move, window, by_player)
                if found and (found[0] or window == "derive"):
                    self._reported.add((move.state.id, window))
                    yield self._problem(move, window, followers, *found)

    def _measure(self, entry: Moment, move: Move, window: str, by_player: bool) -> tuple[int, Moment] | None:
        """On how many ticks in a row it is open, and the moment to aim at. None if that is two or more."""
        world, ranges = entry.world.copy(), move.state.windows[window]
        runner, entries = combat_of(world).runner, combat_of(world).runner.entries
        was_open = by_player and any(part.start <= 0 <= part.end for part in ranges)
        longest, aim = int(was_open), None
        for _ in range(_LONGEST_TICKS):
            if runner.action is None or runner.entries != entries:
                # With no state running, any root may start: the cancel window just runs on into that.
                if window == "cancel" and was_open and runner.action is None:
                    return None
                return longest, aim or entry
            is_open = runner.is_open(window)
            if is_open and was_open:
                return None
            if (is_open and not longest) or (aim is None and runner.state_time >= ranges[0].start):
                aim = Moment(world.copy(), entry.input_path)
            longest, was_open = max(longest, is_open), is_open
            self._budget.spend(world.step().events)
        return None

    def _problem(self, move: Move, window: str, followers: list[Node], ticks: int, aim: Moment) -> Sighting:
        plays: list[Play] = [
            play for node in followers for play in at_once(node) or [(each,) for each in sorted(closing_inputs(node))]
        ]
        tries = [self._moves.make(aim, play) for play in plays]
        taken = (after for after, events in tries if any(isinstance(event, Entered | Buffered) for event in events))
        shown = next(taken, tries[0][0])
        values = {
            "window": window,
            "state": move.state.id,
            "next": [msg('"{name}"', name=node.state) for node in followers],
        }
        if ticks:
            message = msg('the {window} window of "{state}" gives only one tick to continue to {next}', **values)
            effect = msg("the player has only {ms} ms to press, so a little lag can make it fail", ms=TICK_MS)
        else:
            message = msg(
                'the {window} window of "{state}" is never open on a tick, so {next} cannot follow through it', **values
            )
            effect = msg("the input is always too early or too late")
        mend = msg("keep it open for {ms} ms or more, after speed, and before the state ends", ms=2 * TICK_MS)
        span = move.state.source.section("windows").key_span(window)
        finding = Finding(span, message, mend, effect=effect)
        return Sighting(tight_link, finding, shown.input_path.scenario(shown.world.tick + _TAIL_TICKS))
