"""The inputs with which a fighter at rest can start a move."""

from typing import NamedTuple

from chronos_cli.analysis.balance.replay import Replay
from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import runner_of, taken_by
from chronos_cli.bots.practice import practice
from chronos_cli.bots.repertoire import Play, Repertoire, step_for
from chronos_cli.bots.rotation.search import DUMMY_DISTANCE
from chronos_cli.game.events.server import Entered, Hit
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.step import TimedStep
from chronos_cli.sim.setup import start_world

_TRIAL_TICKS = 40


class Opener(NamedTuple):
    """It `defends` if it opens an invincible window, or is no attack."""

    move: str
    play: Play
    defends: bool

    def steps(self, tick: int, by: str | None = None) -> list[TimedStep]:
        return _steps(self.play, tick, by)


def openers_of(pack: Pack, fighter: Scenario) -> list[Opener]:
    """One for each move."""
    found: dict[str, Opener] = {}
    for play in Repertoire().offers(start_world(pack, practice(fighter, DUMMY_DISTANCE)).player):
        replay = Replay(pack, practice(fighter, DUMMY_DISTANCE, _steps(play, 0, None), _TRIAL_TICKS))
        player, entered, hits, invincible = replay.world.player, [], False, False
        for _ in replay.ticks():
            entered += [event.state for event in player.events if isinstance(event, Entered)]
            hits = hits or any(isinstance(event, Hit) for event in player.events)
            invincible = invincible or runner_of(player).is_open("invincible")
        if entered:
            found.setdefault(entered[0], Opener(entered[0], play, invincible or not hits))
    return list(found.values())


def _steps(play: Play, tick: int, by: str | None) -> list[TimedStep]:
    steps = [step_for(made) for made in play]
    return [TimedStep(tick * TICK_MS, step) for step in (taken_by(by, steps) if by else steps)]
