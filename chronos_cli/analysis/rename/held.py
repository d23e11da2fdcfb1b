"""Which controller a simulate script means by a state's name, where it plays several that have one."""

from chronos_cli.base.clock import first_tick_at
from chronos_cli.base.diagnostic import Severity
from chronos_cli.bots.parts import combat_of
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.general import Expect, Reload
from chronos_cli.rules.engine.check import check_scenario
from chronos_cli.semantics.names.occurrence import Occurrence
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline
from chronos_cli.source.tree import Map


def controllers_held(pack: Pack, use: Occurrence) -> set[str]:
    """Those that the fighter holds while the step counts. It is empty if that cannot be told."""
    scenario = next(each for each in pack.scenarios if each.file == use.scope.owner)
    timed = next((each for each in scenario.steps if each.step is use.holder), None)
    if timed is None or not _plays_alone(pack, scenario):
        return set()
    length = timed.step.length if isinstance(timed.step, Expect) else 0
    last = scenario.last_tick if timed.times is None else first_tick_at(timed.last_at + length)
    # A step, or an event, may come before the change of controller on its tick.
    sees_only_the_end = isinstance(timed.step, Expect) and not _expects_events(timed.step.wanted)
    first = first_tick_at(timed.at) - (not sees_only_the_end)
    world, timeline, held = start_world(pack, scenario), Timeline(scenario.steps), set()
    actor = world.player if use.scope.inner is None else world.actors[use.scope.inner]
    for tick in range(-1, min(last, scenario.last_tick) + 1):
        if tick >= 0:
            world.play(timeline.due(tick))
            world.end_tick()
        if tick >= first and (combat := combat_of(actor)):
            held.add(combat.controller.id)
    return held


def _expects_events(wanted: Map) -> bool:
    return any(key.endswith("events") or (isinstance(it, Map) and _expects_events(it)) for key, it in wanted.items())


def _plays_alone(pack: Pack, scenario: Scenario) -> bool:
    """Without a bot, another pack or a mistake."""
    has_bot = any(each.bot for each in (scenario, *scenario.fighters.values()))
    if has_bot or any(isinstance(each.step, Reload) for each in scenario.steps):
        return False
    return all(each.severity is not Severity.ERROR for each in check_scenario(scenario, pack, []))
