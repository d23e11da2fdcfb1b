"""Judges the figures against the bounds of `[balance]`."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from chronos_cli.analysis.balance.figures import Balance
from chronos_cli.analysis.balance.readings import FigureName, Reading
from chronos_cli.pack.records.config import BalanceRules

Verdict = Literal["holds", "unsure", "broken"]


class Check(NamedTuple):
    """`key` is the bound's, as in `chronos.toml`. `reading` is None for a matchup with no decided duel."""

    key: str
    limit: float
    figure: FigureName
    reading: Reading | None
    verdict: Verdict


def check_bounds(balance: Balance, rules: BalanceRules) -> tuple[Check, ...]:
    return (*_dps_checks(balance, rules), *_share_checks(balance, rules))


def _dps_checks(balance: Balance, rules: BalanceRules) -> Iterator[Check]:
    for weapon, _, _, rotation, _ in balance.weapons:
        own = rules.controllers.get(weapon.id) if weapon.kind == "controller" else None
        reading = Reading(rotation.dps, bool(rotation.doubts))
        # A rotation that is not proved best may be beaten by any amount.
        possible = rotation.dps, rotation.dps if rotation.proved else math.inf
        for key in ("min_dps", "max_dps"):
            limit = next((it for it in (getattr(own, key, None), getattr(rules, key)) if it is not None), None)
            if limit is not None:
                yield Check(key, limit, FigureName("dps", weapon), reading, _verdict(key, limit, possible, reading))


def _share_checks(balance: Balance, rules: BalanceRules) -> Iterator[Check]:
    """The lowest share is asked of the weaker side, and the highest of the stronger."""
    for a, b, score in balance.matchups:
        turned = score._replace(wins=score.losses, losses=score.wins)
        sides = [(FigureName("win_share", a, None, b), score), (FigureName("win_share", b, None, a), turned)]
        sides.sort(key=lambda side: side[1].wins)
        for key, (figure, side) in zip(("min_win_share", "max_win_share"), sides, strict=True):
            if (limit := getattr(rules, key)) is not None:
                reading = None if side.share is None else Reading(side.share, bool(side.doubts), side.interval)
                yield Check(key, limit, figure, reading, _verdict(key, limit, side.interval, reading))


def _verdict(key: str, limit: float, possible: tuple[float, float], reading: Reading | None) -> Verdict:
    if reading is None or reading.doubtful:
        return "unsure"
    within = [value >= limit if key.startswith("min") else value <= limit for value in possible]
    return "holds" if all(within) else "unsure" if any(within) else "broken"
