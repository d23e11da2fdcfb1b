"""The worlds in which a search begins: the profession, the targets, and the facts that `init` sees."""

from collections.abc import Iterator

from chronos_cli.base.message import msg
from chronos_cli.explore.candidates import changes_for, gaps, target_sets
from chronos_cli.explore.journey import NOWHERE, Journey, Moment
from chronos_cli.explore.layout import Layout
from chronos_cli.explore.links import Cause
from chronos_cli.explore.moves import LEAD_IN_TICKS
from chronos_cli.explore.parts import Focus
from chronos_cli.explore.sight import Grain
from chronos_cli.explore.skills import facts_that_route
from chronos_cli.game.facts import Facts
from chronos_cli.game.reserved import RESERVED
from chronos_cli.pack.client import ClientState, SubController
from chronos_cli.pack.scenario import Scenario
from chronos_cli.pack.section import Name
from chronos_cli.sim.simulation import Simulation


def starts(layout: Layout, focus: Focus, grain: Grain) -> Iterator[Moment]:
    init_reads = {read.name for part in layout.parts.of(layout.controller.on_init) for read in part.reads}
    changes = [change for change in changes_for(focus) if change.fact in init_reads]
    for player in _players(layout, focus):
        varied = [player.facts._replace(**{each.fact: each.applied_to(player.facts)}) for each in changes]
        for facts in (player.facts, *(each for each in varied if each != player.facts)):
            for targets in target_sets(focus):
                sim = Simulation(layout.pack, player._replace(facts=facts, targets=targets))
                if not needs_client(layout):
                    sim.drop_client()
                if grain is not Grain.EXACT and sim.server.runner.action is None:
                    sim.skip(LEAD_IN_TICKS)
                # Each target after the first costs a step, so that a crowd is used only where it is needed.
                yield Moment(sim, Journey(sim.scenario, len(targets[1:])))


def needs_client(layout: Layout) -> bool:
    return any(_lock_holders(layout))


def doubts(layout: Layout, focus: Focus) -> Iterator[Cause]:
    """Why an exact search with this focus proves nothing, even if it comes to its end."""
    yield from gaps(focus)
    for part in focus.parts:
        for read in part.reads:
            if part.script is layout.controller.on_init and read.name in Facts._fields:
                yield Cause(
                    msg("it may depend on the facts that init reads, of which only some were tried"), part.place(read)
                )
    for part in layout.running_parts() if "health" in focus.names else ():
        if "setHealth" in part.script.text:
            yield Cause(msg("it may depend on the health that a script sets"), part.script.span)
    for cast in layout.casts:
        if cast.input is None:
            why = msg('it may depend on skill "{skill}", which is in no slot of the loadout', skill=cast.skill.id)
            yield Cause(why, cast.skill.source.span)
        elif facts_that_route(cast.profession, layout.controller.id) is None:
            why = msg(
                'no facts were found under which profession "{name}" picks this controller', name=cast.profession.id
            )
            yield Cause(why, cast.profession.source.key_span("controllers"))
    for sub, state in _lock_holders(layout):
        if sub.follows_transitions or state.name in RESERVED or state is sub.leaf(sub.initial_state):
            why = msg('it may depend on the locks of client state "{state}", which facts can lift', state=state.name)
            yield Cause(why, state.source.key_span("clientLock"))


def _players(layout: Layout, focus: Focus) -> Iterator[Scenario]:
    controller = layout.controller.id
    plain = Scenario("", controller=Name(controller, NOWHERE))
    yield plain
    for name, profession in {cast.profession.id: cast.profession for cast in layout.casts if cast.input}.items():
        if focus.casts and name:
            facts = facts_that_route(profession, controller) or Facts()
            yield plain._replace(profession=Name(name, NOWHERE), facts=facts)


def _lock_holders(layout: Layout) -> Iterator[tuple[SubController, ClientState]]:
    """Locks are the only way in which the client can change what the server does."""
    controller, client = layout.controller, layout.pack.client_of(layout.controller)
    felt = {each.value for node in controller.nodes() for each in node.trigger.inputs if each.type == "ACTION"}
    felt |= {"MOVE" for state in controller.states.values() if state.move_cancel > 0}
    for sub in client.subs.values() if client else ():
        yield from ((sub, state) for state in sub.states.values() if state.locks & felt)
