"""Figures as the page shows them: a text, the run that it opens, and whether it bears the mark of doubt."""

from typing import Any

from chronos_cli.analysis.balance.figures import Balance, Doubts, Outcome, Run, Score
from chronos_cli.analysis.balance.readings import FigureName, Reading
from chronos_cli.analysis.balance.settings import WeaponName
from chronos_cli.base.message import Message, msg
from chronos_cli.report.balance import words
from chronos_cli.report.fight.replays import Replays

# What a template is given.
View = dict[str, Any]

# A trial of a mob's skill is long, and the dodge comes at its end.
_DODGE_TICKS = 100
_OTHER_SIDE: dict[Outcome, Outcome] = {"win": "loss", "loss": "win", "draw": "draw"}


def unlinked(text: object, doubtful: object = False) -> View:
    return {"text": text, "run": None, "doubtful": bool(doubtful)}


def interval_text(ends: tuple[float, float]) -> str:
    return "–".join(map(words.percent, ends))


def reading_text(reading: Reading) -> str:
    if reading.interval:
        return f"{words.percent(reading.value)} ({interval_text(reading.interval)})"
    return words.number(reading.value)


def lean_of(score: Score) -> int:
    """1 or -1 if the whole interval is above or below a half, else 0."""
    low, high = score.interval
    return (low > 0.5) - (high < 0.5)


def scores_of(balance: Balance) -> dict[tuple[WeaponName, WeaponName], Score]:
    """Each matchup from both sides."""
    scores = {}
    for a, b, score in balance.matchups:
        examples = {_OTHER_SIDE[outcome]: run for outcome, run in score.examples.items()}
        scores[a, b], scores[b, a] = score, Score(score.losses, score.wins, score.draws, None, examples, score.doubts)
    return scores


class Links:
    """A run is recorded only when a figure on the page opens it."""

    def __init__(self, balance: Balance, replays: Replays) -> None:
        self._replays = replays
        self._runs: dict[FigureName, tuple[Run, Message, Doubts]] = {}
        self._scores: dict[tuple[WeaponName, WeaponName | str | None], Score] = {}
        self._scores.update(scores_of(balance).items())
        for weapon, _, _, rotation, moves in balance.weapons:
            shown = rotation.run, msg("{weapon}: best rotation", weapon=weapon.id), rotation.doubts
            for quantity in ("damage", "dps", "lost_to_immunity", "lost_to_strength"):
                self._runs[FigureName(quantity, weapon)] = shown
            for move in moves:
                self._add(FigureName("reach", weapon, move.name), move.run, move.doubts)
                title = msg("{label}: {what}", label=weapon.id, what=move.name)
                self._runs[FigureName("travel", weapon, move.name)] = move.run, title, move.doubts
                for each in move.advantage:
                    self._add(FigureName("advantage", weapon, move.name, each.victim), each.run, each.doubts)
        for mob, weapon, score, dodges in balance.mobs:
            self._scores[weapon, mob] = score
            for dodge in dodges:
                if dodge.avoidable is not None:
                    title = msg("{weapon} against {skill} of {mob}", weapon=weapon.id, skill=dodge.skill, mob=mob)
                    self._runs[FigureName("dodge_ticks", weapon, dodge.skill, mob)] = dodge.run, title, dodge.doubts

    def to(self, figure: FigureName, text: object) -> View:
        """A share of wins opens a fight with its most frequent outcome."""
        if figure.quantity in ("win_share", "seconds_to_kill"):
            score = self._scores[figure.weapon, figure.against]
            counts: dict[Outcome, int] = {"win": score.wins, "loss": score.losses, "draw": score.draws}
            outcome = max(counts, key=counts.__getitem__) if figure.quantity == "win_share" else "win"
            return {**self.to_fight(figure, outcome, text), "doubtful": bool(score.doubts)}
        if figure not in self._runs:
            return unlinked(text)
        run, title, doubts = self._runs[figure]
        number = self._replays.number_of(run, title, doubts, _DODGE_TICKS if figure.quantity == "dodge_ticks" else None)
        return {"text": text, "run": number, "doubtful": bool(doubts)}

    def to_fight(self, figure: FigureName, outcome: Outcome, text: object) -> View:
        score = self._scores[figure.weapon, figure.against]
        if outcome not in score.examples:
            return unlinked(text)
        names = figure.weapon.id, words.name_of(figure.against)
        winner, loser = names[::-1] if outcome == "loss" else names
        title = msg("One fight in which {winner} beats {loser}", winner=winner, loser=loser)
        if outcome == "draw":
            title = msg("One draw between {a} and {b}", a=winner, b=loser)
        return {**unlinked(text), "run": self._replays.number_of(score.examples[outcome], title, score.doubts)}

    def _add(self, figure: FigureName, run: Run, doubts: Doubts) -> None:
        self._runs[figure] = run, words.figure_name(figure), doubts
