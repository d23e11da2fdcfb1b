"""The worlds in which a search begins: the profession, the targets, and the facts that `init` sees."""

from collections.abc import Iterator

from chronos_cli.base.message import msg
from chronos_cli.explore.search.input_path import InputPath, Moment
from chronos_cli.explore.search.moves import LEAD_IN_TICKS
from chronos_cli.explore.search.state_key import Precision
from chronos_cli.explore.static.candidates import changes_for, gaps, target_sets
from chronos_cli.explore.static.entry_graph import EntryGraph
from chronos_cli.explore.static.parts import Focus
from chronos_cli.explore.static.skills import facts_that_route
from chronos_cli.game.facts import Facts
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.records.client import ClientState, SubController
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.dead_links import Cause
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.world import World


def starts(graph: EntryGraph, focus: Focus, precision: Precision) -> Iterator[Moment]:
    init_reads = {read.name for part in graph.parts.of(graph.controller.on_init) for read in part.reads}
    changes = [change for change in changes_for(focus) if change.fact in init_reads]
    for player in _players(graph, focus):
        varied = [player.facts._replace(**{each.fact: each.applied_to(player.facts)}) for each in changes]
        for facts in (player.facts, *(each for each in varied if each != player.facts)):
            for targets in target_sets(focus):
                world = start_world(graph.pack, player._replace(facts=facts, targets=targets))
                if not needs_client(graph):
                    drop_client(world)
                if precision is not Precision.EXACT and world.player.running_state() is None:
                    world.skip(LEAD_IN_TICKS)
                # Each target after the first costs a step, so that a crowd is used only where it is needed.
                yield Moment(world, InputPath(world.player.settings, len(targets[1:])))


def needs_client(graph: EntryGraph) -> bool:
    return any(_lock_holders(graph))


def drop_client(world: World) -> None:
    """Goes on with the server alone, which is quicker, and the same wherever no lock matters."""
    world.player.client = None


def doubts(graph: EntryGraph, focus: Focus) -> Iterator[Cause]:
    """Why an exact search with this focus proves nothing, even if it comes to its end."""
    yield from gaps(focus)
    for part in focus.parts:
        for read in part.reads:
            if part.script is graph.controller.on_init and read.name in Facts._fields:
                yield Cause(
                    msg("it may depend on the facts that init reads, of which only some were tried"), part.place(read)
                )
    for part in graph.running_parts() if "health" in focus.names else ():
        if "setHealth" in part.script.text:
            yield Cause(msg("it may depend on the health that a script sets"), part.script.span)
    for cast in graph.casts:
        if cast.input is None:
            why = msg('it may depend on skill "{skill}", which is in no slot of the loadout', skill=cast.skill.id)
            yield Cause(why, cast.skill.source.span)
        elif facts_that_route(cast.profession, graph.controller.id) is None:
            why = msg(
                'no situation was found in which profession "{name}" picks this controller', name=cast.profession.id
            )
            yield Cause(why, cast.profession.source.key_span("controllers"))
    for sub, state in _lock_holders(graph):
        if sub.follows_transitions or state.name in RESERVED or state is sub.leaf(sub.initial_state):
            why = msg(
                'it may depend on the locks of client state "{state}", which may end when a fact changes',
                state=state.name,
            )
            yield Cause(why, state.source.key_span("clientLock"))


def _players(graph: EntryGraph, focus: Focus) -> Iterator[Scenario]:
    controller = graph.controller.id
    plain = Scenario("", controller=Name(controller, NOWHERE))
    yield plain
    for name, profession in {cast.profession.id: cast.profession for cast in graph.casts if cast.input}.items():
        if focus.casts and name:
            facts = facts_that_route(profession, controller) or Facts()
            yield plain._replace(profession=Name(name, NOWHERE), facts=facts)


def _lock_holders(graph: EntryGraph) -> Iterator[tuple[SubController, ClientState]]:
    """Locks are the only way in which the client can change what the server does."""
    controller, client = graph.controller, graph.pack.client_of(graph.controller)
    felt = {each.value for node in controller.nodes() for each in node.trigger.inputs if each.type == "ACTION"}
    felt |= {"MOVE" for state in controller.states.values() if state.move_cancel > 0}
    for sub in client.subs.values() if client else ():
        yield from ((sub, state) for state in sub.states.values() if state.locks & felt)
