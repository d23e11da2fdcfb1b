"""Numbered fights between bots, or a bot and a mob, and a tally of them that no order of play can change."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chronos_cli.analysis.balance.figures import Doubts, Outcome, Run, Score
from chronos_cli.analysis.balance.replay import ending_at, merged
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.bots.bot import bots_of
from chronos_cli.bots.duel import RIVAL, duel_scenario, fight_out, play_duel
from chronos_cli.bots.plan import Plans
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.steps.step import NOWHERE
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.setup import start_world

_OUTCOMES: Mapping[str | None, Outcome] = {"a": "win", "b": "loss", None: "draw"}


class Example(NamedTuple):
    """`health` is what the side and its opponent have left."""

    number: int
    ticks: int
    health: tuple[float, float]


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0
    ticks_of_wins: int = 0
    examples: Mapping[Outcome, Example] = {}
    doubts: Doubts = ()

    def plus(self, other: "Tally") -> "Tally":
        examples = dict(self.examples)
        for outcome, example in other.examples.items():
            examples[outcome] = min(example, examples.get(outcome, example))
        return Tally(
            self.wins + other.wins,
            self.losses + other.losses,
            self.draws + other.draws,
            self.ticks_of_wins + other.ticks_of_wins,
            examples,
            merged(self.doubts, other.doubts),
        )


class Series(NamedTuple):
    """So many fights of `side` against another fighter, or against the mob of that name."""

    side: Scenario
    opponent: Scenario | str
    fights: int

    def scenario(self, number: int) -> Scenario:
        if not isinstance(self.opponent, str):
            return duel_scenario(self.side, self.opponent, number)
        # The start of a duel in which the side is the player.
        duel = duel_scenario(self.side, self.side, 2 * number)
        mob = duel.entrants[RIVAL]._replace(mob=Name(self.opponent, NOWHERE))
        return duel._replace(fighters={}, entrants={RIVAL: mob})

    def learn(self, pack: Pack, plans: Plans) -> None:
        """Works out the bots' plans, so that no worker has to."""
        bots_of(pack, start_world(pack, self.scenario(0)), plans)

    def play(self, pack: Pack, plans: Plans, numbers: Iterable[int]) -> Tally:
        tally = Tally()
        for number in numbers:
            if isinstance(self.opponent, str):
                duel = fight_out(pack, self.scenario(number), plans)
            else:
                duel = play_duel(pack, self.side, self.opponent, number, plans)
            outcome, won = _OUTCOMES[duel.winner], duel.winner == "a"
            example = {outcome: Example(number, duel.ticks, duel.health)}
            counts = int(won), int(outcome == "loss"), int(outcome == "draw")
            tally = tally.plus(Tally(*counts, duel.ticks * won, example, duel.notices))
        return tally

    def score(self, tally: Tally, doubts: Doubts) -> Score:
        seconds = rounded(tally.ticks_of_wins * TICK_MS / 1000 / tally.wins) if tally.wins else None
        examples = {it: self._run(tally.examples[it]) for it in _OUTCOMES.values() if it in tally.examples}
        return Score(tally.wins, tally.losses, tally.draws, seconds, examples, merged(doubts, tally.doubts))

    def _run(self, example: Example) -> Run:
        swapped = example.number % 2 and not isinstance(self.opponent, str)
        player, rival = map(rounded, example.health[::-1] if swapped else example.health)
        last = example.ticks - 1
        left = {"health": player, "targets": {RIVAL: {"health": rival}}}
        return Run(ending_at(self.scenario(example.number), last), ((last, left),))
