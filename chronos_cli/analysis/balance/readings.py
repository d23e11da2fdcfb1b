"""The figures as one flat list of numbers, and how they differ between two measurements."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from chronos_cli.analysis.balance.figures import Balance, Score
from chronos_cli.analysis.balance.settings import WeaponName

Quantity = Literal[
    "damage",
    "dps",
    "lost_to_immunity",
    "lost_to_strength",
    "reach",
    "travel",
    "advantage",
    "win_share",
    "seconds_to_kill",
    "dodge_ticks",
]


class FigureName(NamedTuple):
    """Which number is meant. `move` may be a mob's skill, and `against` is another weapon or the name of a mob."""

    quantity: Quantity
    weapon: WeaponName
    move: str | None = None
    against: WeaponName | str | None = None


class Reading(NamedTuple):
    """Only a share of wins has an `interval`."""

    value: float
    doubtful: bool
    interval: tuple[float, float] | None = None


class Trend(NamedTuple):
    """One figure in each of several measurements; None where one of them does not have it."""

    figure: FigureName
    readings: tuple[Reading | None, ...]

    @property
    def moves(self) -> bool:
        return len({reading and reading.value for reading in self.readings}) > 1

    @property
    def may_be_chance(self) -> bool:
        """Whether it is a share of wins, and some one share lies inside every interval."""
        intervals = [reading.interval for reading in self.readings if reading and reading.interval]
        whole = len(intervals) == len(self.readings)
        return whole and max(low for low, _ in intervals) <= min(high for _, high in intervals)


def readings_of(balance: Balance) -> dict[FigureName, Reading]:
    return dict(_readings(balance))


def trends_of(measurements: Sequence[dict[FigureName, Reading]]) -> tuple[Trend, ...]:
    figures = dict.fromkeys(figure for readings in measurements for figure in readings)
    return tuple(Trend(figure, tuple(readings.get(figure) for readings in measurements)) for figure in figures)


def _readings(balance: Balance) -> Iterator[tuple[FigureName, Reading]]:
    for weapon, _, _, rotation, moves in balance.weapons:
        doubtful = bool(rotation.doubts)
        yield FigureName("damage", weapon), Reading(rotation.damage, doubtful)
        yield FigureName("dps", weapon), Reading(rotation.dps, doubtful)
        yield FigureName("lost_to_immunity", weapon), Reading(rotation.lost.to_immunity, doubtful)
        yield FigureName("lost_to_strength", weapon), Reading(rotation.lost.to_strength, doubtful)
        for move in moves:
            if move.reach is not None:
                yield FigureName("reach", weapon, move.name), Reading(move.reach, bool(move.doubts))
            yield FigureName("travel", weapon, move.name), Reading(move.travel, bool(move.doubts))
            for each in move.advantage:
                yield FigureName("advantage", weapon, move.name, each.victim), Reading(each.ticks, bool(each.doubts))
    for a, b, score in balance.matchups:
        yield from _share(FigureName("win_share", a, None, b), score)
    for mob, weapon, score, dodges in balance.mobs:
        yield from _share(FigureName("win_share", weapon, None, mob), score)
        if score.seconds_to_win is not None:
            yield FigureName("seconds_to_kill", weapon, None, mob), Reading(score.seconds_to_win, bool(score.doubts))
        for dodge in dodges:
            if dodge.avoidable is not None:
                yield FigureName("dodge_ticks", weapon, dodge.skill, mob), Reading(len(dodge.lead), bool(dodge.doubts))


def _share(figure: FigureName, score: Score) -> Iterator[tuple[FigureName, Reading]]:
    if score.share is not None:
        yield figure, Reading(score.share, bool(score.doubts), score.interval)
