"""Effects that last, on the player and on targets."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.clock import EPSILON
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.forms import EffectEnded, EffectStarted, Ending
from chronos_cli.pack.records.skill import Skill
from chronos_cli.sim.actor.actor import Actor
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Deadline, Since

# A holder is a target's name, or this.
PLAYER = None


class Status(NamedTuple):
    """`details` are shown in frames as they are. `stat` is the number that it multiplies by `factor`, if any."""

    name: str
    type: str
    since: Since[float]
    until: Deadline[float]
    details: Mapping[str, Any] = {}
    skill: Skill | None = None
    stat: str | None = None
    factor: float = 1


@stateful
class Statuses:
    """One holder has one status of each name, so casting a skill again renews its effect."""

    actor: Borrowed[Actor]
    held: dict[str | None, dict[str, Status]]

    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.held = {}

    def new(self, name: str, status_type: str, duration: float, **details: object) -> Status:
        return Status(name, status_type, self.actor.world.now, self.actor.world.now + duration, details)

    def start(self, holder: str | None, status: Status) -> None:
        if status.until > self.actor.world.now:
            self.held.setdefault(holder, {})[status.name] = status
            duration = rounded(status.until - status.since)
            self.actor.events.append(EffectStarted(status.name, holder, duration, **status.details))

    def change(self, holder: str | None, status: Status, **details: object) -> None:
        self.held[holder][status.name] = status._replace(details={**status.details, **details})

    def end(self, holder: str | None, status: Status, cause: Ending) -> None:
        del self.held[holder][status.name]
        self.actor.events.append(EffectEnded(status.name, holder, cause))

    def expire(self) -> None:
        for holder, statuses in self.held.items():
            for status in [status for status in statuses.values() if status.until <= self.actor.world.now + EPSILON]:
                self.end(holder, status, "expired")

    def of(self, holder: str | None, *types: str) -> list[Status]:
        return [status for status in self.held.get(holder, {}).values() if status.type in types]

    def holds(self, holder: str) -> bool:
        """Whether it is bound or launched, by anyone."""
        return any(status.type in ("bind", "launch") for status in self.on(holder).values())

    def on(self, holder: str | None) -> Mapping[str, Status]:
        """In the arena, with those that other fighters have put on it."""
        if self.actor.presence is None:
            return self.held.get(holder, {})
        return statuses_on(self.actor if holder is None else self.actor.entity(holder))

    def factor(self, holder: str | None, stat: str) -> float:
        return math.prod(status.factor for status in self.on(holder).values() if status.stat == stat)

    def to_json(self, holder: str | None) -> dict[str, Any]:
        return statuses_json(self.on(holder), self.actor.world.now)


def statuses_on(holder: Actor) -> dict[str, Status]:
    """Each caster keeps those that it gave."""
    found: dict[str, Status] = {}
    for caster in holder.world.actors.values():
        if isinstance(given := getattr(caster.server, "statuses", None), Statuses):
            found |= given.held.get(PLAYER if caster is holder else holder.name, {})
    return found


def statuses_json(statuses: Mapping[str, Status], now: int) -> dict[str, Any]:
    return {
        name: {"type": status.type, "remaining": rounded(status.until - now), **status.details}
        for name, status in statuses.items()
    }
