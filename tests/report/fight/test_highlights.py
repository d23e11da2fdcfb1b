"""The opening sentences claim no more than the intervals support."""

import pytest

from chronos_cli.analysis.balance.figures import Balance, Lost, Matchup, MobFight, RotationFigures, Score, WeaponFigures
from chronos_cli.analysis.balance.readings import readings_of, trends_of
from chronos_cli.analysis.balance.settings import Settings, WeaponName
from chronos_cli.analysis.balance.study import Comparison, Study
from chronos_cli.analysis.balance.sweep import Sweep
from chronos_cli.base.message import msg
from chronos_cli.report.fight.highlights import highlights_of

AXE, BOW, CLUB = (WeaponName("controller", name) for name in ("axe", "bow", "club"))


def score(wins, losses, draws=0, doubts=()):
    return Score(wins, losses, draws, None, {}, doubts)


def balance(*matchups, mobs=()):
    rotation = RotationFigures(10, 1, True, (), (), (), Lost(10, 0, 0), None, ())
    weapons = dict.fromkeys([AXE, *(weapon for each in matchups for weapon in each[:2])])
    figures = tuple(WeaponFigures(weapon, 1, 4, rotation, ()) for weapon in weapons)
    return Balance(Settings(), None, figures, tuple(Matchup(*each) for each in matchups), mobs)


def said(section, figures, comparison=None, sweep=None):
    found = highlights_of(Study(figures, (), comparison, sweep))
    return " ".join(f"{each.sentence}{'*' * each.doubtful}" for each in found if each.section == section)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (score(14, 6), "no clear winner, but a weapon could still win up to 85%"),
        (score(15, 5), "axe beats bow in 15 of 20 duels. Its share of the decided ones is likely 53%–89%."),
        (score(5, 15, 80), "bow beats axe in 15 of 100 duels"),
        (score(0, 0, 20), "Every duel between the bots was a draw."),
        (score(15, 5, doubts=(msg("no"),)), "53%–89%.*"),
    ],
)
def test_a_winner_is_named_only_when_its_interval_is_above_a_half(result, words):
    assert words in said("matchups", balance((AXE, BOW, result)))


@pytest.mark.parametrize(("wins", "ahead"), [(14, False), (15, True)])
def test_ahead_of_all_needs_every_matchup_to_be_clear(wins, ahead):
    figures = balance((AXE, BOW, score(20, 0)), (AXE, CLUB, score(wins, 20 - wins)), (BOW, CLUB, score(10, 10)))
    assert ("axe is ahead of every other weapon" in said("matchups", figures)) is ahead


@pytest.mark.parametrize(("wins", "words"), [(5, "loses more often"), (6, "no clear winner"), (15, "wins more often")])
def test_against_a_mob(wins, words):
    assert words in said("mobs", balance(mobs=(MobFight("Ogre", AXE, score(wins, 20 - wins), ()),)))


@pytest.mark.parametrize(
    ("wins", "change", "swept"),
    [
        (10, "No figure has changed", "no clear rise or fall"),
        (15, "may be chance", "no clear rise or fall"),
        (20, "went from 50% (30%–70%) to 100% (84%–100%)", "At 2, it is 100% (84%–100%)"),
    ],
)
def test_a_share_has_changed_only_when_its_intervals_are_apart(wins, change, swept):
    before, now = balance((AXE, BOW, score(10, 10))), balance((AXE, BOW, score(wins, 20 - wins)))
    trends = trends_of([readings_of(before), readings_of(now)])
    assert change in said("changes", now, Comparison("HEAD", trends))
    assert swept in said("sweep", now, sweep=Sweep("axe.attack_damage", 2, (1, 2), trends, ()))
