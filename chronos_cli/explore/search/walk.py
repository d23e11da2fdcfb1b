"""Visits the game states that a player can reach: fewest steps first, then earliest."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count

from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import LAST_TICK, Moment
from chronos_cli.explore.search.moves import Moves
from chronos_cli.explore.search.player import controller_of
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Entered
from chronos_cli.sim.world import World

# Each waiting moment holds a world, so this bounds the memory.
_MOST_WAITING = 25_000
# A sweep tells larger numbers apart only by their size.
_SMALL_COUNT = 6

Cost = tuple[int, int]
Rank = tuple[float, ...]
Key = tuple[Hashable, tuple[Hashable, ...]]
Arrival = tuple[Moment, list[Event]]


class Search:
    """`floor` is the least cost of anything not yet looked at. `exhausted` is true once nothing at all is left.

    `cut_short` says that moments were left out: late ones, or those in which the variable `runaway` has run away.
    """

    def __init__(self, state_key: StateKey, moves: Moves, budget: Budget, last_tick: int = LAST_TICK) -> None:
        self.floor: Cost = (0, 0)
        self.exhausted = False
        self.cut_short = False
        self.runaway: str | None = None
        self._state_key = state_key
        self._moves = moves
        self._budget = budget
        self._last_tick = last_tick
        self._best: dict[Hashable, Cost] = {}
        self._waiting: list[tuple[Rank, Cost, int, Key, bool, Moment]] = []
        self._turns = count()

    def run(self, starts: Iterable[Moment], allowance: int) -> Iterator[Arrival]:
        """Each moment that is reached, with the events on the way there. It spends about `allowance` at most."""
        stop_at = self._budget.spent + allowance
        for start in starts:
            yield start, start.world.player.events
            self._offer(start, self._state_key.key(start.world))
        while self._waiting:
            if self._budget.spent >= stop_at or len(self._waiting) > _MOST_WAITING:
                return
            rank, self.floor, _, key, acts, moment = heapq.heappop(self._waiting)
            if acts:
                for play in self._moves.at(moment):
                    after, events = self._moves.make(moment, play)
                    if _keeps_controller(after.world):
                        yield after, events
                        self._offer(after, self._state_key.key(after.world))
            elif self._best.get((id(moment.input_path.start), key), self.floor) == self.floor:
                # What the player can do here costs a step more, so it waits its turn.
                dearer = self.floor[0] + 1, self.floor[1]
                heapq.heappush(self._waiting, (rank, dearer, next(self._turns), key, True, moment))
                yield from self._wait(moment, key, stop_at)
        self.exhausted = self._budget.spent < stop_at

    def _wait(self, moment: Moment, key: Key, stop_at: int) -> Iterator[Arrival]:
        """Lets time pass until the moment looks different."""
        later = Moment(moment.world.copy(), moment.input_path)
        world, state_key = later.world, self._state_key
        while self._budget.spent < stop_at:
            events = world.step().events
            self._budget.spend(events)
            if not _keeps_controller(world):
                return
            yield later, events
            now = state_key.key(world)
            if now == key and state_key.precision is not Precision.EXACT:
                change = state_key.next_change(world)
                if change is None or change > self._last_tick or any(isinstance(event, Entered) for event in events):
                    return
                if change > world.tick:
                    world.skip(change - world.tick)
                    now = state_key.key(world)
            if now != key or state_key.precision is Precision.EXACT:
                self._offer(later, now)
                return

    def _offer(self, moment: Moment, key: Key) -> None:
        cost = moment.input_path.length, moment.world.tick
        if cost[1] > self._last_tick:
            self.cut_short = True
        elif runaway := self._state_key.runaway(moment.world):
            self.cut_short, self.runaway = True, runaway
        elif self._admits(moment, key, cost):
            heapq.heappush(self._waiting, (self._rank(moment), cost, next(self._turns), key, False, moment))

    def _admits(self, moment: Moment, key: Key, cost: Cost) -> bool:
        start = moment.input_path.start
        best = self._best.get((id(start), key))
        if best is None or cost < best:
            self._best[id(start), key] = cost
        return best is None or cost < best

    def _rank(self, moment: Moment) -> Rank:
        return ()


class Sweep(Search):
    """Sees each place, and each value of each variable on each stretch of a state, but not each combination."""

    def __init__(self, state_key: StateKey, moves: Moves, budget: Budget) -> None:
        super().__init__(state_key, moves.thinned(_magnitude), budget)

    def _admits(self, moment: Moment, key: Key, cost: Cost) -> bool:
        start, (place, seen) = moment.input_path.start, key
        values = (bool(start.targets), start.profession), *map(_magnitude, seen)
        marks = [place, *((self._state_key.stretch(moment.world), *pair) for pair in enumerate(values))]
        new = [mark for mark in marks if mark not in self._best]
        self._best |= dict.fromkeys(new, cost)
        return bool(new)


class Climb(Search):
    """Always goes on from the moment that `heuristic` puts nearest to the goal. It is quick, but may take a detour."""

    def __init__(self, state_key: StateKey, moves: Moves, budget: Budget, heuristic: Callable[[World], Rank]) -> None:
        super().__init__(state_key, moves, budget)
        self._heuristic = heuristic

    def _rank(self, moment: Moment) -> Rank:
        return self._heuristic(moment.world)


def _magnitude(value: Hashable) -> Hashable:
    return (value > 0, math.frexp(value)[1]) if isinstance(value, int | float) and abs(value) > _SMALL_COUNT else value


def _keeps_controller(world: World) -> bool:
    return (
        world.player.settings.controller is not None and controller_of(world) == world.player.settings.controller.text
    )
