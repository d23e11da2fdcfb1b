"""Measures every figure of one pack."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from chronos_cli.analysis.balance.advantage import Victim
from chronos_cli.analysis.balance.dodges import dodges_of
from chronos_cli.analysis.balance.fights import Series
from chronos_cli.analysis.balance.figures import Balance, Matchup, MobFight, WeaponFigures
from chronos_cli.analysis.balance.moves import move_of
from chronos_cli.analysis.balance.openers import openers_of
from chronos_cli.analysis.balance.replay import merged
from chronos_cli.analysis.balance.rotation import rotation_of
from chronos_cli.analysis.balance.settings import Settings, fighter_with, played_by_a_bot, weapons_of
from chronos_cli.analysis.balance.workers import play_all
from chronos_cli.base.message import Message, msg
from chronos_cli.bots.reach import move_names
from chronos_cli.pack.pack import Pack
from chronos_cli.workspace.snapshot import PackFiles

# Is told what is being done, how much of it is over, and how much there is.
Progress = Callable[[Message, int, int], object]


class Effort(NamedTuple):
    """How the work is done. It changes no figure."""

    jobs: int = 1
    progress: Progress = lambda *_: None

    def under(self, label: Message) -> "Effort":
        def progress(what: Message, done: int, total: int) -> None:
            self.progress(msg("{label}: {what}", label=label, what=what), done, total)

        return self._replace(progress=progress)


def measure(pack: Pack, files: PackFiles, settings: Settings, effort: Effort) -> Balance:
    """`files` are those that `pack` was loaded from. A chosen weapon or mob that it lacks is left out."""
    sides = []
    for weapon in weapons_of(pack):
        if not settings.chosen or weapon in settings.chosen:
            fighter = fighter_with(pack, weapon, settings)
            sides.append(Victim(weapon, fighter, openers_of(pack, fighter)))
    weapons = []
    for done, side in enumerate(sides):
        effort.progress(msg("measuring weapons"), done, len(sides))
        weapons.append(_weapon(pack, side, sides, settings.seconds))
    doubts = {each.weapon: each.rotation.doubts for each in weapons}
    bots = {side.weapon: played_by_a_bot(side.fighter, settings) for side in sides}

    pairs = list(combinations(bots, 2)) if settings.duels else []
    hunts = [(mob, side) for mob in settings.mobs if pack.mythic and mob in pack.mythic.mobs for side in sides]
    duels = [Series(bots[a], bots[b], settings.duels) for a, b in pairs]
    fights = [Series(bots[side.weapon], mob, settings.mob_fights) for mob, side in hunts]
    total, played = sum(each.fights for each in (*duels, *fights)), 0

    def on_played(more: int) -> None:
        nonlocal played
        played += more
        effort.progress(msg("playing duels"), played, total)

    if total:
        on_played(0)
    tallies = iter(play_all(pack, files, [*duels, *fights], effort.jobs, on_played))
    matchups = [
        Matchup(a, b, series.score(next(tallies), merged(doubts[a], doubts[b])))
        for (a, b), series in zip(pairs, duels, strict=True)
    ]
    mobs = [
        MobFight(mob, weapon, series.score(next(tallies), doubts[weapon]), dodges_of(pack, fighter, openers, mob))
        for (mob, (weapon, fighter, openers)), series in zip(hunts, fights, strict=True)
    ]
    return Balance(settings, pack.config.server, tuple(weapons), tuple(matchups), tuple(mobs))


def _weapon(pack: Pack, side: Victim, victims: list[Victim], seconds: float) -> WeaponFigures:
    weapon, fighter, _ = side
    moves = tuple(move_of(pack, fighter, name, victims) for name in move_names(pack, fighter))
    rotation = rotation_of(pack, fighter, seconds, merged(*(move.doubts for move in moves)))
    return WeaponFigures(weapon, fighter.facts.attack_damage, fighter.facts.attack_speed, rotation, moves)
