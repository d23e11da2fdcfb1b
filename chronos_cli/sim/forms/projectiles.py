"""Projectiles, which fly straight ahead from where they were fired."""

from typing import NamedTuple

from chronos_cli.base.clock import EPSILON
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.forms import EffectEnded, Ending
from chronos_cli.game.space import Body
from chronos_cli.pack.records.skill import Skill
from chronos_cli.sim.forms.field import Field, Position

# However slow it is, a projectile goes in the end, so that a long run does not pile them up.
LONGEST_FLIGHT_TICKS = 1200


class Projectile(NamedTuple):
    skill: Skill
    origin: Body | Position
    ticks: int = 0
    struck: tuple[str, ...] = ()

    @property
    def flown(self) -> float:
        return min(self.ticks * self.skill.numbers["speed"], self.skill.numbers["range"])


def fly(before: Projectile, field: Field) -> Projectile | None:
    """One tick of flight. None once it is spent or out of range."""
    after, numbers = before._replace(ticks=before.ticks + 1), before.skill.numbers
    seen = field.seen_from(before.origin, before.flown)
    in_the_way = [target for target in seen if target.in_box(numbers["width"], after.flown - before.flown)]
    if isinstance(before.origin, Body):
        field.show_path(before.origin, before.flown, numbers["width"], after.flown - before.flown, after.struck)
    for target in sorted(in_the_way, key=lambda target: target.ahead):
        if target.health > 0 and target.name not in after.struck:
            field.damage(target.name, numbers["damage"], after.skill.id)
            after = after._replace(struck=(*after.struck, target.name))
            if len(after.struck) > numbers["piercing"]:
                _vanish(after, field, "spent", before.flown + target.ahead)
                return None
    if after.flown >= numbers["range"] - EPSILON or after.ticks >= LONGEST_FLIGHT_TICKS:
        _vanish(after, field, "expired", after.flown)
        return None
    return after


def _vanish(projectile: Projectile, field: Field, cause: Ending, flown: float) -> None:
    field.actor.events.append(EffectEnded(projectile.skill.id, cause=cause, distance=rounded(flown)))
