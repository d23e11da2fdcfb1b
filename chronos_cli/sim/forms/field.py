"""Where the player and the targets stand, what lasts on them, and the damage that targets take."""

import math
from typing import NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.events import KnockedBack, Moved
from chronos_cli.game.frame_json import FormsJson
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
    """Each actor keeps its own distance and angle from the main player."""

    actor: Borrowed[Actor]
    statuses: Statuses
    position: Position

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.statuses = Statuses(actor)
        self.position = Position()

    def living_within(self, radius: float) -> list[Target]:
        """Nearest first."""
        living = [target for target in self.actor.targets.values() if target.health > 0 and target.in_ring(0, radius)]
        return sorted(living, key=lambda target: target.distance)

    def damage(self, target: str, amount: float, source: str) -> None:
        """The player's own blow, which buffs and debuffs change."""
        amount *= self.statuses.factor(PLAYER, "attack") * self.statuses.factor(target, "damage_taken")
        self.actor.hit(target, amount, source)

    def move_player(self, ahead: float, aside: float, up: float, source: str) -> None:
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
            self._put(target._replace(distance=distance))
            self.actor.events.append(KnockedBack(name, rounded(distance)))

    def to_json(self) -> FormsJson:
        plain: FormsJson = {
            "position": self._position_json(),
            "effects": self.statuses.to_json(PLAYER),
            "stats": self._stats(PLAYER, _PLAYER_STATS),
        }
        if self.actor.targets:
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
        actor = self.actor
        if actor.is_main:
            for target in list(actor.targets.values()):
                self._put(placed(target, target.ahead - ahead, target.aside - aside))
        else:
            self._put(placed(actor.world.targets[actor.name], ahead, aside))

    def _put(self, seen: Target) -> None:
        """Moves an actor to where this one would see it so."""
        actor, moved = self.actor, self.actor.entity(seen.name)
        if not actor.is_main:
            me = actor.world.targets[actor.name]
            seen = placed(seen, seen.ahead + me.ahead, seen.aside + me.aside)
        if moved.is_main:
            for other in [each.seen_from(seen) for each in moved.targets.values()]:
                moved.entity(other.name).place(other.distance, other.angle)
        else:
            moved.place(seen.distance, seen.angle)

    def _position_json(self) -> dict[str, float]:
        return {axis: rounded(blocks) for axis, blocks in self.position._asdict().items()}

    def _stats(self, holder: str | None, stats: tuple[str, ...]) -> dict[str, float]:
        return {stat: rounded(self.statuses.factor(holder, stat)) for stat in stats}


def placed(target: Target, ahead: float, aside: float) -> Target:
    return target._replace(distance=math.hypot(ahead, aside), angle=math.degrees(math.atan2(aside, ahead)))
