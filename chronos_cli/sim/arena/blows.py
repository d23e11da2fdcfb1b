"""A blow in the arena, in Minecraft's order: strength, immunity, the reset, health, knockback and death."""

import math
from typing import NamedTuple, Protocol

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.server import Died, Hit, Outcome, Struck
from chronos_cli.game.space import Body, Vector
from chronos_cli.pack.records.config import ServerRules
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.server import Blow
from chronos_cli.sim.arena.motion import knocked_back
from chronos_cli.sim.arena.potions import Potions
from chronos_cli.sim.state.fields import Deadline

_CRITICAL = 1.5
_SLACK = 1e-9


class Immunity(NamedTuple):
    until: Deadline[int] = 0
    greatest: float = 0


class Combatant(Protocol):
    """`reset_at` is when its attack strength was last reset, in ms."""

    actor: Actor
    body: Body
    potions: Potions
    alive: bool
    immunity: Immunity
    immunity_ticks: int | None
    wounds: tuple[str | None, ...] | None
    reset_at: float

    def set_velocity(self, velocity: Vector) -> None: ...


class Strike(NamedTuple):
    """A blow, and which of Minecraft's rules apply to it. With none, it is a form's.

    `nominal` is its damage at full strength. A `reflected` one is not sent back again.
    """

    amount: float
    source: str | None = None
    obeys_immunity: bool = False
    leaves_immunity: bool = False
    knocks_back: bool = False
    resets_strength: bool = False
    reflected: bool = False
    strength: float | None = None
    nominal: float | None = None
    critical: bool = False
    why_weak: Message | None = None
    skill: str | None = None


class Blows(NamedTuple):
    rules: ServerRules

    def attack(self, attacker: Combatant, victim: Combatant) -> None:
        """Bukkit's own `attack`."""
        facts = attacker.actor.facts
        ticks = (attacker.actor.world.now - attacker.reset_at) / TICK_MS
        strength = min(1, (ticks + 0.5) * facts.attack_speed / 20) if self.rules.attack_strength else 1
        nominal = max(0, facts.attack_damage + attacker.potions.extra_damage)
        critical = strength > 0.9 and attacker.body.falling and not facts.sprinting
        strike = Strike(
            nominal * share_at_strength(strength) * (_CRITICAL if critical else 1),
            obeys_immunity=True,
            leaves_immunity=True,
            knocks_back=True,
            resets_strength=True,
            strength=rounded(strength),
            nominal=rounded(nominal),
            critical=critical,
            why_weak=_why_weak(attacker, strength) if strength < 1 else None,
        )
        self.strike(attacker, victim, strike)

    def strike(self, attacker: Combatant, victim: Combatant, strike: Strike) -> None:
        """The attacker gets the `hit` event."""
        if not victim.alive:
            return
        before = victim.immunity
        outcome, taken = self._land(attacker, victim, strike)
        why = _why_immune(before) if outcome in ("immune", "partial") else None
        if why and strike.why_weak:
            why = msg("{first}; {second}", first=strike.why_weak, second=why)
        attacker.actor.events.append(
            Hit(
                victim.actor.name,
                rounded(taken),
                strike.source,
                strength=strike.strength,
                outcome=outcome,
                nominal=strike.nominal,
                critical=strike.critical or None,
                skill=strike.skill,
                why=why or (strike.why_weak if outcome == "full" else None),
            )
        )
        if outcome == "full" and strike.knocks_back and self.rules.knockback:
            away = attacker.body.yaw_towards(victim.body.position)
            victim.set_velocity(knocked_back(victim.body, away, self.rules.knockback))
        die_if_spent(victim, attacker.actor)

    def hurt(self, attacker: Combatant | None, victim: Combatant, amount: float) -> None:
        """The step `hurt`."""
        if self._land(attacker, victim, Strike(amount, obeys_immunity=True, leaves_immunity=True))[0] == "immune":
            victim.actor.events.append(Struck(rounded(amount), damage=0, why=_why_immune(victim.immunity)))
        die_if_spent(victim, attacker.actor if attacker else None)

    def _land(self, attacker: Combatant | None, victim: Combatant, strike: Strike) -> tuple[Outcome, float]:
        """With the health that it takes."""
        actor, (until, greatest) = victim.actor, victim.immunity
        now = actor.world.now
        immune = strike.obeys_immunity and now < until
        if immune and strike.amount <= greatest + _SLACK:
            return "immune", 0
        if attacker and strike.resets_strength:
            attacker.reset_at = now
        dealer = attacker.actor.name if attacker and not strike.reflected else None
        blow = Blow(strike.amount - greatest if immune else strike.amount, dealer)
        impact = actor.meet_blow(blow)
        dodged = impact.event.dodged
        taken = 0 if dodged else min(impact.damage, actor.facts.health)
        if strike.leaves_immunity and not dodged:
            ticks = self.rules.immunity if victim.immunity_ticks is None else victim.immunity_ticks
            victim.immunity = Immunity(until if immune else now + ticks * TICK_MS, strike.amount)
        elif immune and not dodged:
            victim.immunity = Immunity()
        if taken and victim.wounds is not None:
            victim.wounds += (attacker.actor.name if attacker else None,)
        actor.suffer_blow(blow, impact)
        return "dodged" if dodged else "partial" if immune else "full", taken


def share_at_strength(strength: float) -> float:
    """Of the damage at full strength."""
    return 0.2 + 0.8 * strength**2


def die_if_spent(victim: Combatant, killer: Actor | None = None) -> None:
    """Every death comes through here."""
    actor = victim.actor
    if victim.alive and actor.facts.health <= 0:
        victim.alive = False
        actor.set_facts({"dead": True})
        if actor.server:
            actor.server.after_death()
        (killer or actor).events.append(Died(actor.name))


def _why_weak(attacker: Combatant, strength: float) -> Message:
    ticks = math.ceil(min(20 / attacker.actor.facts.attack_speed, LARGEST_NUMBER) - 0.5 - _SLACK)
    return msg(
        "its strength is {strength}, since the last blow was at {last} ms; it would be whole from {whole} ms",
        strength=rounded(strength),
        last=attacker.reset_at,
        whole=attacker.reset_at + ticks * TICK_MS,
    )


def _why_immune(immunity: Immunity) -> Message:
    return msg(
        "damage immunity swallows up to {greatest}, and is over at {until} ms",
        greatest=rounded(immunity.greatest),
        until=immunity.until,
    )
