"""One body in the world. The player, a rival and a dummy differ only in what drives them."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Optional, Protocol

from chronos_cli.aria.scope import Scope
from chronos_cli.aria.syntax import Program
from chronos_cli.base.message import Message, msg
from chronos_cli.base.rounding import rounded
from chronos_cli.base.span import Span
from chronos_cli.game.events.event import Event
from chronos_cli.game.events.server import Called, Failed, Hit, Struck
from chronos_cli.game.facts import Facts
from chronos_cli.game.placeholders import Standing
from chronos_cli.game.targets import Target
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.records.script import Script
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.actor.controls import Controls
from chronos_cli.sim.actor.presence import ActorPresence
from chronos_cli.sim.actor.scripts import Scripts
from chronos_cli.sim.actor.server import Appearance, Blow, Impact, Server, States
from chronos_cli.sim.client.frame import ClientFrame
from chronos_cli.sim.client.machine import ClientMachine
from chronos_cli.sim.runner import Drive
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Cosmetic, Deadline, Fixed, KeyedWhen, Since

if TYPE_CHECKING:
    from chronos_cli.sim.viewers.audience import Audience

_NO_CLIENT = ClientFrame({}, 1, frozenset(), {})


class Surroundings(Protocol):
    """The world, as an actor needs it."""

    tick: int
    now: int
    lag_until: float
    seed: int
    scope: Scope
    sources: dict[Program, Script]
    actors: dict[str, "Actor"]
    targets: dict[str, Target]

    def notice(self, message: Message) -> None: ...


@stateful
class Actor:
    """`settings` are those of a script, for this actor. `distance` and `angle` are from the main player.

    In the arena those only say where it starts, and its `presence` has its body.

    A target has no `server`, `controls` or `client`. `events` are this tick's, and `locks` the previous frame's.
    `move_limit` is that of the client's last tick.
    """

    world: Borrowed[Surroundings]
    name: Fixed[str]
    is_main: Fixed[bool]
    settings: Fixed[Scenario]
    facts: Facts
    distance: float
    angle: float
    moving_since: Annotated[
        Since[float], KeyedWhen(lambda actor: actor.presence.held if actor.presence else actor.facts.speed > 0)
    ]
    tag_until: Deadline[int]
    locks: frozenset[str]
    scripts: Scripts
    events: Cosmetic[list[Event]]
    presence: ActorPresence | None
    server: Server | None
    controls: Controls | None
    appearance: Appearance | None
    client: ClientMachine | None
    move_limit: Cosmetic[float]
    _shown: Cosmetic[ClientFrame | None]
    audience: Cosmetic[Optional["Audience"]]
    _masking: Cache[tuple[Facts, frozenset[str], Facts]]

    def __init__(self, world: Surroundings, name: str, settings: Scenario) -> None:
        """The first actor of a world is its main player."""
        self.world, self.name, self.settings, self.facts = world, name, settings, settings.facts
        self.is_main = not world.actors
        self.distance = self.angle = self.tag_until = 0
        self.moving_since = -math.inf
        self.locks, self.events, self.move_limit, self._shown = frozenset(), [], 1, _NO_CLIENT
        self.scripts = Scripts(self, world.scope.fresh(), world.seed, world.sources)
        self.presence = self.server = self.controls = self.appearance = self.client = None
        self._masking = self.facts, self.locks, self.facts
        self.audience = None

    @property
    def is_player(self) -> bool:
        return self.is_main or self.server is not None

    @property
    def ping(self) -> float:
        return self.settings.latency.up + self.settings.latency.down

    @property
    def targets(self) -> Mapping[str, Target]:
        if self.presence:
            return self.presence.targets
        if self.is_main:
            return self.world.targets
        me = self._as_target()
        return {name: it._as_target().seen_from(me) for name, it in self.world.actors.items() if it is not self}

    @property
    def others(self) -> int:
        return len(self.world.actors) - 1

    @property
    def is_moving(self) -> bool:
        """For move cancel."""
        return "MOVE" not in self.locks and (self.presence.held is not None if self.presence else self.facts.speed > 0)

    @property
    def shown(self) -> ClientFrame:
        """The client's last tick. It is made when it is first read."""
        if self._shown is None:
            assert self.client
            self._shown = self.client.frame()
        return self._shown

    def advance_client(self, drive: Drive | None) -> None:
        if client := self.client:
            # The same object until the facts or the locks change, which is how the client knows that they have not.
            facts, locks, masked = self._masking
            changed = facts is not self.facts or locks is not self.locks
            if changed and (self.audience or client.reads_facts(drive)):
                masked = _under_locks(self.facts, self.locks) if self.locks else self.facts
                self._masking = self.facts, self.locks, masked
            client.advance(drive, masked)
            self.move_limit, self._shown = client.move_limit, None
        if self.audience:
            shown = self.shown
            self._shown = shown._replace(extras={**shown.extras, "viewers": self.audience.tick(client, self)})

    def change_client(self, machine: ClientMachine) -> None:
        """What the old one showed stands until the new one has had a tick."""
        if self.client:
            self._shown = self.shown
            machine.take_over(self.client)
        self.client = machine

    def end_tick(self) -> None:
        self.events = []
        if self.client:
            self.locks = self.client.locks

    def set_facts(self, changes: Mapping[str, Any]) -> None:
        if self.facts.speed <= 0 < changes.get("speed", 0):
            self.moving_since = self.world.now
        self.facts = self.facts._replace(**changes)
        self._show_to_main()

    def set_health(self, health: float) -> None:
        """In the arena this can kill, and brings nobody back."""
        if self.presence is None or self.presence.alive:
            self._change_health(health)
        if self.presence:
            self.presence.die_if_spent()

    def place(self, distance: float, angle: float) -> None:
        self.distance, self.angle = distance, angle
        self._show_to_main()

    def take_blow(self, blow: Blow) -> None:
        self.suffer_blow(blow, self.meet_blow(blow))

    def meet_blow(self, blow: Blow) -> Impact:
        """What its defences make of a blow."""
        return (self.server and self.server.defend(blow)) or Impact(Struck(rounded(blow.amount)), blow.amount)

    def suffer_blow(self, blow: Blow, impact: Impact) -> None:
        """Every blow comes through here, whoever deals it and whoever takes it."""
        self.events.append(impact.event)
        if not impact.event.dodged:
            self._change_health(self.facts.health - impact.damage)
        if self.server:
            self.server.after_blow(blow, impact)

    def hit(self, victim: str, damage: float, source: str | None = None, reflected: bool = False) -> None:
        """A reflected blow comes from nobody, so that it is not sent back again."""
        if self.presence:
            self.presence.hit(victim, damage, source, reflected)
            return
        self.world.actors[victim].take_blow(Blow(damage, None if reflected else self.name))
        self.events.append(Hit(victim, rounded(damage), source))

    def attack(self, victim: str) -> None:
        if self.presence:
            self.presence.attack(victim)
        else:
            self.hit(victim, self.facts.attack_damage)

    def notice(self, message: Message) -> None:
        self.world.notice(message)

    def fail(self, message: Message, span: Span | None) -> None:
        self.events.append(Failed(message, span))

    def entity(self, name: str) -> "Actor":
        return self.world.actors[name]

    def record_call(self, function: str, args: list[object], entity: str | None) -> None:
        self.events.append(Called(function, args, entity))

    def not_modelled(self, function: str) -> None:
        self.notice(msg("{function} is not simulated, so what depends on it may differ on a server", function=function))

    def not_moved(self) -> None:
        self.notice(msg('a script moves or turns a body, which is played only with "arena: true" or --arena'))

    def has_invincible_tag(self) -> bool:
        return self.world.now < self.tag_until

    def running_state(self) -> str | None:
        return states.running_state() if (states := self.states) else None

    def charge_time(self) -> float:
        return states.charge_time() if (states := self.states) else 0

    def standing(self) -> Standing | None:
        return states.standing() if (states := self.states) else None

    def try_enter(self, state: str) -> None:
        if states := self.states:
            states.try_enter(state, "script")

    def control(self, state: str, duration: float) -> None:
        if states := self.states:
            states.control(state, duration, "control")

    def force_from_root(self, state: str) -> None:
        if states := self.states:
            states.force_from_root(state)

    @property
    def states(self) -> States | None:
        return self.server.states if self.server and (self.presence is None or self.presence.alive) else None

    def _change_health(self, health: float) -> None:
        self.facts = self.facts.with_health(min(health, LARGEST_NUMBER) if health > 0 else 0)
        self._show_to_main()

    def _as_target(self) -> Target:
        return Target(self.name, self.distance, self.angle, self.facts.health, self.facts.max_health)

    def _show_to_main(self) -> None:
        if not self.is_main and self.presence is None:
            self.world.targets[self.name] = self._as_target()


def _under_locks(facts: Facts, locks: frozenset[str]) -> Facts:
    speed, jumping = 0 if "MOVE" in locks else facts.speed, facts.jumping and "JUMP" not in locks
    masked = facts.with_motion(speed, jumping, facts.on_ground)
    return masked._replace(sneaking=False) if facts.sneaking and "SNEAK" in locks else masked
