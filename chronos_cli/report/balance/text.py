"""The figures as tables with notes, which a terminal and Markdown both show."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from chronos_cli.analysis.balance.bounds import Check
from chronos_cli.analysis.balance.figures import Advantage, Balance, Score, WeaponFigures
from chronos_cli.analysis.balance.readings import Trend
from chronos_cli.analysis.balance.study import Comparison, Study
from chronos_cli.analysis.balance.sweep import Sweep
from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, counted, msg, tr
from chronos_cli.report.balance import words
from chronos_cli.report.balance.words import marked, number
from chronos_cli.report.tables import Block

_MOST_LISTED = 12
_VICTIMS_A_TABLE = 4


def blocks_of(study: Study) -> Iterator[Block]:
    balance, assumes = study.balance, words.assumptions(study.balance)
    yield Block(tr("balance of the weapons"), notes=[assumes["arena"]])
    yield from _rotations(balance, assumes)
    for each in balance.weapons:
        yield from _moves(each, balance)
    yield Block(notes=[assumes["reach"], assumes["advantage"]])
    if balance.matchups:
        rows = [[a.id, b.id, *_score(score)] for a, b, score in balance.matchups]
        yield Block(tr("matchups"), [tr("weapon"), tr("against"), *_score_headings()], rows, [assumes["matchups"]])
    yield from _mobs(balance, assumes)
    if study.comparison:
        yield _comparison(study.comparison)
    if study.sweep:
        yield _sweep(study.sweep)
    if doubts := words.all_doubts(balance):
        title = msg("figures with {mark} rest on something that is not simulated", mark=words.MARK)
        yield Block(title, notes=doubts, note_style="yellow")
    yield from _checks(study.checks)


def _rotations(balance: Balance, assumes: dict[str, Message]) -> Iterator[Block]:
    headings = [tr("weapon"), "attack_damage", "attack_speed", tr("damage"), tr("DPS"), tr("lost"), tr("search")]
    rows, orders, losses = [], [], []
    for weapon, damage, speed, rotation, _ in balance.weapons:
        figures = number(rotation.damage), number(rotation.dps), words.percent(rotation.lost.share)
        shown = [marked(figure, rotation.doubts) for figure in figures]
        rows.append([weapon.id, number(damage), number(speed), *shown, words.proof(rotation.proved)])
        if rotation.damage:
            order = _shortened([move for _, move in rotation.moves])
            orders.append(msg("{label}: {what}", label=weapon.id, what=" > ".join(order)))
        if weak := [hit for hit in rotation.hits if hit.to_strength or hit.to_immunity]:
            lost = rotation.lost
            cells = (marked(number(it), rotation.doubts) for it in (lost.nominal, lost.to_strength, lost.to_immunity))
            names = groupby(sorted(weak, key=lambda hit: hit.move or ""), lambda hit: hit.move or "")
            where = [
                msg("{move} at {ms} ms", move=move, ms=_shortened([str(hit.tick * TICK_MS) for hit in hits], 3))
                for move, hits in names
            ]
            losses += [[weapon.id, *cells, place] if place is where[0] else ["", "", "", "", place] for place in where]
    yield Block(tr("best rotations"), headings, rows, [*orders, assumes["rotation"]])
    if losses:
        headings = [tr("weapon"), tr("full damage"), tr("weak blows"), tr("immunity"), tr("hits")]
        yield Block(tr("lost damage"), headings, losses, [assumes["lost"]])


def _shortened(items: list[str], most: int = _MOST_LISTED) -> list[str]:
    return items if len(items) <= most else [*items[:most], "…"]


def _moves(figures: WeaponFigures, balance: Balance) -> Iterator[Block]:
    """A move that neither hits nor travels has nothing to show."""
    moves = [move for move in figures.moves if move.reach is not None or move.travel or move.doubts]
    title: object = msg('moves of "{name}"', name=figures.weapon.id)
    if not moves:
        yield Block(title, notes=[tr("no move hits or travels")])
        return
    victims = [each.weapon for each in balance.weapons]
    for first in range(0, len(victims), _VICTIMS_A_TABLE):
        some, rows = victims[first : first + _VICTIMS_A_TABLE], []
        for move in moves:
            against = {each.victim: each for each in move.advantage}
            own = "-" if move.reach is None else f"{move.reach:.1f}", f"{move.travel:.1f}"
            rows.append(
                [move.name, *(marked(it, move.doubts) for it in own), *(_advantage(against.get(it)) for it in some)]
            )
        headings = [tr("move"), tr("reach"), tr("travel"), *(msg("on {name}", name=it.id) for it in some)]
        yield Block("" if first else title, headings, rows)


def _advantage(advantage: Advantage | None) -> str:
    if advantage is None:
        return "-"
    ticks = marked(words.signed(advantage.ticks), advantage.doubts)
    return f"{ticks} ({advantage.punish.move})" if advantage.punish else ticks


def _score_headings() -> list[str]:
    return [tr("wins"), tr("losses"), tr("draws"), tr("share"), tr("95% interval")]


def _score(score: Score) -> list[object]:
    share = "-" if score.share is None else words.percent(score.share)
    return [score.wins, score.losses, score.draws, marked(share, score.doubts), words.interval(score.interval)]


def _mobs(balance: Balance, assumes: dict[str, Message]) -> Iterator[Block]:
    for mob, group in groupby(balance.mobs, lambda fight: fight.mob):
        rows, dodges = [], []
        for _, weapon, score, found in group:
            seconds = "-" if score.seconds_to_win is None else marked(f"{score.seconds_to_win:.1f}", score.doubts)
            rows.append([weapon.id, *_score(score), seconds])
            dodges += [[it.skill, weapon.id, marked(words.dodge_sentence(it), it.doubts)] for it in found]
        headings = [tr("weapon"), *_score_headings(), tr("seconds to kill")]
        yield Block(msg('against the mob "{name}"', name=mob), headings, rows, [assumes["mobs"]])
        if dodges:
            dodges.sort(key=lambda row: row[0])
            yield Block("", [tr("skill"), tr("weapon"), tr("can it be dodged?")], dodges, [assumes["dodges"]])


def _trend_notes(trends: Sequence[Trend]) -> list[Message]:
    still = sum(not trend.moves for trend in trends)
    notes = [counted("{count} figure stays the same", "{count} figures stay the same", still)] if still else []
    if any(trend.moves and trend.may_be_chance for trend in trends):
        notes.append(msg("~ the intervals overlap, so this change may be chance; play more duels"))
    if any(reading and reading.doubtful for trend in trends if trend.moves for reading in trend.readings):
        notes.append(msg("figures with {mark} rest on something that is not simulated", mark=words.MARK))
    return notes


def _trend_row(trend: Trend) -> list[str]:
    name = f"{words.figure_name(trend.figure)}{' ~' * trend.may_be_chance}"
    return [name, *map(words.reading_text, trend.readings)]


def _comparison(comparison: Comparison) -> Block:
    rows = []
    for trend in (trend for trend in comparison.trends if trend.moves):
        before, now = trend.readings
        change = ""
        if before and now:
            change = f"{now.value - before.value:+.0%}" if now.interval else words.signed(now.value - before.value)
        rows.append([*_trend_row(trend), change])
    title = msg("changes since {revision}", revision=comparison.revision)
    return Block(title, [tr("figure"), tr("before"), tr("now"), tr("change")], rows, _trend_notes(comparison.trends))


def _sweep(sweep: Sweep) -> Block:
    notes = [] if sweep.current is None else [msg("the pack has {value} now", value=sweep.current)]
    notes += [msg("{value} was not tried: {why}", value=value, why=why) for value, why in sweep.refused]
    rows = [_trend_row(trend) for trend in sweep.trends if trend.moves]
    title = msg("sweep of {setting}", setting=sweep.setting)
    return Block(title, [tr("figure"), *sweep.values], rows, [*notes, *_trend_notes(sweep.trends)])


def _checks(checks: Sequence[Check]) -> Iterator[Block]:
    broken, unsure = ([it for it in checks if it.verdict == verdict] for verdict in ("broken", "unsure"))
    if checks:
        counts = {"held": len(checks) - len(broken) - len(unsure), "unsure": len(unsure), "broken": len(broken)}
        title = msg("bounds: {held} held, {unsure} not sure, {broken} broken", **counts)
        yield Block(title, notes=list(map(words.check_sentence, unsure)))
    if broken:
        yield Block(notes=list(map(words.check_sentence, broken)), note_style="bold red")
