"""The further checks, which start from each place in the combos that a search has reached."""

from collections.abc import Iterator

from chronos_cli.base.diagnostic import Fault, Finding
from chronos_cli.base.message import msg
from chronos_cli.explore.checks.invincibility import Loops
from chronos_cli.explore.checks.problem import Problem, Sighting
from chronos_cli.explore.checks.tight_links import TightLinks
from chronos_cli.explore.checks.traps import PLAYERS_CAUSES, Traps
from chronos_cli.explore.search.findings import Findings, Place
from chronos_cli.explore.search.input_path import Moment, replay, tidied
from chronos_cli.explore.search.moves import Moves
from chronos_cli.explore.search.player import combat_of, controller_of
from chronos_cli.explore.search.starts import drop_client, needs_client, starts
from chronos_cli.explore.search.state_key import Precision, StateKey
from chronos_cli.explore.search.walk import Search, Sweep
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.focus import focus_on_all
from chronos_cli.game.events.server import Entered
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.rules.controller.explored import script_fails
from chronos_cli.rules.engine.check import check_explored


def further_checks(graph: EntryGraph, findings: Findings) -> tuple[list[Problem], bool]:
    """The problems, and whether every check came to its end within `findings.budget`."""
    budget = findings.budget
    known = dict(findings.places)
    entries = [found for place, way in known.items() for found in _entry(graph, findings, place, way)]
    finished = _sweep(graph, findings, [entry for entry, _ in entries], budget.left // 2)
    further = {place: way for place, way in findings.places.items() if place not in known}
    entries += [found for place, way in further.items() for found in _entry(graph, findings, place, way)]
    links, traps, loops = TightLinks(graph, budget), Traps(graph, budget), Loops(graph, budget)
    seen: list[Sighting] = []
    for entry, by_player in entries:
        seen += links.from_entry(entry, by_player) if budget.left else ()
    # No one place may spend what the others need.
    for entry, _ in entries:
        stop_at = budget.spent + budget.left // 3
        seen += filter(None, [traps.from_entry(entry, stop_at)])
        finished &= budget.spent < stop_at
    for entry, _ in entries:
        stop_at = budget.spent + budget.left // 2
        seen += loops.from_entry(entry, stop_at)
        finished &= budget.spent < stop_at
    problems = [
        Problem(diagnostic, scenario)
        for rule, finding, scenario in (*seen, *_failures(findings))
        if (diagnostic := check_explored(graph.pack, Fault(rule.name, finding)))
    ]
    return sorted(problems, key=lambda problem: problem.diagnostic.order()), finished and budget.left > 0


def _sweep(graph: EntryGraph, findings: Findings, entries: list[Moment], allowance: int) -> bool:
    """Runs every script that can run, under each fact and each value of a variable that it reads."""
    focus = focus_on_all(graph, every_script=True)._replace(cooldowns=frozenset())
    state_key = StateKey(graph, focus, Precision.WINDOWS)
    moves = Moves(graph, state_key, findings.budget)
    sweep = Sweep(state_key, moves, findings.budget)
    # A small controller gets every combination of those too.
    for search, share in ((sweep, allowance), (Search(state_key, moves, findings.budget), allowance // 10)):
        for moment, events in search.run([*starts(graph, focus, Precision.WINDOWS), *entries], share):
            findings.note_checked(moment, events)
    return sweep.exhausted


def _entry(graph: EntryGraph, findings: Findings, place: Place, way: Scenario) -> Iterator[tuple[Moment, bool]]:
    """The moment after the tick that enters the place, if it lasts that long, and whether an input entered it."""
    for attempt in (tidied(way), way) if findings.budget.left else ():
        for world, frame in replay(graph.pack, attempt, findings.budget):
            findings.note_failures(attempt, frame)
            move = combat_of(world).move if controller_of(world) == graph.controller.id else None
            if move and (move.state.id, move.node) == place:
                if not needs_client(graph):
                    drop_client(world)
                causes = [event.cause for event in frame.events if isinstance(event, Entered)]
                yield Moment.after(world), bool(causes) and causes[-1] in PLAYERS_CAUSES and causes[-1] != "pre_input"
                return


def _failures(findings: Findings) -> Iterator[Sighting]:
    for span, (scenario, event) in findings.errors.items():
        message = msg("this script fails as it runs: {why}", why=event.why)
        yield Sighting(script_fails, Finding(span, message), scenario)
