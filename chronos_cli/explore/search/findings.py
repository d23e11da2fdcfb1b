"""What the searches find. A state counts as found only once a replay from the start has entered it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from chronos_cli.base.span import Span
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import Moment, replay, tidied
from chronos_cli.explore.search.walk import Cost
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Entered, Failed, Refused
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.combo import Node
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.controller.combat import Move
from chronos_cli.sim.frame import Frame

_TELLING_REASONS = ("blocked_group", "cooldown", "condition")

Place = tuple[str, Node | None]


class Witness(NamedTuple):
    """A scenario that ends on the tick of `event`."""

    scenario: Scenario
    event: Event


class Findings:
    """`places` has a way to each node, and to each state that is entered without one; those are not replayed."""

    def __init__(self, pack: Pack, budget: Budget) -> None:
        self.pack = pack
        self.budget = budget
        self.states: dict[str, Witness] = {}
        self.costs: dict[str, Cost] = {}
        self.unconfirmed: set[str] = set()
        self.places: dict[Place, Scenario] = {}
        self.errors: dict[Span, Witness] = {}
        self.refusals: dict[str, Event] = {}
        self._failed_at: set[Span] = set()

    def note(self, moment: Moment, events: list[Event]) -> None:
        self.note_checked(moment, events)
        for event in events:
            if isinstance(event, Entered):
                self._note_entry(moment, event.state)
            elif isinstance(event, Refused) and event.reason in _TELLING_REASONS and event.state is not None:
                self.refusals[event.state] = event

    def note_checked(self, moment: Moment, events: list[Event]) -> None:
        """Only what the further checks need."""
        for event in events:
            if isinstance(event, Entered) and isinstance(move := event.subject, Move):
                if (move.state.id, move.node) not in self.places:
                    self.places[move.state.id, move.node] = moment.input_path.scenario(moment.world.tick)
            elif isinstance(event, Failed) and event.span and event.span not in self._failed_at:
                self._failed_at.add(event.span)
                self._witness(moment, partial(_fails_at, event.span))

    def note_failures(self, scenario: Scenario, frame: Frame) -> None:
        for event in frame.events:
            if isinstance(event, Failed) and event.span and event.span not in self.errors:
                self.errors[event.span] = _ending_at(scenario, frame, event)

    def _note_entry(self, moment: Moment, state: str) -> None:
        cost = moment.input_path.length, moment.world.tick
        if state in self.costs and self.costs[state] <= cost:
            return
        if found := self._witness(moment, lambda event: isinstance(event, Entered) and event.state == state):
            self.states[state], self.costs[state] = found, cost
        else:
            self.unconfirmed.add(state)

    def _witness(self, moment: Moment, wanted: Callable[[Event], bool]) -> Witness | None:
        scenario = moment.input_path.scenario(moment.world.tick)
        for attempt in (tidied(scenario), scenario):
            for _, frame in replay(self.pack, attempt, self.budget):
                self.note_failures(attempt, frame)
                if event := next(filter(wanted, frame.events), None):
                    return _ending_at(attempt, frame, event)
        return None


def _ending_at(scenario: Scenario, frame: Frame, event: Event) -> Witness:
    steps = tuple(step for step in scenario.steps if step.at <= frame.ms)
    return Witness(scenario._replace(steps=steps, until=frame.ms), event)


def _fails_at(span: Span, event: Event) -> bool:
    return isinstance(event, Failed) and event.span == span
