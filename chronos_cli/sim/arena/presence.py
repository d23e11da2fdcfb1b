"""One actor's body in the arena."""

import math
from collections.abc import Mapping
from typing import Any, Protocol

from chronos_cli.game.selectors import Selection, Shape, select
from chronos_cli.game.space import AT_REST, Body, Vector, wrapped
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.mythic import Mythic
from chronos_cli.pack.records.steps.arena import Face, Walk, is_jump
from chronos_cli.pack.records.steps.general import Hurt
from chronos_cli.pack.records.steps.step import Step
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.arena.blows import Blows, Immunity, Strike, die_if_spent
from chronos_cli.sim.arena.frame import BodyFrame, as_target
from chronos_cli.sim.arena.motion import inside_wall, moved, walking_push
from chronos_cli.sim.arena.potions import Potions
from chronos_cli.sim.forms.statuses import statuses_json, statuses_on
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, Fixed, Since

# A script may run a selector in a loop.
MOST_SELECTIONS = 32
_NO_EFFECTS: Mapping[str, Any] = {}
# Half the cost of calling a named tuple's class, for every body on every tick.
_new = tuple.__new__


class BodySurroundings(Protocol):
    """The arena, as a body needs it."""

    blows: Blows
    presences: dict[str, "ArenaPresence"]
    has_forms: bool

    def cast(self, caster: str, skill: str, power: float) -> None: ...

    def reload(self, mythic: Mythic | None) -> None: ...


@stateful
class ArenaPresence:
    """Nothing moves one that is `fixed`. `jumps` is this tick's wish to.

    Only a mob has `immunity_ticks` of its own, and `wounds`: who has hurt it since its last turn.
    """

    arena: Borrowed[BodySurroundings]
    actor: Borrowed[Actor]
    fixed: Fixed[bool]
    _wall: Fixed[float]
    body: Body
    held: tuple[int, int] | None
    jumps: bool
    alive: bool
    potions: Potions
    immunity: Immunity
    immunity_ticks: Fixed[int | None]
    wounds: tuple[str | None, ...] | None
    reset_at: Since[float]
    selections: Cosmetic[tuple[Selection, ...]]
    # The body as it was when it last had no need to move. Its speed stays 0 too, since no step may set that fact.
    _rested: Cache[Body | None]

    def __init__(self, arena: BodySurroundings, actor: Actor, body: Body, fixed: bool) -> None:
        self.arena, self.actor, self.body, self.fixed = arena, actor, body, fixed
        self._wall, self._rested = arena.blows.rules.radius, None
        self.held, self.jumps, self.alive, self.selections = None, False, True, ()
        self.potions, self.immunity, self.reset_at = Potions(actor), Immunity(), -math.inf
        self.immunity_ticks = self.wounds = None
        actor.set_facts({"on_ground": body.on_ground})

    @property
    def targets(self) -> Mapping[str, Target]:
        return {
            name: as_target(name, other.body, other.actor.facts, self.body)
            for name, other in self.arena.presences.items()
            if other is not self
        }

    def take(self, step: Step) -> bool:
        actor = self.actor
        if not self.alive:
            return True
        if isinstance(step, Walk):
            if self.held is None:
                actor.moving_since = actor.world.now
            self.held = step.direction
        elif isinstance(step, Face):
            if step.target:
                self.face(step.target.text)
            else:
                self.body = self.body._replace(yaw=wrapped(step.yaw))
        elif isinstance(step, Hurt):
            attacker = self.arena.presences[step.attacker.text] if step.attacker else None
            self.arena.blows.hurt(attacker, self, step.amount)
        elif is_jump(step):
            self.jumps = "JUMP" not in actor.locks
            # Only a controller takes it as an input too.
            return not (actor.settings.controller or actor.settings.profession)
        else:
            return False
        return True

    def move(self) -> None:
        actor, before = self.actor, self.body
        if before is self._rested and not self.held and not self.jumps:
            return
        held, jumps, self.jumps = self.held if self.alive else None, self.jumps and self.alive, False
        facts, ((x, _, z), velocity, yaw, on_ground, _, _) = actor.facts, before
        if self.fixed or not (held or jumps or facts.speed or velocity != AT_REST or not on_ground):
            self._rested = before
            return
        limit = 0 if "MOVE" in actor.locks else actor.move_limit
        if self.arena.has_forms:
            statuses = statuses_on(actor).values()
            holds = {status.type for status in statuses}
            limit *= math.prod(status.factor for status in statuses if status.details.get("changes") == "slow")
            if "launch" in holds:
                self.body = before._replace(velocity=Vector(), falling=False)
                self._show_in_facts(0, False)
                return
            if "bind" in holds:
                limit, jumps = 0, False
        sprinting, push = facts.sprinting, None
        jumps = jumps and on_ground
        if held and limit:
            pace = self.potions.pace if self.potions.doses else 1
            push = walking_push(yaw, on_ground, held, facts.sneaking, sprinting, limit, pace)
        self.body = body = moved(before, push, jumps, sprinting, self._wall)
        speed = 0.0
        if held:
            new_x, _, new_z = body.position
            # Rounded, so that a steady walk leaves the facts as they are. `round(…, 6)` costs five times as much.
            speed = (math.hypot(new_x - x, new_z - z) * 1e6 + 0.5) // 1 / 1e6
        if speed != facts.speed or jumps or body.on_ground != facts.on_ground:
            self._show_in_facts(speed, jumps)

    def set_velocity(self, velocity: Vector) -> None:
        if not self.fixed:
            self.body = Body(self.body.position, velocity, *self.body[2:])

    def move_to(self, position: Vector) -> None:
        if not self.fixed:
            position = inside_wall(position, self._wall)
            self.body = self.body._replace(position=position, on_ground=self.body.on_ground and not position.y)
            self._show_in_facts(self.actor.facts.speed, False)

    def face(self, other: str, fraction: float = 1) -> None:
        self.body = self.body.turned_towards(self.arena.presences[other].body.position, fraction)

    def select(
        self, shape: Shape, *sizes: float, without: frozenset[str] = frozenset(), origin: Body | None = None
    ) -> tuple[str, ...]:
        feet = [
            (name, other.body.position)
            for name, other in self.arena.presences.items()
            if other is not self and other.actor.facts.health > 0 and name not in without
        ]
        selection = select(shape, sizes, origin or self.body, feet)
        if len(self.selections) < MOST_SELECTIONS and selection not in self.selections:
            self.selections += (selection,)
        return selection.inside

    def nearest(self, shape: Shape, *sizes: float) -> str | None:
        here, others = self.body.position, self.arena.presences
        inside = self.select(shape, *sizes)
        return min(inside, key=lambda name: round(math.dist(here, others[name].body.position), 9), default=None)

    def attack(self, victim: str) -> None:
        if self.alive:
            self.arena.blows.attack(self, self.arena.presences[victim])

    def hit(self, victim: str, damage: float, source: str | None, reflected: bool) -> None:
        self.arena.blows.strike(self, self.arena.presences[victim], Strike(damage, source, reflected=reflected))

    def cast(self, skill: str, power: float) -> None:
        if self.alive:
            self.arena.cast(self.actor.name, skill, power)

    def reload(self, mythic: Mythic | None) -> None:
        self.arena.reload(mythic)

    def die_if_spent(self) -> None:
        die_if_spent(self)

    def frame(self) -> BodyFrame:
        effects = self.potions.to_json() if self.potions.doses else _NO_EFFECTS
        if self.arena.has_forms:
            effects = {**effects, **statuses_json(statuses_on(self.actor), self.actor.world.now)}
        selections, self.selections = self.selections, ()
        return _new(BodyFrame, (self.body, self.actor.facts, effects, selections, self.actor.events))

    def _show_in_facts(self, speed: float, jumped: bool) -> None:
        facts, on_ground = self.actor.facts, self.body.on_ground
        jumping = not on_ground and (jumped or facts.jumping)
        self.actor.facts = facts.with_motion(speed, jumping, on_ground)
