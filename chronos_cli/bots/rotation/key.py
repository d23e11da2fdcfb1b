"""The key by which the search knows a moment that it has seen, at whatever time."""

import math
from collections.abc import Hashable
from typing import Any

from chronos_cli.aria.usage import usage
from chronos_cli.base.clock import TICK_MS
from chronos_cli.bots.parts import combat_of, presence_of
from chronos_cli.bots.practice import DUMMY
from chronos_cli.game.binding import CHARGE, CLOCK, RANDOM
from chronos_cli.game.functions import depends_on
from chronos_cli.pack.records.controller import Controller
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.arena.presence import ArenaPresence
from chronos_cli.sim.controller.combat import Combat
from chronos_cli.sim.controller.history import time_allowed
from chronos_cli.sim.forms.fighter import Fighter
from chronos_cli.sim.runner import Runner
from chronos_cli.sim.state.fields import View
from chronos_cli.sim.state.keys import Keys
from chronos_cli.sim.world import World

_FACING = "facing"
_DUMMY_HEALTH = "dummy health"


class MomentKeys:
    """An `exact` key is the simulator's own, less what cannot change the damage to come. A `rough` one only guides.

    `is_exact` is false where a script reads what no key holds, or what a player cannot know.
    """

    def __init__(self, world: World) -> None:
        combat = combat_of(world.player)
        reads = _reads(combat.controller) if combat else set()
        self.is_exact = reads.isdisjoint((CLOCK, RANDOM, _FACING))
        chords = [node.trigger for node in combat.controller.nodes() if node.trigger.mode != "OR"] if combat else []
        self._members = {made for trigger in chords for made in trigger.inputs}
        self._memory = max(map(time_allowed, chords), default=0)
        views: dict[tuple[type, str], View | None] = {
            # Only the dummy's health changes unseen, and it is added below where a script reads it.
            (Actor, "facts"): lambda actor, _: actor.is_main and (actor.facts.health, actor.facts.food),
            (Actor, "scripts"): None,
            (ArenaPresence, "reset_at"): _strength_regained,
            (ArenaPresence, "immunity"): lambda it, now: (
                it.immunity.until > now and (it.immunity.until - now, it.immunity.greatest)
            ),
            # The search sets the facing anew on each tick.
            (ArenaPresence, "body"): lambda it, _: (it.body[:2], it.body[3:]),
            (Combat, "history"): self._history if chords else None,
            **({} if CHARGE in reads else {(Combat, "charged"): None}),
            # With no latency, the client hears at once what the running action says.
            **dict.fromkeys((Controls, field) for field in ("uplink", "downlink", "sent", "received")),
            (Runner, "drive"): None,
            (Runner, "entries"): None,
            (World, "tick"): (lambda world, _: world.tick) if CLOCK in reads else None,
            (World, "scope"): None,
        }
        if combat is None:
            del views[World, "tick"]
        self._reads_health = _DUMMY_HEALTH in reads
        self._exact = Keys(views)
        unseen = [(Combat, "ready_at"), (Combat, "history"), (Fighter, "loadout"), (Actor, "controls"), (World, "tick")]
        self._rough = Keys({**views, **dict.fromkeys(unseen), (ArenaPresence, "body"): _roughly_placed})

    def exact(self, world: World) -> Hashable:
        health = self._reads_health and world.actors[DUMMY].facts.health
        return self._exact.of(world, world.now), self._exact.of(world.player.scripts.scope, world.now), health

    def rough(self, world: World) -> Hashable:
        return self._rough.of(world, world.now)

    def _history(self, combat: Combat, now: int) -> Hashable:
        """From the first input that can still be part of a chord or a sequence."""
        kept: list[Hashable] = []
        for at, made in combat.history:
            if now - at <= self._memory and (kept or made in self._members):
                kept.append((now - at, made))
        return tuple(kept)


def _strength_regained(presence: ArenaPresence, now: int) -> Hashable:
    """The ms since the last reset, while they still matter."""
    since = now - presence.reset_at
    weak = presence.arena.blows.rules.attack_strength and since < math.inf
    return since if weak and (since / TICK_MS + 0.5) * presence.actor.facts.attack_speed < 20 else None


def _roughly_placed(presence: Any, _now: int) -> Hashable:
    body, dummy = presence.body, presence_of(presence.actor.entity(DUMMY)).body
    return round(math.dist(body.position, dummy.position) * 2), round(math.hypot(*body.velocity) * 3)


def _reads(controller: Controller) -> set[str]:
    reads: set[str] = set()
    for script in controller.scripts():
        for call in usage(script.program).calls if script.program else ():
            read = depends_on("server", call.receiver, call.name)
            reads.update(read)
            if "health" in read and call.receiver != "self":
                reads.add(_DUMMY_HEALTH)
            if call.name == "getPlaceholder":
                reads.add(CHARGE)
            if call.name == "getYaw":
                reads.add(_FACING)
        if "_instance_id" in script.text:
            reads.add(CLOCK)
    return reads
