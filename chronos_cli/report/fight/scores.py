"""The results of fights: the matchup grid, and the tables against mobs."""

from itertools import groupby

from chronos_cli.analysis.balance.figures import Balance, Score
from chronos_cli.analysis.balance.readings import FigureName
from chronos_cli.base.message import counted, msg
from chronos_cli.report.balance import words
from chronos_cli.report.fight.links import Links, View, interval_text, lean_of, scores_of, unlinked

# More would not fit across a sheet of paper.
_COLUMNS_A_GRID = 5


def matchup_grids(balance: Balance, links: Links) -> list[View]:
    scores = scores_of(balance)
    weapons = [each.weapon for each in balance.weapons] if scores else []
    grids = []
    for first in range(0, len(weapons), _COLUMNS_A_GRID):
        columns = weapons[first : first + _COLUMNS_A_GRID]
        rows = [
            (
                a.id,
                [None if a == b else _cell(FigureName("win_share", a, None, b), scores[a, b], links) for b in columns],
            )
            for a in weapons
        ]
        grids.append({"columns": [each.id for each in columns], "rows": rows})
    return grids


def mob_tables(balance: Balance, links: Links) -> list[View]:
    tables = []
    for mob, fights in groupby(balance.mobs, lambda fight: fight.mob):
        rows = []
        for _, weapon, score, dodges in fights:
            seconds, answers = unlinked("–"), []
            if score.seconds_to_win is not None:
                seconds = links.to(FigureName("seconds_to_kill", weapon, None, mob), f"{score.seconds_to_win:.1f}")
            for dodge in dodges:
                answer = links.to(FigureName("dodge_ticks", weapon, dodge.skill, mob), words.dodge_sentence(dodge))
                answers.append((dodge.skill, {**answer, "doubtful": bool(dodge.doubts)}))
            cell = _cell(FigureName("win_share", weapon, None, mob), score, links)
            rows.append({"weapon": weapon.id, "score": cell, "seconds": seconds, "dodges": answers})
        tables.append({"title": msg("Against {mob}", mob=mob), "rows": rows})
    return tables


def _cell(figure: FigureName, score: Score, links: Links) -> View:
    low, high = score.interval
    return {
        "share": links.to(figure, "–" if score.share is None else words.percent(score.share)),
        "lean": ("unclear", "ahead", "behind")[lean_of(score)],
        "interval": interval_text(score.interval),
        "low": round(100 * low, 1),
        "high": round(100 * high, 1),
        "point": None if score.share is None else round(100 * score.share, 1),
        "outcomes": [
            links.to_fight(figure, "win", counted("{count} win", "{count} wins", score.wins)),
            links.to_fight(figure, "loss", counted("{count} loss", "{count} losses", score.losses)),
            links.to_fight(figure, "draw", counted("{count} draw", "{count} draws", score.draws)),
        ],
    }
