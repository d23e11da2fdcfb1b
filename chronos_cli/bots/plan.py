"""A best rotation as a person would learn it: in which move, and how far into it, to send each input."""

from collections.abc import Hashable
from typing import NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import runner_of
from chronos_cli.bots.reach import move_names, reach_of
from chronos_cli.bots.rotation.search import DUMMY_DISTANCE, best_rotation
from chronos_cli.game.events.server import AimStarted, Buffered, Entered
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.arena import Face
from chronos_cli.pack.records.steps.step import NOWHERE, Step
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline

_BUDGET = 2500
_INSIDE_THE_REACH = 0.3


class Beat(NamedTuple):
    """`after` counts ticks in the move `state`, or with None, since the last move. It is sent within `reach`.

    One that `acts` starts or buffers a move as it arrives.
    """

    state: str | None
    after: int
    steps: tuple[Step, ...]
    acts: bool
    reach: float


class Plan(NamedTuple):
    """`reach` is the shortest among the moves that hit. A weapon that cannot hit has no `beats`."""

    beats: tuple[Beat, ...]
    reach: float


class Plans:
    """Each plan for one pack, worked out when first needed. It can be pickled, to share with other processes."""

    def __init__(self) -> None:
        self._plans: dict[Hashable, Plan] = {}

    def of(self, pack: Pack, actor: Actor) -> Plan:
        """For the controller that it has now."""
        settings, controller = actor.settings, actor.server.controller_id if actor.server else None
        if controller is None and settings.form is None:
            return Plan((), DUMMY_DISTANCE)
        names = [name and name.text for name in (settings.form, settings.profession)]
        key = repr((controller, names, settings.facts, settings.variables, settings.arena))
        if key not in self._plans:
            self._plans[key] = _plan(
                pack, settings._replace(controller=Name(controller, NOWHERE) if controller else None)
            )
        return self._plans[key]


def _plan(pack: Pack, fighter: Scenario) -> Plan:
    reaches = {move: reach for move in move_names(pack, fighter) if (reach := reach_of(pack, fighter, move).reach)}
    rotation = best_rotation(pack, fighter, budget=_BUDGET)
    if reaches and not rotation.damage:
        rotation = best_rotation(
            pack, fighter, budget=_BUDGET, distance=max(0.1, max(reaches.values()) - _INSIDE_THE_REACH)
        )
    world, timeline = start_world(pack, rotation.scenario), Timeline(rotation.scenario.steps)
    runner, idle_since = runner_of(world.player), 0
    beats, used = [], []
    while world.tick <= rotation.scenario.last_tick:
        due, action = timeline.due(world.tick), runner.action
        after = runner.elapsed // TICK_MS if action else world.tick - idle_since
        world.play(due)
        started = [event for event in world.player.events if isinstance(event, Entered | Buffered | AimStarted)]
        moves = [
            reaches[event.state] for event in started if not isinstance(event, AimStarted) and event.state in reaches
        ]
        if steps := tuple(step for step in due if not isinstance(step, Face)):
            beats.append(Beat(action.name if action else None, after, steps, bool(started), moves[0] if moves else 0))
        used += moves
        world.end_tick()
        idle_since = world.tick if action or runner.action or started else idle_since
    reach = min(used, default=rotation.scenario.targets[0].distance)
    return Plan(tuple(beat._replace(reach=beat.reach or reach) for beat in beats), reach)
