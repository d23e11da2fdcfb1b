"""A graph as boxes and arrows, and the graph of a controller's combos."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from chronos_cli.base.message import Message, msg
from chronos_cli.game.binding import Entering
from chronos_cli.pack.records.combo import AUTO, FORCE, Chain, Node, Trigger
from chronos_cli.pack.records.controller import Controller
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.state import State
from chronos_cli.semantics.links import linking_key, nodes_from_root
from chronos_cli.semantics.state_calls import state_calls

Line = Message | str

_LONGEST_SCRIPT = 48


class Shape(StrEnum):
    STATE = "state"
    SOURCE = "source"
    DRIVEN = "driven"
    UNREACHED = "unreached"


class Stroke(StrEnum):
    PLAIN = "plain"
    AUTO = "auto"
    FORCE = "force"
    LOOP = "loop"
    SCRIPT = "script"
    CLIP = "clip"


class Box(NamedTuple):
    id: str
    lines: tuple[Line, ...]
    shape: Shape


class Arrow(NamedTuple):
    source: str
    target: str
    lines: tuple[Line, ...]
    stroke: Stroke


class Cluster(NamedTuple):
    id: str
    title: Line
    boxes: list[Box]
    clusters: list["Cluster"]


class _StateCall(NamedTuple):
    """`caller` is a state's id or, with `by_action`, an action's key. `state` is None where the script works it out."""

    caller: str
    by_action: bool
    function: str
    way: Entering
    state: str | None


class Graph:
    """Ids are numbered, so that a name from the pack is only ever a label."""

    def __init__(self, title: Line) -> None:
        self.top = Cluster("top", title, [], [])
        self.arrows: list[Arrow] = []
        self._numbers = count(1)

    def cluster(self, inside: Cluster, title: Line) -> Cluster:
        inside.clusters.append(Cluster(f"c{next(self._numbers)}", title, [], []))
        return inside.clusters[-1]

    def box(self, inside: Cluster, shape: Shape, *lines: Line) -> str:
        inside.boxes.append(Box(f"n{next(self._numbers)}", lines, shape))
        return inside.boxes[-1].id

    def arrow(self, source: str, target: str, stroke: Stroke, *lines: Line) -> None:
        self.arrows.append(Arrow(source, target, lines, stroke))


def brief(script: Script) -> str:
    text = " ".join(script.text.split())
    return text if len(text) <= _LONGEST_SCRIPT else text[: _LONGEST_SCRIPT - 1] + "…"


def combo_graph(controller: Controller) -> Graph:
    """A state has a box for each of its nodes, since what may follow it differs from node to node."""
    graph = Graph(msg('combos of controller "{name}"', name=controller.id))
    boxes: dict[Node, str] = {}
    for chain in controller.chains.values():
        boxes |= _draw_chain(graph, controller, chain)
    _draw_scripts(graph, controller, boxes)
    return graph


def _draw_chain(graph: Graph, controller: Controller, chain: Chain) -> dict[Node, str]:
    default = chain.id == controller.default_chain
    title = msg('chain "{name}" (default)', name=chain.id) if default else msg('chain "{name}"', name=chain.id)
    cluster = graph.cluster(graph.top, title)
    start = graph.box(cluster, Shape.SOURCE, msg("no move") if default else msg("skill"))
    boxes = {node: _state_box(graph, cluster, controller, node.state, Shape.STATE) for node in chain.nodes()}
    for node, box in boxes.items():
        if node.parent:
            graph.arrow(boxes[node.parent], box, _stroke(node.trigger), *_inputs(node))
        else:
            # A skill starts at its entry whatever that root's input is.
            graph.arrow(start, box, Stroke.PLAIN, *(_inputs(node) if default else ()))
        for child in () if node.derive else node.children:
            graph.arrow(box, boxes[child], Stroke.LOOP, linking_key(node, child), *_inputs(child))
    return boxes


def _state_box(graph: Graph, cluster: Cluster, controller: Controller, name: str, shape: Shape) -> str:
    state = controller.states.get(name)
    if state is None:
        return graph.box(cluster, Shape.UNREACHED, name, msg("no such state"))
    return graph.box(cluster, shape, name, *_details(state, controller.id))


def _details(state: State, controller_id: str) -> Iterator[Line]:
    if state.owner != controller_id:
        yield msg('from "{controller}"', controller=state.owner)
    if state.condition and state.condition.constant is not True:
        yield msg("if {condition}", condition=brief(state.condition))
    if state.cooldown and state.cooldown.time:
        time = state.cooldown.time
        yield msg("cooldown by script") if time.constant is None else msg("cooldown {ms} ms", ms=time.constant)


def _stroke(trigger: Trigger) -> Stroke:
    return Stroke.FORCE if trigger.is_force else Stroke.AUTO if trigger.is_auto else Stroke.PLAIN


def _inputs(node: Node) -> list[Line]:
    trigger = node.trigger
    if not trigger.inputs:
        return [msg("no input")]
    if trigger.is_force:
        return [FORCE, msg("in the derive window")] if node.force_in_derive else [FORCE]
    if trigger.is_auto:
        return [AUTO]
    first, *rest = map(str, trigger.inputs)
    if trigger.mode == "SEQUENCE":
        return [first, *(msg("then {input}", input=each) for each in rest), msg("in {ms} ms", ms=trigger.time_window)]
    if trigger.mode == "AND":
        return [first, *(msg("and {input}", input=each) for each in rest)]
    return [first, *(msg("or {input}", input=each) for each in rest)]


def _draw_scripts(graph: Graph, controller: Controller, boxes: dict[Node, str]) -> None:
    """Only `forceEnterStateFromRoot` takes a node. The other calls enter a state outside every combo."""
    calls = list(_state_calls(controller))
    from_root = {state: boxes[node] for state, node in nodes_from_root(controller).items()}
    places: dict[str, list[str]] = {}
    for node, box in boxes.items():
        places.setdefault(node.state, []).append(box)
    entered = [call.state for call in calls if call.state is not None and call.way is not Entering.FROM_ROOT]
    names = dict.fromkeys([*entered, *(name for name in controller.states if name not in places)])
    if not (names or calls):
        return
    cluster = graph.cluster(graph.top, msg("outside the combos"))
    outside = {
        name: _state_box(graph, cluster, controller, name, Shape.DRIVEN if name in entered else Shape.UNREACHED)
        for name in names
    }
    callers = dict.fromkeys(call.caller for call in calls if call.by_action)
    action_boxes = {key: graph.box(cluster, Shape.SOURCE, key) for key in callers}
    for caller, by_action, function, way, name in calls:
        if name is None:
            target = graph.box(cluster, Shape.UNREACHED, msg("a state that the script works out"))
        elif way is not Entering.FROM_ROOT:
            target = outside[name]
        else:
            target = from_root.get(name) or graph.box(cluster, Shape.SOURCE, msg("no move"))
        sources = [action_boxes[caller]] if by_action else [*places.get(caller, ()), outside.get(caller)]
        for source in filter(None, sources):
            graph.arrow(source, target, Stroke.SCRIPT, function)


def _state_calls(controller: Controller) -> Iterator[_StateCall]:
    for key, script in (("action.init", controller.on_init), ("action.damage", controller.on_damage)):
        if script:
            yield from (_StateCall(key, True, *call) for call in _calls_in([script]))
    for name, state in controller.states.items():
        yield from (_StateCall(name, False, *call) for call in _calls_in(state.scripts()))


def _calls_in(scripts: list[Script]) -> list[tuple[str, Entering, str | None]]:
    found = (each for script in scripts for each in state_calls(script))
    return list(dict.fromkeys((call.name, way, state) for call, way, state in found))
