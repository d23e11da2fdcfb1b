"""Whether a weapon's dodge can avoid each skill of a mob.

The player stands beside the mob, which is wounded step by step so that all its phases come. Wherever a skill hurts,
each dodge is tried on each tick before.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chronos_cli.analysis.balance.figures import Dodge, Run
from chronos_cli.analysis.balance.openers import Opener
from chronos_cli.analysis.balance.replay import Replay, ending_at
from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import taken_by
from chronos_cli.bots.practice import DUMMY, DUMMY_HEALTH
from chronos_cli.bots.rotation.search import DUMMY_DISTANCE
from chronos_cli.game.events.server import Entered, Hit
from chronos_cli.game.targets import Target
from chronos_cli.mythic.mechanics import CallSkill, Damage, EnterState, Push
from chronos_cli.pack.pack import Pack
from chronos_cli.pack.records.scenario import PLAYER, Entrant, Scenario
from chronos_cli.pack.records.steps.general import Hurt
from chronos_cli.pack.records.steps.step import NOWHERE, TimedStep
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.mythic.book import Book
from chronos_cli.sim.setup import start_world
from chronos_cli.sim.timeline import Timeline
from chronos_cli.sim.world import World

_WOUNDS = 10
_BETWEEN_WOUNDS_MS = 10_050
_LONGEST_LEAD = 24
# Hits of one skill that are closer than this are one use of it, up to its longest.
_GAP, _LONGEST_USE = 12, 60
_USES_TRIED = 3


class _Use(NamedTuple):
    first: int
    last: int


class _Escape(NamedTuple):
    """`lead` has each number of ticks before the use at which the opener works."""

    controlled: bool
    lead: tuple[int, ...]
    opener: Opener
    use: _Use


def dodges_of(pack: Pack, fighter: Scenario, openers: Sequence[Opener], mob: str) -> tuple[Dodge, ...]:
    book = Book(pack.mythic)
    trial = _trial(fighter, mob, book.mob(mob).health)
    replay = Replay(pack, trial)
    uses: dict[str, list[_Use]] = defaultdict(list)
    for tick in replay.ticks():
        for skill in _skills_that_hurt(replay.world):
            known = uses[skill]
            if known and tick - known[-1].last < _GAP and tick - known[-1].first < _LONGEST_USE:
                known[-1] = known[-1]._replace(last=tick)
            else:
                known.append(_Use(tick, tick))
    defences, doubts, dodges = [opener for opener in openers if opener.defends], replay.doubts, []
    for skill in dict.fromkeys([*_harmful_skills(book, mob), *uses]):
        escapes = [found for use in uses[skill][:_USES_TRIED] for found in _escapes(pack, trial, skill, use, defences)]
        if best := min(escapes, key=lambda each: (each.controlled, -len(each.lead)), default=None):
            steps = best.opener.steps(best.use.first - best.lead[len(best.lead) // 2])
            run = Run(ending_at(trial._replace(steps=(*trial.steps, *steps)), best.use.last + _GAP))
            dodges.append(Dodge(skill, True, best.opener.move, best.lead, best.controlled, run, doubts))
        elif uses[skill]:
            use = uses[skill][0]
            hurts = {"targets": {DUMMY: {"events": [{"type": "hit", "target": PLAYER}]}}}
            run = Run(ending_at(trial, use.last + _GAP), ((use.first, hurts),))
            dodges.append(Dodge(skill, False, None, (), False, run, doubts))
        else:
            dodges.append(Dodge(skill, None, None, (), False, Run(trial), doubts))
    return tuple(dodges)


def _trial(fighter: Scenario, mob: str, health: float) -> Scenario:
    """No knockback carries the player out of a skill's reach, and no immunity hides one of its hits."""
    (wound,) = taken_by(DUMMY, [Hurt(round(health / _WOUNDS * 1.001, 4), Name(PLAYER, NOWHERE))])
    return fighter._replace(
        facts=fighter.facts._replace(health=DUMMY_HEALTH, max_health=DUMMY_HEALTH),
        arena={"knockback": 0, "immunity": 0},
        targets=(Target(DUMMY, DUMMY_DISTANCE, 0, health, health),),
        entrants={DUMMY: Entrant(mob=Name(mob, NOWHERE))},
        steps=tuple(TimedStep((count + 1) * _BETWEEN_WOUNDS_MS, wound) for count in range(1, _WOUNDS + 1)),
        until=(_WOUNDS + 1) * _BETWEEN_WOUNDS_MS + _LONGEST_USE * TICK_MS,
    )


def _skills_that_hurt(world: World) -> list[str]:
    hits = (event for event in world.actors[DUMMY].events if isinstance(event, Hit))
    return [hit.skill for hit in hits if hit.skill and hit.target == PLAYER and hit.damage]


def _harmful_skills(book: Book, mob: str) -> Iterator[str]:
    """The mob, and each skill that it can call, where one of its own lines may do harm."""
    actions, seen = list(book.mob(mob).actions), set()
    for action in actions:
        actions += action.inline or ()
        if action.skipped or isinstance(action.mechanic, Damage | EnterState | Push):
            yield action.owner
        for name, _ in action.mechanic.choices if isinstance(action.mechanic, CallSkill) else ():
            if name not in seen and (skill := book.skill(name)):
                seen.add(name)
                actions += skill.actions


def _escapes(pack: Pack, trial: Scenario, skill: str, use: _Use, defences: Sequence[Opener]) -> Iterator[_Escape]:
    leads: dict[tuple[int, bool], list[int]] = defaultdict(list)
    world, timeline = start_world(pack, trial), Timeline(trial.steps)
    while defences and world.tick <= use.first:
        for index, opener in enumerate(defences if use.first - world.tick <= _LONGEST_LEAD else ()):
            steps = [*(timed for timed in trial.steps if timed.at >= world.now), *opener.steps(world.tick)]
            controlled = _is_controlled_if_unhurt(world.copy(), Timeline(steps), skill, use)
            if controlled is not None:
                leads[index, controlled].append(use.first - world.tick)
        world.play(timeline.due(world.tick))
        world.end_tick()
    for (index, controlled), lead in leads.items():
        yield _Escape(controlled, tuple(sorted(lead)), defences[index], use)


def _is_controlled_if_unhurt(world: World, timeline: Timeline, skill: str, use: _Use) -> bool | None:
    """None if the skill hurts the player."""
    controlled = False
    while world.tick < use.last + _GAP:
        world.play(timeline.due(world.tick))
        if skill in _skills_that_hurt(world):
            return None
        if world.tick >= use.first:
            controlled |= any(isinstance(it, Entered) and it.cause == "control" for it in world.player.events)
        world.end_tick()
    return controlled
