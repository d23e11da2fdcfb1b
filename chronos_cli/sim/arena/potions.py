"""A body's potion effects."""

import math
from typing import Any, NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.message import msg
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Deadline

PLAYED = ("speed", "slowness", "strength", "weakness")
_ENDLESS = -1
_MOST_AMPLIFIER = 255


class Dose(NamedTuple):
    name: str
    level: int
    until: Deadline[float]


@stateful
class Potions:
    """As in Minecraft, the strongest dose of an effect counts, and a weaker one that lasts longer waits behind it."""

    actor: Borrowed[Actor]
    doses: tuple[Dose, ...]

    def __init__(self, actor: Actor) -> None:
        self.actor, self.doses = actor, ()

    @property
    def pace(self) -> float:
        return (1 + 0.2 * self.level("speed")) * max(0, 1 - 0.15 * self.level("slowness"))

    @property
    def extra_damage(self) -> float:
        return 3 * self.level("strength") - 4 * self.level("weakness") if self.doses else 0

    def add(self, name: str, ticks: int, amplifier: int) -> None:
        if name not in PLAYED:
            self.actor.notice(msg('the potion effect "{name}" is kept, but what it does is not simulated', name=name))
        now = self.actor.world.now
        until = math.inf if ticks == _ENDLESS else now + ticks * TICK_MS
        new = Dose(name, min(max(0, amplifier), _MOST_AMPLIFIER) + 1, until)
        if until > now and not any(_covers(dose, new) for dose in self.doses):
            self.doses = (*(dose for dose in self.doses if not _covers(new, dose)), new)

    def remove(self, name: str) -> None:
        self.doses = tuple(dose for dose in self.doses if dose.name != name)

    def clear(self) -> None:
        self.doses = ()

    def expire(self) -> None:
        self.doses = tuple(dose for dose in self.doses if dose.until > self.actor.world.now)

    def level(self, name: str) -> int:
        return max((dose.level for dose in self.doses if dose.name == name), default=0)

    def ticks_left(self, name: str) -> int:
        doses = [dose for dose in self.doses if dose.name == name]
        until = max(doses).until if doses else self.actor.world.now
        return _ENDLESS if until == math.inf else int(until - self.actor.world.now) // TICK_MS

    def to_json(self) -> dict[str, Any]:
        now = self.actor.world.now
        return {
            name: {"type": "potion", "remaining": None if until == math.inf else until - now, "level": level}
            for name, level, until in sorted(self.doses)
        }


def _covers(dose: Dose, other: Dose) -> bool:
    return dose.name == other.name and dose.level >= other.level and dose.until >= other.until
