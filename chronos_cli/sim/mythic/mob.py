"""A target that MythicMobs drives: it walks at the player, strikes, and runs its lines as their triggers fire."""

import math
from typing import Annotated

from chronos_cli.base.clock import TICK_MS
from chronos_cli.game.space import BODY_HEIGHT, along
from chronos_cli.mythic.actions import MythicAction
from chronos_cli.pack.records.scenario import PLAYER
from chronos_cli.sim.arena.blows import Strike
from chronos_cli.sim.arena.presence import ArenaPresence
from chronos_cli.sim.mythic.aiming import target_of
from chronos_cli.sim.mythic.book import MobType
from chronos_cli.sim.mythic.caster import Caster, Context
from chronos_cli.sim.mythic.effects import deal
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Deadline, Fixed, KeyedAs, Since

_STEP = 0.2
_REACH = 2 + 1e-6
_BETWEEN_STRIKES_MS = 1000

# A name, or the timers that are due together.
Trigger = str | tuple[int, ...]


@stateful
class Mob:
    """`timers` are the periods of its `~onTimer` lines. Where they stand follows from the clock.

    `turn_at` is the time of its last turn, which a lagging server leaves behind.
    """

    caster: Borrowed[Caster]
    type: Fixed[MobType]
    strikes_at: Deadline[int]
    turn_at: Since[int]
    has_died: bool
    timers: Annotated[
        tuple[int, ...], KeyedAs(lambda mob, _: tuple(mob.presence.actor.world.tick % each for each in mob.timers))
    ]
    _by_trigger: Cache[dict[Trigger, tuple[MythicAction, ...]]]

    def __init__(self, caster: Caster, kind: MobType, health: float | None) -> None:
        """A script may give it other health than its own."""
        self.caster, self.type, self.strikes_at, self.has_died = caster, kind, 0, False
        self.timers = tuple(dict.fromkeys(action.every for action in kind.actions if action.every))
        self.turn_at, self._by_trigger = -TICK_MS, {}
        health = kind.health if health is None else health
        greatest = max(health, kind.health)
        presence = self.presence
        presence.actor.set_facts({"health": max(0, health), "max_health": greatest, "attack_damage": kind.damage})
        presence.immunity_ticks, presence.wounds = kind.immunity, ()
        presence.die_if_spent()
        never = [what for action in kind.actions if not (action.triggers or action.every) for what in action.skipped]
        caster.ledger.skip([*kind.skipped, *never], kind.name)

    @property
    def presence(self) -> ArenaPresence:
        return self.caster.presence

    def take_turn(self) -> None:
        me, tick = self.presence, self.presence.actor.world.tick
        if me.alive and self.type.has_ai and target_of(me):
            me.face(PLAYER)
        last, self.turn_at = self.turn_at // TICK_MS, tick * TICK_MS
        if last < 0:
            self._fire("spawn", None)
        wounds, me.wounds = me.wounds or (), ()
        for attacker in wounds:
            self._fire("damaged", attacker)
        if not me.alive and not self.has_died:
            self.has_died, self.caster.waiting = True, []
            self._fire("death", wounds[-1] if wounds else None)
        self.caster.resume()
        if me.alive and (due := tuple(every for every in self.timers if tick // every > max(0, last) // every)):
            self._fire(due, None)
        self._strike()

    def walk(self) -> None:
        me = self.presence
        if me.alive and self.type.has_ai and self.type.walks and (player := target_of(me)) and not self._is_by(player):
            me.face(PLAYER)
            me.move_to(me.body.position.plus(along(me.body.yaw, _STEP * me.potions.pace)))

    def _strike(self) -> None:
        me, now = self.presence, self.presence.actor.world.now
        player = target_of(me) if me.alive and self.type.has_ai and now >= self.strikes_at else None
        if player and self._is_by(player) and abs(player.body.position.y - me.body.position.y) <= BODY_HEIGHT:
            self.strikes_at = now + _BETWEEN_STRIKES_MS
            if (damage := me.actor.facts.attack_damage + me.potions.extra_damage) > 0:
                deal(me, player, Strike(damage, obeys_immunity=True, leaves_immunity=True, knocks_back=True))
            self._fire("attack", PLAYER)

    def _is_by(self, player: ArenaPresence) -> bool:
        here, there = self.presence.body.position, player.body.position
        return math.hypot(there.x - here.x, there.z - here.z) <= _REACH

    def _fire(self, trigger: Trigger, cause: str | None) -> None:
        """A line with no targeter aims at whoever set it off, or else at the player."""
        if trigger not in self._by_trigger:
            self._by_trigger[trigger] = tuple(
                action
                for action in self.type.actions
                if (trigger in action.triggers if isinstance(trigger, str) else action.every in trigger)
            )
        self.caster.run(self._by_trigger[trigger], Context((cause or PLAYER,), cause))
