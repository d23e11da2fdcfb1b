"""The sentences that open the report. A share of wins is called high or changed only where its interval says so."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from chronos_cli.analysis.balance.figures import Balance
from chronos_cli.analysis.balance.readings import FigureName, Reading, Trend
from chronos_cli.analysis.balance.study import Comparison, Study
from chronos_cli.analysis.balance.sweep import Sweep
from chronos_cli.base.message import Message, counted, msg
from chronos_cli.report.balance.words import figure_name, number, percent
from chronos_cli.report.fight.links import interval_text, lean_of, reading_text, scores_of

_MOST_SENTENCES = 7
_MOST_MOBS = 2
_LOSS_WORTH_A_SENTENCE = 0.15
# The most telling first. The time to kill is a mean with no interval, so a change in it is never claimed.
_TELLING = ("win_share", "dps", "dodge_ticks", "reach", "advantage", "travel", "lost_to_immunity", "lost_to_strength")


class Highlight(NamedTuple):
    """`section` is the part of the page that has the details, and the run of `figure` shows the sentence."""

    sentence: Message
    section: str
    figure: FigureName | None = None
    doubtful: bool = False


def highlights_of(study: Study) -> list[Highlight]:
    balance = study.balance
    found = [
        *_bounds(study),
        *islice(_matchups(balance), 2),
        *([_comparison(study.comparison)] if study.comparison else ()),
        *([_sweep(study.sweep)] if study.sweep else ()),
        *islice(_mobs(balance), _MOST_MOBS),
        *_damage(balance),
        *_reach(balance),
        *_punish(balance),
    ]
    return found[:_MOST_SENTENCES]


def _bounds(study: Study) -> Iterator[Highlight]:
    if broken := len({(check.key, check.figure) for check in study.checks if check.verdict == "broken"}):
        sentence = counted(
            "{count} figure is outside the bounds set for this pack.",
            "{count} figures are outside the bounds set for this pack.",
            broken,
        )
        yield Highlight(sentence, "bounds")


def _matchups(balance: Balance) -> Iterator[Highlight]:
    scores = scores_of(balance)
    ahead = {pair: score for pair, score in scores.items() if lean_of(score) > 0}
    doubtful = any(score.doubts for score in scores.values())
    if not ahead:
        if any(score.share is not None for score in scores.values()):
            sentence = msg(
                "The bots' duels show no clear winner, but a weapon could still win up to {high} against another. "
                "More duels would narrow that.",
                high=percent(max(score.interval[1] for score in scores.values())),
            )
            yield Highlight(sentence, "matchups", None, doubtful)
        elif scores:
            yield Highlight(msg("Every duel between the bots was a draw."), "matchups", None, doubtful)
        return
    others = len(balance.weapons) - 1
    sweeping = []
    for weapon in (each.weapon for each in balance.weapons if others > 1):
        if sum(a == weapon for a, _ in ahead) == others:
            sweeping.append(msg("In duels between bots, {weapon} is ahead of every other weapon.", weapon=weapon.id))
        elif sum(b == weapon for _, b in ahead) == others:
            sweeping.append(msg("In duels between bots, {weapon} is behind every other weapon.", weapon=weapon.id))
    yield from (Highlight(sentence, "matchups", None, doubtful) for sentence in sweeping[:1])
    (a, b), score = max(ahead.items(), key=lambda item: item[1].interval[0])
    sentence = msg(
        "Played by bots, {a} beats {b} in {wins} of {duels} duels. Its share of the decided ones is likely {interval}.",
        a=a.id,
        b=b.id,
        wins=score.wins,
        duels=score.wins + score.losses + score.draws,
        interval=interval_text(score.interval),
    )
    yield Highlight(sentence, "matchups", FigureName("win_share", a, None, b), bool(score.doubts))


def _mobs(balance: Balance) -> Iterator[Highlight]:
    for mob in dict.fromkeys(fight.mob for fight in balance.mobs):
        fights = [fight for fight in balance.mobs if fight.mob == mob]
        if losers := [fight for fight in fights if lean_of(fight.score) < 0]:
            names, shown = [fight.weapon.id for fight in losers], losers
            sentence = msg("Against {mob}, a bot loses more often than it wins with {weapons}.", mob=mob, weapons=names)
        elif winners := [fight for fight in fights if lean_of(fight.score) > 0]:
            names, shown = [fight.weapon.id for fight in winners], winners
            sentence = msg("Against {mob}, a bot wins more often than it loses with {weapons}.", mob=mob, weapons=names)
        else:
            sentence, shown = msg("The fights against {mob} show no clear winner.", mob=mob), fights
        doubtful = any(fight.score.doubts for fight in shown)
        yield Highlight(sentence, "mobs", FigureName("win_share", shown[0].weapon, None, mob), doubtful)
        stuck = [(fight.weapon, dodge) for fight in fights for dodge in fight.dodges if dodge.avoidable is False]
        for weapon, dodge in stuck[:1]:
            names = [each.id for each, other in stuck if other.skill == dodge.skill]
            sentence = msg("No way to dodge {skill} was found with {weapons}.", skill=dodge.skill, weapons=names)
            yield Highlight(sentence, "mobs", FigureName("dodge_ticks", weapon, dodge.skill, mob), bool(dodge.doubts))


def _damage(balance: Balance) -> Iterator[Highlight]:
    ranked = sorted(balance.weapons, key=lambda each: -each.rotation.dps)
    top, bottom = ranked[0], ranked[-1]
    values = {"top": top.weapon.id, "most": number(top.rotation.dps)}
    if not top.rotation.damage:
        sentence = msg("No way to damage the dummy was found.")
    elif top is bottom:
        sentence = msg("The best rotation found for {top} deals {most} damage a second.", **values)
    elif number(top.rotation.dps) == number(bottom.rotation.dps):
        sentence = msg("The best rotations found all deal {most} damage a second.", most=values["most"])
    else:
        values |= {"bottom": bottom.weapon.id, "least": number(bottom.rotation.dps)}
        sentence = msg(
            "The best rotations found deal from {least} damage a second ({bottom}) to {most} ({top}).", **values
        )
    yield Highlight(sentence, "damage", FigureName("dps", top.weapon), any(each.rotation.doubts for each in ranked))
    weapon, _, _, rotation, _ = max(ranked, key=lambda each: each.rotation.lost.share)
    if rotation.lost.share >= _LOSS_WORTH_A_SENTENCE:
        sentence = msg(
            "Weak blows and damage immunity take {share} of the damage from the rotation of {weapon}.",
            share=percent(rotation.lost.share),
            weapon=weapon.id,
        )
        yield Highlight(sentence, "damage", FigureName("dps", weapon), bool(rotation.doubts))


def _reach(balance: Balance) -> Iterator[Highlight]:
    moves = [(each.weapon, move) for each in balance.weapons for move in each.moves]
    if hitting := [(weapon, move) for weapon, move in moves if move.reach is not None]:
        weapon, move = max(hitting, key=lambda pair: pair[1].reach or 0)
        sentence = msg(
            "The longest reach is {blocks} blocks, with {move} of {weapon}.",
            move=move.name,
            weapon=weapon.id,
            blocks=move.reach,
        )
        yield Highlight(sentence, "reach", FigureName("reach", weapon, move.name), any(it.doubts for _, it in moves))


def _punish(balance: Balance) -> Iterator[Highlight]:
    cases = [(each.weapon, move.name, it) for each in balance.weapons for move in each.moves for it in move.advantage]
    punished = [(weapon, move, case, case.punish) for weapon, move, case in cases if case.punish]
    if punished:
        weapon, move, case, punish = min(punished, key=lambda each: each[2].ticks)
        sentence = msg(
            "Even when {move} of {weapon} hits, {victim} can land {answer} before the attacker can act.",
            move=move,
            weapon=weapon.id,
            victim=case.victim.id,
            answer=punish.move,
        )
        yield Highlight(sentence, "moves", FigureName("advantage", weapon, move, case.victim), bool(case.doubts))


def _comparison(comparison: Comparison) -> Highlight:
    revision, moved = comparison.revision, [trend for trend in comparison.trends if trend.moves]
    if change := _clearest(moved):
        figure, (_, before), (_, now) = change
        sentence = msg(
            'Since {revision}, "{figure}" went from {before} to {now}.',
            revision=revision,
            figure=figure_name(figure),
            before=reading_text(before),
            now=reading_text(now),
        )
        return Highlight(sentence, "changes", figure, before.doubtful or now.doubtful)
    if any(None in trend.readings for trend in moved):
        sentence = msg("Since {revision}, some figures are new or gone.", revision=revision)
    elif moved:
        sentence = msg(
            "Since {revision}, only the results of fights differ, and that may be chance.", revision=revision
        )
    else:
        sentence = msg("No figure has changed since {revision}.", revision=revision)
    return Highlight(sentence, "changes", None, _is_doubtful(comparison.trends))


def _sweep(sweep: Sweep) -> Highlight:
    if change := _clearest(sweep.trends):
        figure, (first, one), (second, other) = change
        sentence = msg(
            'With {setting} at {first}, "{figure}" is {one}. At {second}, it is {other}.',
            figure=figure_name(figure),
            setting=sweep.setting,
            first=sweep.values[first],
            second=sweep.values[second],
            one=reading_text(one),
            other=reading_text(other),
        )
        return Highlight(sentence, "sweep", None, one.doubtful or other.doubtful)
    sentence = msg("The values tried for {setting} show no clear rise or fall in any figure.", setting=sweep.setting)
    return Highlight(sentence, "sweep", None, _is_doubtful(sweep.trends))


def _is_doubtful(trends: Sequence[Trend]) -> bool:
    return any(reading.doubtful for trend in trends for reading in trend.readings if reading)


def _clearest(trends: Sequence[Trend]) -> tuple[FigureName, tuple[int, Reading], tuple[int, Reading]] | None:
    """The most telling figure that surely differs, with its lowest and highest readings, numbered and in order."""
    for quantity in _TELLING:
        changes = []
        for figure, readings in (trend for trend in trends if trend.figure.quantity == quantity):
            ranked = sorted(((at, it) for at, it in enumerate(readings) if it), key=lambda each: each[1].value)
            low, high = ranked[0][1], ranked[-1][1]
            if reading_text(low) != reading_text(high) and not Trend(figure, (low, high)).may_be_chance:
                first, second = sorted((ranked[0], ranked[-1]))
                changes.append((high.value - low.value, (figure, first, second)))
        if changes:
            return max(changes, key=lambda change: change[0])[1]
    return None
