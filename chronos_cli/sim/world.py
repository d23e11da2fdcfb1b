"""The clock, the seed and the actors. A tick is input, server, move and client, each for every actor in order."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from chronos_cli.aria.scope import Scope
from chronos_cli.aria.syntax import Program
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message
from chronos_cli.game.facts import Facts
from chronos_cli.game.targets import Target
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor import phases
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.presence import Ground
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.state.copying import copy_of, stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, Deadline, Fixed, KeyedAs, Shared

# A script can ask for a placeholder of a new name on every tick.
MOST_NOTICES = 100


@stateful
class World:
    """It starts with a script's player and targets, none of them played yet: see `sim.setup`.

    `played` are the actors with a server. `targets` are all but the player, as the player sees them; in the arena,
    only as they started. `scope` has the variables that all actors share, and the dice. `reloads` has the pack for
    each path that a `reload` step names.
    """

    # Nothing regenerates on the first tick.
    tick: Annotated[int, KeyedAs(lambda world, _: world.tick == 0)]
    now: Cosmetic[int]
    # The server misses every tick before this time.
    lag_until: Deadline[float]
    seed: Fixed[int]
    scope: Scope
    actors: dict[str, Actor]
    arena: Ground | None
    player: Borrowed[Actor]
    played: Borrowed[list[Actor]]
    targets: Cosmetic[dict[str, Target]]
    notices: Cosmetic[dict[str, Shared[Message]]]
    reloads: Fixed[Mapping[str, Pack]]
    sources: Cache[dict[Program, Script]]

    def __init__(self, scenario: Scenario, reloads: Mapping[str, Pack] = {}) -> None:
        self.tick = self.now = self.lag_until = 0
        self.seed, self.scope, self.reloads = scenario.seed, Scope(scenario.seed), reloads
        self.actors, self.played, self.targets, self.notices, self.sources = {}, [], {}, {}, {}
        self.arena = None
        # A script may call a target "player".
        name = "player"
        while any(target.name == name for target in scenario.targets):
            name += "_"
        self.player = self.add(name, scenario)
        for target in scenario.targets:
            facts = Facts(health=target.health, max_health=target.max_health)
            settings = scenario.fighters.get(target.name) or Scenario(scenario.file, facts=facts)
            self.add(target.name, settings, target.distance, target.angle)

    def add(self, name: str, settings: Scenario, distance: float = 0, angle: float = 0) -> Actor:
        actor = self.actors[name] = Actor(self, name, settings)
        actor.place(distance, angle)
        return actor

    def copy(self) -> "World":
        """An independent twin, which goes on from here."""
        return copy_of(self)

    def step(self, due: Iterable[Step] = ()) -> Frame:
        """One tick. In the arena, a step's `by` says who takes it. The player's frame holds those of the others."""
        self.play(due)
        player = self.player
        rivals, dummies = {}, {}
        for actor in self.actors.values():
            if actor.server is not None:
                if actor is not player:
                    rivals[actor.name] = phases.finish_tick(actor, {}, {})
            elif actor.presence:
                dummies[actor.name], actor.events = actor.presence.frame(), []
            else:
                actor.events.clear()
        frame = phases.finish_tick(player, rivals, dummies)
        self.tick += 1
        self.now += TICK_MS
        return frame

    def play(self, due: Iterable[Step] = ()) -> None:
        """A tick without its frame. The actors hold its events until `end_tick`, which must follow."""
        if arena := self.arena:
            self._take_steps(arena.begin_tick(due))
            arena.run_servers()
            arena.move_bodies()
        else:
            phases.take_inputs(self.player, due, self.reloads)
            phases.run_server(self.player)
        for actor in self.played:
            phases.run_client(actor)

    def end_tick(self) -> None:
        for actor in self.actors.values():
            if actor.events or actor.client:
                actor.end_tick()
            if actor.presence:
                actor.presence.selections = ()
        self.tick += 1
        self.now += TICK_MS

    def deliver(self, step: Step) -> None:
        """One step for the player, ahead of the rest of the coming tick."""
        phases.deliver(self.player, step, self.reloads)

    def skip(self, ticks: int) -> None:
        """Moves the clock on, over ticks on which the caller knows that nothing happens."""
        self.tick += ticks
        self.now = self.tick * TICK_MS

    def notice(self, message: Message) -> None:
        if len(self.notices) < MOST_NOTICES:
            self.notices.setdefault(repr(message) if message.values else message.template, message)

    def _take_steps(self, steps: Mapping[str, list[Step]]) -> None:
        for name, actor in self.actors.items():
            if actor.server is not None:
                phases.take_inputs(actor, steps.get(name, ()), self.reloads)
            elif actor.presence:
                for step in steps.get(name, ()):
                    actor.presence.take(step)
