"""A bot at a fighter's controls: what it sees of the other side, and which style it plays."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from chronos_cli.base.clock import first_tick_at
from chronos_cli.bots.dice import Dice
from chronos_cli.bots.footwork import distance_to
from chronos_cli.bots.mash import Mash
from chronos_cli.bots.parts import presence_of, releases_of, taken_by
from chronos_cli.bots.plan import Plan, Plans
from chronos_cli.bots.pressure import Pressure
from chronos_cli.bots.react import React
from chronos_cli.game.space import Vector
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.pack.records.steps.arena import Walk
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed
from chronos_cli.sim.world import World

# Where each living enemy stands.
Sighting = Mapping[str, Vector]


def bots_of(pack: Pack, world: World, plans: Plans | None = None) -> list["Bot"]:
    """One for each fighter whose settings name a bot."""
    plan_of = partial((plans or Plans()).of, pack)
    return [Bot(world, actor, plan_of) for actor in world.played if actor.settings.bot]


@stateful
class Bot:
    """A target's enemy is the player. The player's is the nearest fighter or mob, or else the nearest dummy."""

    _name: Fixed[str]
    _enemies: Fixed[Sequence[str]]
    _harmless: Fixed[frozenset[str]]
    _delay: Fixed[int]
    _plan_of: Fixed[Callable[[Actor], Plan]]
    _sightings: deque[Sighting]
    _dice: Dice
    _controller: str | None
    _mash: Mash | None
    _pressure: Pressure | None
    _react: React | None

    def __init__(self, world: World, actor: Actor, plan_of: Callable[[Actor], Plan]) -> None:
        script = world.player.settings
        self._name, self._plan_of, self._dice = actor.name, plan_of, Dice(world.seed, actor.name)
        self._enemies = [target.name for target in script.targets] if actor.is_main else [PLAYER]
        self._harmless = frozenset(
            name for name, it in script.entrants.items() if not (it.mob or name in script.fighters)
        )
        # The latest that can be seen is the tick before.
        self._delay = max(1, first_tick_at(actor.settings.reaction + actor.ping))
        self._sightings = deque(maxlen=self._delay)
        self._take_up(actor)

    def steps(self, world: World) -> list[Step]:
        actors = world.actors
        actor = actors[self._name]
        presence = presence_of(actor)
        if not presence.alive:
            return []
        self._sightings.append(
            {name: it.body.position for name in self._enemies if (it := presence_of(actors[name])).alive}
        )
        seen = self._sightings[0]
        if not seen:
            return taken_by(self._name, [*releases_of(actor), *([Walk(("stop",))] if presence.held else [])])
        if actor.server and actor.server.controller_id != self._controller:
            self._take_up(actor)
        if len(seen) == 1:
            (enemy,) = seen
        else:
            enemy = min(seen, key=lambda name: (name in self._harmless, distance_to(presence, seen[name])))
        if self._react:
            steps = self._react.act(world, actor, enemy, seen[enemy])
        else:
            style = self._pressure or self._mash
            steps = style.act(actor, seen[enemy]) if style else []
        return taken_by(self._name, steps) if steps else steps

    def _take_up(self, actor: Actor) -> None:
        """At the start, and whenever it is given another controller."""
        style, dice = actor.settings.bot, self._dice
        self._controller = actor.server.controller_id if actor.server else None
        self._mash = Mash(dice) if style == "mash" else None
        self._pressure = Pressure(self._plan_of(actor), actor, dice) if style == "pressure" else None
        self._react = React(actor, dice, self._delay, self._plan_of) if style == "react" else None
