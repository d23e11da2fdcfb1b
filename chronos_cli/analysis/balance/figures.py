"""The results of `chronos balance`. Ticks count from 0, distances are in blocks, and damage is in health."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from chronos_cli.analysis.balance.settings import Settings, WeaponName
from chronos_cli.analysis.balance.wilson import wilson_interval
from chronos_cli.base.message import Message
from chronos_cli.game.selectors import Selection
from chronos_cli.pack.records.config import ServerRules
from chronos_cli.pack.records.scenario import Scenario

# What a figure rests on that is not simulated. A figure with any is shown with a mark.
Doubts = tuple[Message, ...]
Outcome = Literal["win", "loss", "draw"]


class Run(NamedTuple):
    """A scenario that shows a figure. Each of `expects` is a tick, and a part of its frame that holds the figure."""

    scenario: Scenario
    expects: tuple[tuple[int, Mapping[str, Any]], ...] = ()


class RotationHit(NamedTuple):
    """`move` is the last one that began. `nominal` is the damage at full strength, of which the last two are lost."""

    tick: int
    move: str | None
    damage: float
    nominal: float
    to_strength: float
    to_immunity: float


class Lost(NamedTuple):
    nominal: float
    to_strength: float
    to_immunity: float

    @property
    def share(self) -> float:
        return (self.to_strength + self.to_immunity) / self.nominal if self.nominal else 0


class RotationFigures(NamedTuple):
    """`moves` are those that begin, and `over_time` is the damage so far wherever it changes; both after their tick."""

    damage: float
    dps: float
    proved: bool
    moves: tuple[tuple[int, str], ...]
    hits: tuple[RotationHit, ...]
    over_time: tuple[tuple[int, float], ...]
    lost: Lost
    run: Run
    doubts: Doubts


class Punish(NamedTuple):
    """The victim's `move` lands `ticks` after it could act, and before the attacker can."""

    move: str
    ticks: int


class Advantage(NamedTuple):
    """Both waits are ticks from the move's last hit, at `distance`. The run plays the punish too, if there is one."""

    victim: WeaponName
    distance: float
    victim_wait: int
    attacker_wait: int
    punish: Punish | None
    run: Run
    doubts: Doubts

    @property
    def ticks(self) -> int:
        return self.victim_wait - self.attacker_wait


class MoveFigures(NamedTuple):
    """`reach` is None if it hits at no distance. `shapes` are its selectors, each placed where the player then was.

    `advantage` leaves out a victim that the move does not hit, and any case in which one side never acts again.
    """

    name: str
    reach: float | None
    travel: float
    shapes: tuple[Selection, ...]
    advantage: tuple[Advantage, ...]
    run: Run
    doubts: Doubts


class WeaponFigures(NamedTuple):
    weapon: WeaponName
    attack_damage: float
    attack_speed: float
    rotation: RotationFigures
    moves: tuple[MoveFigures, ...]


class Score(NamedTuple):
    """Of one side. `seconds_to_win` is the mean of its wins. `examples` has the first fight of each outcome."""

    wins: int
    losses: int
    draws: int
    seconds_to_win: float | None
    examples: Mapping[Outcome, Run]
    doubts: Doubts

    @property
    def share(self) -> float | None:
        """Of the decided fights."""
        return self.wins / (self.wins + self.losses) if self.wins + self.losses else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.wins + self.losses)


class Matchup(NamedTuple):
    """`score` is a's."""

    a: WeaponName
    b: WeaponName
    score: Score


class Dodge(NamedTuple):
    """Whether a dodge can avoid the damage of a mob's skill; None if the skill never hurt the player in the trial.

    `move` does so when it begins any of `lead` ticks before the first hit. `still_controlled`: the skill forces a state
    on the player all the same.
    """

    skill: str
    avoidable: bool | None
    move: str | None
    lead: tuple[int, ...]
    still_controlled: bool
    run: Run
    doubts: Doubts


class MobFight(NamedTuple):
    mob: str
    weapon: WeaponName
    score: Score
    dodges: tuple[Dodge, ...]


class Balance(NamedTuple):
    """All the figures of one pack."""

    settings: Settings
    server: ServerRules
    weapons: tuple[WeaponFigures, ...]
    matchups: tuple[Matchup, ...]
    mobs: tuple[MobFight, ...]
