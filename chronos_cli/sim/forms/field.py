"""Where the player and the targets stand, what lasts on them, and the damage that targets take."""

from collections.abc import Sequence
from typing import NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.forms import KnockedBack, Moved
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.game.space import BODY_HEIGHT, Body, along
from chronos_cli.game.targets import Target
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.forms.statuses import PLAYER, Statuses
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed

_PLAYER_STATS = ("attack", "damage_taken", "speed", "regen")
_TARGET_STATS = ("attack", "damage_taken", "speed")


class Position(NamedTuple):
    """Blocks from where the player began. The player never turns."""

    ahead: float = 0
    aside: float = 0
    up: float = 0


@stateful
class Field:
    """In the arena, places are those of the bodies, and `position` is not used."""

    actor: Borrowed[Actor]
    statuses: Statuses
    position: Position

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.statuses = Statuses(actor)
        self.position = Position()

    def living_within(self, radius: float) -> list[Target]:
        """Nearest first."""
        if presence := self.actor.presence:
            presence.select("circle", radius)
        living = [target for target in self.actor.targets.values() if target.health > 0 and target.in_ring(0, radius)]
        return sorted(living, key=lambda target: target.distance)

    def in_box(self, width: float, reach: float, height: float, without: frozenset[str]) -> Sequence[str]:
        if presence := self.actor.presence:
            return presence.select("hit_box", width, reach, height, without=without)
        return [name for name, it in self.actor.targets.items() if name not in without and it.in_box(width, reach)]

    @property
    def stance(self) -> Body | Position:
        return self.actor.presence.body if self.actor.presence else self.position

    def seen_from(self, origin: Body | Position, ahead: float) -> list[Target]:
        """The targets, from `ahead` blocks in front of an earlier `stance`. In the arena, those at its height."""
        targets = self.actor.targets.values()
        if isinstance(origin, Position):
            ahead, aside = self.position.ahead - origin.ahead - ahead, self.position.aside - origin.aside
            return [target.placed(target.ahead + ahead, target.aside + aside) for target in targets]
        offsets = [
            (it, origin.offset_of(body.body.position))
            for it in targets
            if (body := self.actor.entity(it.name).presence)
        ]
        return [
            target.placed(forward - ahead, right) for target, (forward, right, up) in offsets if abs(up) <= BODY_HEIGHT
        ]

    def show_path(self, origin: Body, ahead: float, width: float, length: float, struck: Sequence[str]) -> None:
        """Records one tick of a projectile's flight as a selector, for the frame."""
        if presence := self.actor.presence:
            start = origin._replace(position=origin.position.plus(along(origin.yaw, ahead)))
            presence.select("box", width, length, 2 * BODY_HEIGHT, without=frozenset(struck), origin=start)

    def lift(self, name: str, height: float) -> None:
        if presence := self.actor.entity(name).presence:
            presence.move_to(presence.body.position._replace(y=height))

    def damage(self, target: str, amount: float, source: str) -> None:
        """The player's own blow, which buffs and debuffs change."""
        # A victim with forms weighs them itself, for every blow.
        if self.actor.entity(target).settings.form is None:
            amount *= self.statuses.factor(PLAYER, "attack") * self.statuses.factor(target, "damage_taken")
        self.actor.hit(target, amount, source)

    def move_player(self, ahead: float, aside: float, up: float, source: str) -> None:
        if presence := self.actor.presence:
            if all(status.type != "bind" for status in self.statuses.on(PLAYER).values()):
                presence.move_to(presence.body.position.plus(along(presence.body.yaw, ahead, aside, up)))
            self.actor.events.append(Moved(source, *map(rounded, Body().offset_of(presence.body.position))))
            return
        old = self.position
        self.position = Position(old.ahead + ahead, old.aside + aside, max(0, old.up + up))
        if ahead or aside:
            self._step(ahead, aside)
        self.actor.events.append(Moved(source, *self._position_json().values()))

    def land(self) -> None:
        self.position = self.position._replace(up=0)

    def push(self, name: str, blocks: float) -> None:
        """Straight away from the player. A bound target stays where it is."""
        if blocks and not self.statuses.of(name, "bind"):
            target = self.actor.targets[name]
            distance = min(max(0, target.distance + blocks), LARGEST_NUMBER)
            mine, theirs = self.actor.presence, self.actor.entity(name).presence
            if mine and theirs:
                away = mine.body.yaw_towards(theirs.body.position)
                theirs.move_to(theirs.body.position.plus(along(away, distance - target.distance)))
                distance = self.actor.targets[name].distance
            else:
                self._put(target._replace(distance=distance))
            self.actor.events.append(KnockedBack(name, rounded(distance)))

    def to_json(self) -> FormsJson:
        plain: FormsJson = {
            "position": self._position_json(),
            "effects": self.statuses.to_json(PLAYER),
            "stats": self._stats(PLAYER, _PLAYER_STATS),
        }
        if self.actor.is_main and self.actor.targets:
            plain["targets"] = {
                name: {
                    "health": rounded(target.health),
                    "distance": rounded(target.distance),
                    "effects": self.statuses.to_json(name),
                    "stats": self._stats(name, _TARGET_STATS),
                }
                for name, target in self.actor.targets.items()
            }
        return plain

    def _step(self, ahead: float, aside: float) -> None:
        """Places are measured from the main player, so when that one steps it is the others that shift."""
        for target in list(self.actor.targets.values()):
            self._put(target.placed(target.ahead - ahead, target.aside - aside))

    def _put(self, seen: Target) -> None:
        self.actor.entity(seen.name).place(seen.distance, seen.angle)

    def _position_json(self) -> dict[str, float]:
        return {axis: rounded(blocks) for axis, blocks in self.position._asdict().items()}

    def _stats(self, holder: str | None, stats: tuple[str, ...]) -> dict[str, float]:
        return {stat: rounded(self.statuses.factor(holder, stat)) for stat in stats}
