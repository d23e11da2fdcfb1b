"""Whom a line aims at, and whether its conditions hold."""

import math
from collections.abc import Iterable

from chronos_cli.game.space import BODY_HEIGHT, BODY_WIDTH
from chronos_cli.mythic.conditions import Condition
from chronos_cli.mythic.targeters import Targeter
from chronos_cli.mythic.values import Bounds
from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.sim.arena.presence import ArenaPresence

# Sines and cosines are inexact, and a body right on an edge is inside.
_DIGITS = 6


def distance(one: ArenaPresence, other: ArenaPresence) -> float:
    return round(math.dist(one.body.position, other.body.position), _DIGITS)


def target_of(caster: ArenaPresence) -> ArenaPresence | None:
    """A player's is the nearest body straight ahead. Anyone else's is the player."""
    bodies = caster.arena.presences
    if not caster.actor.is_player:
        return bodies[PLAYER] if bodies[PLAYER].alive else None
    ahead = (other for other in bodies.values() if other is not caster and other.alive and _is_ahead(caster, other))
    return min(ahead, key=lambda other: distance(caster, other), default=None)


def aim(caster: ArenaPresence, targeter: Targeter, trigger: str | None) -> tuple[str, ...]:
    choice, radius, angle = targeter
    bodies = caster.arena.presences
    match choice:
        case "self":
            return (caster.actor.name,)
        case "target":
            return (target.actor.name,) if (target := target_of(caster)) else ()
        case "trigger":
            return () if trigger is None else (trigger,)
        case "cone":
            inside = caster.select("level_cone", radius, angle)
            return tuple(name for name in inside if distance(caster, bodies[name]) <= radius)
        case "living":
            return caster.select("ring", 0, radius)
    players = caster.select(
        "ring", 0, radius, without=frozenset(n for n, it in bodies.items() if not it.actor.is_player)
    )
    if choice == "players":
        return players
    return tuple(sorted(players, key=lambda name: distance(caster, bodies[name]))[:1])


def all_hold(conditions: Iterable[Condition], caster: ArenaPresence, subject: ArenaPresence | None) -> bool:
    """A distance is from the caster to the subject, or to its target where it is the subject itself."""
    return all(subject is not None and _is_within(each, caster, subject) == each.wanted for each in conditions)


def has_health(body: ArenaPresence, bounds: Bounds) -> bool:
    facts = body.actor.facts
    share = facts.health / facts.max_health if facts.max_health else 0
    return bounds.hold(round(share if bounds.of_greatest else facts.health, 9))


def _is_within(condition: Condition, caster: ArenaPresence, subject: ArenaPresence) -> bool:
    match condition.measure:
        case "health":
            return has_health(subject, condition.bounds)
        case "onground":
            return subject.body.on_ground
        case "crouching":
            return subject.actor.facts.sneaking
    other = target_of(caster) if subject is caster else subject
    return other is not None and condition.bounds.hold(distance(caster, other))


def _is_ahead(caster: ArenaPresence, other: ArenaPresence) -> bool:
    ahead, aside, up = caster.body.offset_of(other.body.position)
    return ahead >= 0 and round(abs(aside), _DIGITS) <= BODY_WIDTH / 2 and abs(up) <= BODY_HEIGHT
