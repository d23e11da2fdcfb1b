"""How the figures move: since a revision, and over a sweep."""

from collections.abc import Sequence
from itertools import groupby

from chronos_cli.analysis.balance.readings import Reading, Trend
from chronos_cli.analysis.balance.study import Comparison
from chronos_cli.analysis.balance.sweep import Sweep
from chronos_cli.base.message import Message, counted, msg, show_number
from chronos_cli.report.balance import words
from chronos_cli.report.fight.damage import ACROSS, UP
from chronos_cli.report.fight.links import Links, View, reading_text, unlinked
from chronos_cli.report.fight.scales import Scale

_FIRST = ("win_share", "dps")
_MOST_LABELLED = 7
# Keeps the first and last points, and their labels, off the edges.
_INSET = 14


def changes_table(comparison: Comparison, links: Links) -> View:
    rows = []
    for trend in _moving(comparison.trends):
        before, now = trend.readings
        rows.append(
            {
                "name": words.figure_name(trend.figure),
                "before": unlinked(reading_text(before), before.doubtful) if before else unlinked("–"),
                "now": links.to(trend.figure, reading_text(now)) if now else unlinked("–"),
                "change": _change(before, now),
                "chance": _may_be_chance(trend),
            }
        )
    title = msg("Changes since {revision}", revision=comparison.revision)
    return {"title": title, "rows": rows, "notes": _unchanged(comparison.trends)}


def _change(before: Reading | None, now: Reading | None) -> Message | str:
    if not (before and now):
        return msg("new") if now else msg("gone")
    arrow, size = "▲" if now.value > before.value else "▼", abs(now.value - before.value)
    amount = counted("{count} point", "{count} points", round(100 * size)) if now.interval else words.number(size)
    return f"{arrow} {amount}"


def sweep_curves(sweep: Sweep, links: Links) -> View:
    """A curve opens the run of the pack as it is, since a sweep keeps none of its own."""
    notes = [] if sweep.current is None else [msg("the pack has {value} now", value=sweep.current)]
    notes += [msg("{value} was not tried: {why}", value=value, why=why) for value, why in sweep.refused]
    # A rotation's damage has the curve of its DPS.
    trends = [trend for trend in _moving(sweep.trends) if trend.figure.quantity != "damage"]
    curves = [{**_curve(sweep, trend), "run": links.to(trend.figure, "")["run"]} for trend in trends]
    return {"setting": sweep.setting, "curves": curves, "notes": [*notes, *_unchanged(sweep.trends)]}


def _moving(trends: Sequence[Trend]) -> list[Trend]:
    moving = [trend for trend in trends if trend.moves]
    return sorted(moving, key=lambda trend: [trend.figure.quantity != first for first in _FIRST])


def _may_be_chance(trend: Trend) -> bool:
    """The time to kill is a mean of a few fights, and has no interval."""
    return trend.may_be_chance or (trend.figure.quantity == "seconds_to_kill" and None not in trend.readings)


def _unchanged(trends: Sequence[Trend]) -> list[Message]:
    still = sum(not trend.moves for trend in trends)
    return [counted("{count} figure stays the same", "{count} figures stay the same", still)] if still else []


def _curve(sweep: Sweep, trend: Trend) -> View:
    readings = [reading for reading in trend.readings if reading]
    values, is_share = [reading.value for reading in readings], trend.figure.quantity == "win_share"
    x = Scale(sweep.values[0], sweep.values[-1], ACROSS[0] + _INSET, ACROSS[1] - _INSET)
    y = Scale(0, 1, *UP) if is_share else Scale(min(0, *values), max(0, *values), *UP).widened()
    pairs = list(zip(sweep.values, trend.readings, strict=True))
    few = len(pairs) <= _MOST_LABELLED
    stretches = (list(some) for present, some in groupby(pairs, lambda pair: pair[1] is not None) if present)
    return {
        "name": words.figure_name(trend.figure),
        "chance": _may_be_chance(trend),
        "doubtful": any(reading.doubtful for reading in readings),
        "x": [(x(value), show_number(value)) for value in sweep.values] if few else x.marks(),
        "y": [(y(share), words.percent(share)) for share in (0, 0.5, 1)] if is_share else y.marks(),
        "line": "".join("M" + " ".join(f"{x(at)} {y(it.value)}" for at, it in some if it) for some in stretches),
        "points": [_point(at, it, x, y, few or at in (x.low, x.high)) for at, it in pairs if it],
        "current": x(sweep.current) if sweep.current is not None and x.low <= sweep.current <= x.high else None,
    }


def _point(value: float, reading: Reading, x: Scale, y: Scale, labelled: bool) -> View:
    return {
        "x": x(value),
        "y": y(reading.value),
        "ends": [y(end) for end in reading.interval or ()],
        "label": words.reading_text(reading._replace(doubtful=False)) if labelled else "",
        "hint": f"{show_number(value)}: {reading_text(reading)}",
    }
