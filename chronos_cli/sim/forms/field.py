"""Where the player and the targets stand, what lasts on them, and the damage that targets take."""

import math
from typing import NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.events import KnockedBack, Moved
from chronos_cli.game.frame_json import FormsJson
from chronos_cli.game.targets import Target
from chronos_cli.pack.schema.section import LARGEST_NUMBER
from chronos_cli.sim.forms.statuses import PLAYER, Statuses
from chronos_cli.sim.stage import Stage

_PLAYER_STATS = ("attack", "damage_taken", "speed", "regen")
_TARGET_STATS = ("attack", "damage_taken", "speed")


class Position(NamedTuple):
    """Blocks from where the player began. The player never turns."""

    ahead: float = 0
    aside: float = 0
    up: float = 0


class Field:
    """The stage keeps each target's distance and angle from the player."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.statuses = Statuses(stage)
        self.position = Position()

    def fork(self, stage: Stage) -> "Field":
        twin = Field(stage)
        twin.statuses, twin.position = self.statuses.fork(stage), self.position
        return twin

    def living_within(self, radius: float) -> list[Target]:
        """Nearest first."""
        living = [target for target in self.stage.targets.values() if target.health > 0 and target.in_ring(0, radius)]
        return sorted(living, key=lambda target: target.distance)

    def damage(self, target: str, amount: float, source: str) -> None:
        """The player's own blow, which buffs and debuffs change."""
        amount *= self.statuses.factor(PLAYER, "attack") * self.statuses.factor(target, "damage_taken")
        self.stage.hit(target, amount, source=source)

    def move_player(self, ahead: float, aside: float, up: float, source: str) -> None:
        old, targets = self.position, self.stage.targets
        self.position = Position(old.ahead + ahead, old.aside + aside, max(0, old.up + up))
        if ahead or aside:
            for name, target in targets.items():
                targets[name] = placed(target, target.ahead - ahead, target.aside - aside)
        self.stage.events.append(Moved(source, *self._position_json().values()))

    def land(self) -> None:
        self.position = self.position._replace(up=0)

    def push(self, name: str, blocks: float) -> None:
        """Straight away from the player. A bound target stays where it is."""
        if blocks and not self.statuses.of(name, "bind"):
            target = self.stage.targets[name]
            distance = min(max(0, target.distance + blocks), LARGEST_NUMBER)
            self.stage.targets[name] = target._replace(distance=distance)
            self.stage.events.append(KnockedBack(name, rounded(distance)))

    def to_json(self) -> FormsJson:
        plain: FormsJson = {
            "position": self._position_json(),
            "effects": self.statuses.to_json(PLAYER),
            "stats": self._stats(PLAYER, _PLAYER_STATS),
        }
        if self.stage.targets:
            plain["targets"] = {
                name: {
                    "health": rounded(target.health),
                    "distance": rounded(target.distance),
                    "effects": self.statuses.to_json(name),
                    "stats": self._stats(name, _TARGET_STATS),
                }
                for name, target in self.stage.targets.items()
            }
        return plain

    def _position_json(self) -> dict[str, float]:
        return {axis: rounded(blocks) for axis, blocks in self.position._asdict().items()}

    def _stats(self, holder: str | None, stats: tuple[str, ...]) -> dict[str, float]:
        return {stat: rounded(self.statuses.factor(holder, stat)) for stat in stats}


def placed(target: Target, ahead: float, aside: float) -> Target:
    return target._replace(distance=math.hypot(ahead, aside), angle=math.degrees(math.atan2(aside, ahead)))
