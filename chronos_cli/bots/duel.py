"""One seeded duel between two bots, played for its result alone."""

from random import Random
from typing import Literal, NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message
from chronos_cli.bots.bot import bots_of
from chronos_cli.bots.parts import presence_of
from chronos_cli.bots.plan import Plans
from chronos_cli.game.targets import Target
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Entrant, Scenario
from chronos_cli.sim.setup import start_world

RIVAL = "rival"
HEALTH = 20
LONGEST_MS = 60_000
_NEAREST, _FARTHEST = 4, 10


class Duel(NamedTuple):
    """`winner` is None for a draw. `health` is what a and b have left. `scenario` plays it again, bots and all."""

    winner: Literal["a", "b"] | None
    ticks: int
    health: tuple[float, float]
    scenario: Scenario
    notices: tuple[Message, ...]


def duel_scenario(a: Scenario, b: Scenario, number: int) -> Scenario:
    """Duels 2n and 2n + 1 have the seed n. In the first of them a is the player, and in the second b is.

    Each side gives what it plays, its `bot`, facts and latency. The arena's settings are those of a.
    """
    seed = number // 2
    dice = Random(seed)
    distance, angle, yaw = round(dice.uniform(_NEAREST, _FARTHEST), 2), dice.randint(-179, 180), dice.randint(-179, 180)
    player, rival = (
        side._replace(seed=seed, arena=a.arena or {}, facts=side.facts._replace(health=HEALTH, max_health=HEALTH))
        for side in ((b, a) if number % 2 else (a, b))
    )
    return player._replace(
        steps=(),
        until=LONGEST_MS - TICK_MS,
        targets=(Target(RIVAL, distance, angle, HEALTH, HEALTH),),
        entrants={RIVAL: Entrant(yaw=yaw)},
        fighters={RIVAL: rival},
    )


def play_duel(pack: Pack, a: Scenario, b: Scenario, number: int, plans: Plans) -> Duel:
    """Until a death, or for a minute. The sides are as for `duel_scenario`. All duels of a pack share `plans`."""
    return fight_out(pack, duel_scenario(a, b, number), plans, sides_swapped=bool(number % 2))


def fight_out(pack: Pack, scenario: Scenario, plans: Plans, sides_swapped: bool = False) -> Duel:
    """The player against the one target, until a death or the end. The player is a, unless the sides are swapped."""
    world = start_world(pack, scenario)
    bots, last_tick = bots_of(pack, world, plans), scenario.last_tick
    player, target = map(presence_of, world.actors.values())
    one, other = (target, player) if sides_swapped else (player, target)
    while one.alive and other.alive and world.tick <= last_tick:
        world.play([step for bot in bots for step in bot.steps(world)])
        world.end_tick()
    return Duel(
        None if one.alive == other.alive else "a" if one.alive else "b",
        max(1, world.tick),  # A mob may start with no health.
        (one.actor.facts.health, other.actor.facts.health),
        scenario._replace(until=world.now - TICK_MS),
        tuple(world.notices.values()),
    )
