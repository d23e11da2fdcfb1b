"""A weapon's best rotation, and what Minecraft's rules take from it."""

from chronos_cli.analysis.balance.figures import Doubts, Lost, RotationFigures, RotationHit, Run
from chronos_cli.analysis.balance.replay import Replay, merged
from chronos_cli.base.rounding import rounded
from chronos_cli.bots.practice import DUMMY, DUMMY_HEALTH
from chronos_cli.bots.rotation.search import best_rotation
from chronos_cli.game.events.server import Entered, Hit
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.sim.arena.blows import share_at_strength


def rotation_of(pack: Pack, fighter: Scenario, seconds: float, of_its_moves: Doubts) -> RotationFigures:
    """The doubts of every move count: the search may have passed one over only because its damage is not simulated."""
    best = best_rotation(pack, fighter, seconds)
    replay = Replay(pack, best.scenario)
    player, dummy = replay.world.player, replay.world.actors[DUMMY]
    moves: list[tuple[int, str]] = []
    hits: list[RotationHit] = []
    over_time: list[tuple[int, float]] = []
    for tick in replay.ticks():
        for event in player.events:
            if isinstance(event, Entered):
                moves.append((tick, event.state))
            elif isinstance(event, Hit) and event.target == DUMMY:
                hits.append(_hit(tick, moves[-1][1] if moves else None, event))
        if (dealt := rounded(DUMMY_HEALTH - dummy.facts.health)) != (over_time[-1][1] if over_time else 0):
            over_time.append((tick, dealt))
    lost = Lost(*(rounded(sum(getattr(hit, part) for hit in hits)) for part in Lost._fields))
    doubts = merged(replay.doubts, of_its_moves)
    left = {"targets": {DUMMY: {"health": rounded(dummy.facts.health)}}}
    return RotationFigures(
        best.damage,
        rounded(best.damage / seconds),
        best.proved and not doubts,
        tuple(moves),
        tuple(hits),
        tuple(over_time),
        lost,
        Run(best.scenario, ((best.scenario.last_tick, left),)),
        doubts,
    )


def _hit(tick: int, move: str | None, hit: Hit) -> RotationHit:
    """Strength comes first, as in the game, and immunity takes from what is left."""
    nominal = hit.damage if hit.nominal is None else hit.nominal
    swallowed = hit.outcome in ("immune", "partial")
    weakened = nominal * share_at_strength(1 if hit.strength is None else hit.strength)
    if not swallowed and not hit.critical and weakened < nominal:
        weakened = hit.damage  # The event's strength is rounded.
    to_immunity = max(0, weakened - hit.damage) if swallowed else 0
    return RotationHit(tick, move, hit.damage, nominal, rounded(nominal - weakened), rounded(to_immunity))
