"""What a player may do at one moment, and doing it on the simulator."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from itertools import groupby
from operator import attrgetter

from chronos_cli.base.clock import TICK_MS
from chronos_cli.explore.search.budget import Budget
from chronos_cli.explore.search.input_path import InputPath, Moment
from chronos_cli.explore.search.player import buttons_of, combat_of
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.static.candidates import FactChange, changes_for
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.game.binding import TARGETS
from chronos_cli.game.events.event import Event
from chronos_cli.pack.records.combo import AUTO, FORCE, Input, Node
from chronos_cli.pack.records.steps.buttons import (
    ButtonDown,
    ButtonUp,
    Click,
    KeyDown,
    KeyUp,
    MouseDown,
    MouseUp,
    Press,
    SendAction,
)
from chronos_cli.pack.records.steps.general import Hurt, SetFacts
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.semantics.triggers import chord_orders
from chronos_cli.sim.actor.buttons import HOLD_MS, KEY_HOLD_MS
from chronos_cli.sim.world import World

# Searches start this late, so that a hold can have begun before the first input.
LEAD_IN_TICKS = KEY_HOLD_MS // TICK_MS
WALKING_SPEED = 0.2

_TAP_STEPS = {tap.sends: tap for tap in (Click, Press, SendAction)}
_HOLD_STEPS: dict[str, tuple[type[ButtonDown], type[ButtonUp]]] = {
    "MOUSE": (MouseDown, MouseUp),
    "KEY": (KeyDown, KeyUp),
}
_SPARE_INPUTS = [Input("ACTION", f"SPRINT{way}") for way in ("", "_LEFT", "_RIGHT", "_BACK")]
# To stop and go on is a fresh movement, and the other two hold many values each.
_SET_AGAIN = {"speed", "papi", "permissions"}

Act = Input | FactChange | Hurt
Play = tuple[Act, ...]


class Moves:
    """In an exact search a hold is a button that goes down now. In the others it is one that went down in good time."""

    def __init__(self, graph: EntryGraph, state_key: StateKey, budget: Budget, walks: bool = False) -> None:
        self._graph = graph
        self._precision = state_key.precision
        self._budget = budget
        self._worth_entering = state_key.focus.states
        self._plays: dict[tuple[Node | None, str | None, bool, bool], list[Play]] = {}
        focus, states = state_key.focus, graph.controller.states.values()
        self._changes = changes_for(focus)
        if (walks or state_key.precision is Precision.EXACT) and any(state.move_cancel > 0 for state in states):
            self._changes += [FactChange("speed", WALKING_SPEED), FactChange("speed", 0)]
        # A blow that takes no health still runs the damage script, and leaves alone what conditions see.
        gentle = "health" in focus.names and TARGETS not in focus.names
        self._blows: list[Play] = [(Hurt(0 if gentle else 1),)] if focus.hurts else []

    def thinned(self, alike: Callable[[Hashable], Hashable]) -> "Moves":
        """The same, with one value for each fact among those that are `alike`."""
        twin, kept = copy(self), dict[Hashable, FactChange]()
        for change in self._changes:
            kept.setdefault((change.fact, change.key, alike(change.value)), change)
        twin._changes = list(kept.values())
        return twin

    def at(self, moment: Moment) -> Iterator[Play]:
        world = moment.world
        move, facts, profession = combat_of(world).move, world.player.facts, world.player.settings.profession
        derives, cancels = (
            combat_of(world).runner.is_open("derive"),
            move is None or combat_of(world).runner.is_open("cancel"),
        )
        where = move.node if move else None, profession.text if profession else None, derives, cancels
        if where not in self._plays:
            self._plays[where] = self._inputs_at(*where)
        # At the lowest precision, replacing a pre-input leads nowhere that sending the other first does not.
        if self._precision is not Precision.WINDOWS or combat_of(world).pre_input is None:
            yield from self._plays[where]
        for device, button in buttons_of(world).down:
            yield (Input(f"{device}_HOLD_RELEASE", button),)
        yield from self._blows
        settled = self._just_set(moment)
        for fact, changes in groupby(self._changes, attrgetter("fact")):
            if fact not in settled:
                yield from ((each,) for each in changes if each.applied_to(facts) != getattr(facts, fact))

    def _just_set(self, moment: Moment) -> set[str]:
        """Setting these again at once leads where one step led before, and would try every pair of values."""
        last = next(moment.input_path.newest_first(), None)
        if self._precision is Precision.EXACT or last is None or last.at != moment.world.now:
            return set()
        return last.step.facts.keys() - _SET_AGAIN if isinstance(last.step, SetFacts) else set()

    def make(self, moment: Moment, play: Play) -> tuple[Moment, list[Event]]:
        """The moment is left as it is."""
        world, input_path = moment.world.copy(), moment.input_path
        events: list[Event] = []
        for act in play:
            if isinstance(act, FactChange):
                input_path = _deliver(world, input_path, SetFacts({act.fact: act.applied_to(world.player.facts)}))
            elif isinstance(act, Hurt):
                input_path = _deliver(world, input_path, act)
            elif act.type in _TAP_STEPS:
                input_path = _deliver(world, input_path, _TAP_STEPS[act.type](act.value))
            else:
                input_path = self._hold_or_release(world, input_path, act, events)
        events += world.player.events
        world.player.events = []
        self._budget.spend(events)
        return Moment(world, input_path), events

    def _hold_or_release(self, world: World, input_path: InputPath, act: Input, events: list[Event]) -> InputPath:
        device = act.type.partition("_")[0]
        button = device, act.value
        down, up = (step(act.value) for step in _HOLD_STEPS[device])
        releases = act.type.endswith("_RELEASE")
        if button in buttons_of(world).down:
            return _deliver(world, input_path, up) if releases else input_path
        if self._precision is Precision.EXACT:
            return _deliver(world, input_path, down)
        last_up = (step.at for step in input_path.newest_first() if step.step == up)
        began = int(max(world.now - HOLD_MS[device], next(last_up, 0)))
        buttons_of(world).take(down, began)
        input_path = input_path.then(began, down)
        while buttons_of(world).down[button] is not None:
            events += world.step().events
            self._budget.spend()
        return _deliver(world, input_path, up) if releases else input_path

    def _inputs_at(self, node: Node | None, profession: str | None, derives: bool, cancels: bool) -> list[Play]:
        graph = self._graph
        children, roots = self._wanted(node.children if node else ()), self._wanted(graph.controller.roots)
        nearby = [*children, *roots]
        joined = [each for each in graph.nodes if each.trigger.mode != "OR"]
        # An input that starts nothing here may still be the first of a sequence, or a hold for a later release.
        inputs = self._sent_by(
            {Precision.WINDOWS: nearby, Precision.TICKS: nearby + joined}.get(self._precision, graph.controller.nodes())
        )
        inputs += [each for cast in graph.casts if cast.profession.id == profession for each in cast.inputs]
        if joined and self._precision is Precision.EXACT:
            inputs += _SPARE_INPUTS
        inputs += [each.without_release() for each in inputs]
        if self._precision is Precision.WINDOWS:
            # An input that meets a shut window changes nothing that this precision can see.
            roots = [root for root in roots if cancels and not (node and root is node.root)]
            nearby = [*(children if derives else ()), *roots]
            heard = {*self._sent_by(nearby), *(each for cast in graph.casts if cancels for each in cast.inputs)}
            # A held skill may be aimed before the window opens.
            heard |= {
                cast.input for cast in graph.casts if cast.input and cast.inputs[1:] and cast.skill.trigger != "PRESS"
            }
            heard |= {each.without_release() for each in inputs if "_RELEASE" in each.type}
            inputs = [each for each in inputs if each in heard]
        plays: list[Play] = [(each,) for each in dict.fromkeys(inputs)]
        return (
            plays if self._precision is Precision.EXACT else plays + [play for each in nearby for play in at_once(each)]
        )

    def _wanted(self, nodes: Iterable[Node]) -> list[Node]:
        return [node for node in nodes if self._worth_entering is None or node.state in self._worth_entering]

    def _sent_by(self, nodes: Iterable[Node]) -> list[Input]:
        return [
            each
            for node in nodes
            for each in node.trigger.inputs
            if each.type not in (AUTO, FORCE)
            and not (each.type.startswith("KEY_") and each.value in self._graph.skill_slots)
        ]


def at_once(node: Node) -> list[Play]:
    """The ways to send all of an AND or a SEQUENCE together."""
    orders = chord_orders(node.trigger)
    if node.trigger.mode == "SEQUENCE":
        # Its first inputs may be in the history already.
        return [order[sent:] for order in orders for sent in range(len(order) - 1)]
    return list(orders)


def _deliver(world: World, input_path: InputPath, step: Step) -> InputPath:
    input_path = input_path.then(world.now, step)
    world.deliver(step)
    return input_path
