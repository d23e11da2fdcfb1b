"""Puts the fight report together."""

from chronos_cli.analysis.balance.study import Study
from chronos_cli.base.message import msg
from chronos_cli.game.space import BODY_WIDTH
from chronos_cli.pack.pack import Pack
from chronos_cli.report.balance.words import all_doubts, assumptions, check_sentence
from chronos_cli.report.fight.damage import damage_charts
from chronos_cli.report.fight.highlights import Highlight, highlights_of
from chronos_cli.report.fight.links import Links, View, unlinked
from chronos_cli.report.fight.public import public
from chronos_cli.report.fight.reach import reach_tiles
from chronos_cli.report.fight.replays import Replays
from chronos_cli.report.fight.scores import matchup_grids, mob_tables
from chronos_cli.report.fight.sheets import move_sheets
from chronos_cli.report.fight.trends import changes_table, sweep_curves
from chronos_cli.report.fight.words import page_words
from chronos_cli.report.pages.offline import render_offline


def render_fight_report(pack: Pack, study: Study) -> str:
    """`study` is of `pack`, on which its runs are played again."""
    balance, replays = study.balance, Replays(pack)
    links = Links(balance, replays)
    highlights = [_highlight(each, links) for each in highlights_of(study)]
    trends = [trend for part in (study.comparison, study.sweep) if part for trend in part.trends]
    doubts = all_doubts(balance)
    views = {
        "weapons": [each.weapon.id for each in balance.weapons],
        "highlights": highlights,
        "grids": matchup_grids(balance, links),
        "mobs": mob_tables(balance, links),
        "damage": damage_charts(balance, links),
        "reach": reach_tiles(balance, links),
        "changes": study.comparison and changes_table(study.comparison, links),
        "sweep": study.sweep and sweep_curves(study.sweep, links),
        "sheets": move_sheets(pack, balance, links),
        "bounds": _bounds(study),
        "assumes": assumptions(balance),
        "doubts": doubts,
        "doubts_elsewhere": any(it.doubtful for trend in trends for it in trend.readings if it),
    }
    return render_offline(
        "fight", page_words(), {"bodyWidth": BODY_WIDTH, "replays": replays.packed()}, **public(views)
    )


def _highlight(highlight: Highlight, links: Links) -> View:
    sentence, section, figure, doubtful = highlight
    return {**(links.to(figure, sentence) if figure else unlinked(sentence)), "section": section, "doubtful": doubtful}


def _bounds(study: Study) -> View | None:
    verdicts = [check.verdict for check in study.checks]
    if not verdicts:
        return None
    counts = {"held": verdicts.count("holds"), "unsure": verdicts.count("unsure"), "broken": verdicts.count("broken")}
    failing = sorted((check for check in study.checks if check.verdict != "holds"), key=lambda check: check.verdict)
    return {
        "total": msg("bounds: {held} held, {unsure} not sure, {broken} broken", **counts),
        "checks": [(check.verdict, check_sentence(check)) for check in failing],
    }
