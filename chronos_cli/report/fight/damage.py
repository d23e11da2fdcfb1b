"""Damage over time: a chart for each weapon, all on the same axes."""

from collections.abc import Iterable
from itertools import accumulate, groupby

from chronos_cli.analysis.balance.figures import Balance, RotationFigures
from chronos_cli.analysis.balance.readings import FigureName
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import msg
from chronos_cli.report.balance import words
from chronos_cli.report.fight.links import Links, View
from chronos_cli.report.fight.scales import Scale

# Inside the 320 by 180 of a chart in pages/fight/charts.html.
ACROSS, UP = (40, 306), (150, 10)
_MOST_MOVES = 24


def damage_charts(balance: Balance, links: Links) -> list[View]:
    rotations = {each.weapon: each.rotation for each in balance.weapons}
    x = Scale(0, balance.settings.seconds, *ACROSS)
    y = Scale(0, max(max(it.damage, it.damage + _lost(it)) for it in rotations.values()), *UP).widened()
    lines = {weapon: _stairs(rotation.over_time, x, y) for weapon, rotation in rotations.items()}
    charts = []
    for weapon, damage, speed, rotation, _ in balance.weapons:
        figure = FigureName("dps", weapon)
        item = msg("item: damage {damage}, attack speed {speed}", damage=damage, speed=speed)
        charts.append(
            {
                "name": weapon.id,
                "x": x.marks(),
                "y": y.marks(),
                "line": lines[weapon],
                "others": [line for other, line in lines.items() if other != weapon],
                "full": _stairs(_without_losses(rotation), x, y) if _lost(rotation) else None,
                "dps": links.to(figure, words.number(rotation.dps)),
                "damage": links.to(figure, words.number(rotation.damage)),
                "to_strength": links.to(figure, words.number(rotation.lost.to_strength)),
                "to_immunity": links.to(figure, words.number(rotation.lost.to_immunity)),
                "proof": words.proof(rotation.proved),
                "item": item if weapon.kind == "controller" else "",
                "order": _order(rotation),
            }
        )
    return charts


def _lost(rotation: RotationFigures) -> float:
    return rotation.lost.to_strength + rotation.lost.to_immunity


def _without_losses(rotation: RotationFigures) -> Iterable[tuple[int, float]]:
    """The damage so far, with what each hit lost given back."""
    before = [0, *(damage for _, damage in rotation.over_time)]
    gains = [(tick, damage - earlier) for (tick, damage), earlier in zip(rotation.over_time, before, strict=False)]
    gains = sorted([*gains, *((hit.tick, hit.to_strength + hit.to_immunity) for hit in rotation.hits)])
    return zip((tick for tick, _ in gains), accumulate(gain for _, gain in gains), strict=True)


def _stairs(totals: Iterable[tuple[int, float]], x: Scale, y: Scale) -> str:
    steps = dict.fromkeys(f"H{x(tick * TICK_MS / 1000)}V{y(total)}" for tick, total in totals)
    return f"M{x.start} {y.start}{''.join(steps)}H{x.end}"


def _order(rotation: RotationFigures) -> str:
    runs = [(move, len(list(same))) for move, same in groupby(move for _, move in rotation.moves)]
    names = [f"{move} ×{count}" if count > 1 else move for move, count in runs]
    return " → ".join(names[:_MOST_MOVES] + ["…"] * (len(names) > _MOST_MOVES))
