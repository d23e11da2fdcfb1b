"""The variables, facts and cooldowns that affect one state, so that a search for it can ignore the rest."""

from collections.abc import Iterable

from chronos_cli.aria import syntax as s
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.parts import Focus, Part, placeholders_asked
from chronos_cli.game.binding import TAG
from chronos_cli.game.placeholders import cooldown_group
from chronos_cli.pack.records.script import Script


def focus_on(graph: EntryGraph, goal: str, wide: bool) -> Focus:
    """A narrow focus has the way to the goal. A wide one adds its timing, and the ways to what sets its variables."""
    states, running = graph.controller.states, graph.running_parts()
    entering = [part for part in running if part.entries]
    way = _way_to(graph, [goal], entering)
    cooldowns = {cooldown.group for name in way if (cooldown := states[name].cooldown)}
    while True:
        scripts = [states[name].condition for name in way]
        scripts += [script for name in way if wide for script in (states[name].speed, states[name].duration)]
        parts = [part for script in scripts for part in graph.parts.of(script)]
        parts = _with_writers([*parts, *(part for part in entering if any(map(part.may_enter, way)))], running)
        wider = _way_to(graph, [*way, *(part.owner for part in parts if part.owner)], entering)
        if not wide or len(wider) == len(way):
            focus = _focus(graph, parts, cooldowns, any(cast.root.state in wider for cast in graph.casts))
            return focus if wide else focus._replace(states=frozenset(wider))
        way = wider


def focus_on_all(graph: EntryGraph, every_script: bool = False) -> Focus:
    """Everything that can change which state is entered when. Scripts are taken whole, since an error ends one."""
    states, running = [graph.controller.states[name] for name in sorted(graph.states)], graph.running_parts()
    scripts = [state.condition for state in graph.controller.states.values()]
    for state in states:
        scripts += [state.speed, state.duration, state.cooldown.time if state.cooldown else None]
        scripts += [step.expression for step in state.executes if step.on_error == "END_STATE"]
    scripts += [part.script for part in running if part.entries]
    if every_script or any(map(_stores_an_object, running)):
        scripts += [part.script for part in running]
    parts = _whole(graph, scripts)
    while len(more := _whole(graph, [part.script for part in _with_writers(parts, running)])) > len(parts):
        parts = more
    return _focus(graph, parts, {state.cooldown.group for state in states if state.cooldown}, bool(graph.casts))


def _focus(graph: EntryGraph, parts: list[Part], cooldowns: set[str], casts: bool) -> Focus:
    names = frozenset(read.name for part in parts for read in part.reads)
    hurts = TAG in names or any(part.script is graph.controller.on_damage for part in parts)
    asked = [name for part in parts for read in part.reads if read.call for name in placeholders_asked(read.call)]
    cooldowns = cooldowns | set(filter(None, map(cooldown_group, asked)))
    return Focus(tuple(parts), names, frozenset(cooldowns), hurts, casts)


def _whole(graph: EntryGraph, scripts: Iterable[Script | None]) -> list[Part]:
    return [part for script in {id(each): each for each in scripts}.values() for part in graph.parts.of(script)]


def _with_writers(parts: list[Part], running: list[Part]) -> list[Part]:
    found = {part.program: part for part in parts}
    while True:
        names = {read.name for part in found.values() for read in part.reads}
        more = {part.program: part for part in running if part.writes & names and part.program not in found}
        if not more:
            return list(found.values())
        found |= more


def _way_to(graph: EntryGraph, goals: list[str], entering: list[Part]) -> list[str]:
    """The goals, the states that lead to them, and those that may take their inputs first."""
    way = list(dict.fromkeys(goals))
    seen = set(way)
    for name in way:
        by_script = [part.owner for part in entering if part.owner and part.may_enter(name)]
        for other in (*by_script, *graph.states_before.get(name, ())):
            if other not in seen:
                seen.add(other)
                way.append(other)
    return way


def _stores_an_object(part: Part) -> bool:
    """A list, map or function in a variable lets any script change what another reads, without naming it."""
    for node in part.nodes():
        if isinstance(node, s.Unpack):
            return True
        if isinstance(node, s.Assign) and isinstance(node.target, s.Variable) and node.target.namespace:
            for inner in s.walk(node.value):
                bare = isinstance(inner, s.Variable) and not inner.namespace and inner.name not in ("math", "self")
                method = isinstance(inner, s.AccessChain) and not (
                    isinstance(inner.base, s.Variable) and not inner.base.namespace
                )
                if bare or method or isinstance(inner, s.ListLiteral | s.MapLiteral | s.Lambda):
                    return True
    return False
