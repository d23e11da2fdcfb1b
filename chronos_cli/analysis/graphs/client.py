"""The graph of a client machine, in either dialect."""

from collections.abc import Iterator, Mapping

from chronos_cli.analysis.graphs.combos import Cluster, Graph, Line, Shape, Stroke, brief
from chronos_cli.base.message import counted, msg
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.client import ANY_STATE, Client, ClientState, SubController, Transition

_MOST_DRIVERS = 4


def client_graph(pack: Pack, client: Client) -> Graph:
    graph = Graph(msg('client machine "{name}"', name=client.id))
    for sub in client.subs.values():
        drivers: dict[str, list[str]] = {}
        for name, driver in _drivers(pack, client.id, sub.name):
            if state := sub.leaf(name):
                drivers.setdefault(state.name, []).append(driver)
        _Drawing(graph, sub, drivers).draw()
    return graph


def _drivers(pack: Pack, client_id: str, sub_name: str) -> Iterator[tuple[str | None, str]]:
    """Each client state that the server plays in this sub-controller, with what plays it."""
    for controller in pack.users_of(client_id):
        for state in controller.states.values():
            if state.sub_controller == sub_name:
                yield state.client_state, f"{state.owner}/{state.id}"
    forms = pack.forms
    if forms and (forms.client_id, forms.sub_controller) == (client_id, sub_name):
        named = [(attack.animation, attack.name) for attack in forms.attacks()]
        named += [(skill.animation, skill.id) for skill in forms.skills.values()]
        named += [(form.switch_animation, f"{form.id}/switch") for form in forms.forms.values()]
        yield from ((animation.text, driver) for animation, driver in named if animation)


class _Drawing:
    """One sub-controller. A group has a box inside its cluster, for the arrows that meet the whole group."""

    def __init__(self, graph: Graph, sub: SubController, drivers: Mapping[str, list[str]]) -> None:
        self.graph = graph
        self.sub = sub
        self.drivers = drivers
        self.cluster = graph.cluster(graph.top, msg('sub-controller "{name}"', name=sub.name))
        self.boxes: dict[str, str] = {}

    def draw(self) -> None:
        sub, graph = self.sub, self.graph
        self._draw_states()
        reserved = [] if sub.follows_transitions else [name for name in sub.states if name in RESERVED]
        start = graph.box(self.cluster, Shape.SOURCE, msg("first true") if reserved else msg("start"))
        for place, name in enumerate(reserved, 1):
            graph.arrow(start, self.boxes[name], Stroke.PLAIN, f"{place}. {RESERVED[name].shown}")
        if sub.initial_state in self.boxes and "idle" not in reserved:
            graph.arrow(start, self.boxes[sub.initial_state], Stroke.PLAIN, *([msg("otherwise")] if reserved else []))
        if self.drivers:
            server = graph.box(self.cluster, Shape.SOURCE, msg("server"))
            for name in filter(self.drivers.__contains__, sub.states):
                graph.arrow(server, self.boxes[name], Stroke.SCRIPT, *_some(self.drivers[name]))
        firing = [transition for transition in sub.transitions if transition.fires]
        for place, transition in enumerate(firing, 1):
            stroke = Stroke.PLAIN if transition.when else Stroke.AUTO
            self._join(transition.origin, transition.target, stroke, *_terms(transition, place))
        for transition in sub.transitions:
            if not transition.fires:
                self._join(transition.origin, transition.target, Stroke.CLIP, msg("blend only"))
        for state in sub.states.values():
            for other, clip in state.in_clips.items():
                self._join(other, state.name, Stroke.CLIP, f"in: {clip}")
            for other, clip in state.to_clips.items():
                self._join(state.name, other, Stroke.CLIP, f"to: {clip}")

    def _draw_states(self) -> None:
        sub, graph = self.sub, self.graph
        clusters: dict[tuple[str, ...], Cluster] = {(): self.cluster}
        for group in sub.groups.values():
            inside = graph.cluster(clusters[group.groups], msg('group "{name}"', name=group.name))
            clusters[(*group.groups, group.name)] = inside
            self.boxes[group.name] = graph.box(inside, Shape.SOURCE, group.name)
        entered = [sub.initial_state, *(each.target for each in sub.transitions if each.fires)]
        reached = {state.name for state in map(sub.leaf, entered) if state}
        reached |= set() if sub.follows_transitions else RESERVED.keys()
        for state in sub.states.values():
            shape = Shape.STATE if state.name in reached else Shape.UNREACHED
            shape = Shape.DRIVEN if state.name in self.drivers else shape
            self.boxes[state.name] = graph.box(clusters[state.groups], shape, state.name, *_playing(state))
        for group in sub.groups.values():
            self._join(group.name, group.initial_state, Stroke.AUTO, msg("starts in"))

    def _join(self, source: str | None, target: str | None, stroke: Stroke, *lines: Line) -> None:
        if source is not None and target is not None:
            self.graph.arrow(self._box(source), self._box(target), stroke, *lines)

    def _box(self, name: str) -> str:
        if name == ANY_STATE and name not in self.boxes:
            self.boxes[name] = self.graph.box(self.cluster, Shape.SOURCE, msg("any state"))
        elif name not in self.boxes:
            self.boxes[name] = self.graph.box(self.cluster, Shape.UNREACHED, name, msg("no such state"))
        return self.boxes[name]


def _some(drivers: list[str]) -> list[Line]:
    names = list(dict.fromkeys(drivers))
    rest = len(names) - _MOST_DRIVERS
    return [*names[:_MOST_DRIVERS], *([counted("and {count} other", "and {count} others", rest)] if rest > 0 else [])]


def _terms(transition: Transition, place: int) -> list[Line]:
    terms = [brief(transition.when)] if transition.when else []
    if transition.exit_time is not None:
        terms.append(f"exit_time {transition.exit_time:g}")
    return [f"{place}. {terms[0]}", *terms[1:]]


def _playing(state: ClientState) -> Iterator[Line]:
    if state.mixer:
        yield msg("{type} mixer", type=state.mixer.type)
    elif state.match:
        yield msg("matches among {clips}", clips=[clip.text for clip in state.match.clips])
    elif state.sequence:
        yield msg("plays {clips}", clips=[clip.animation for clip in state.sequence])
    elif state.animation not in ("", state.name):
        yield msg("plays {clips}", clips=state.animation)
    if state.exclusive:
        yield "exclusive"
    if state.locks:
        yield msg("locks {locks}", locks=sorted(state.locks))
