"""The result of one tick. Every output of a run is made from these frames."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.event import Event
from chronos_cli.game.facts import Facts
from chronos_cli.game.frame_json import ArenaJson, FormsJson, FrameJson
from chronos_cli.game.targets import Target
from chronos_cli.sim.arena.frame import BodyFrame, as_target
from chronos_cli.sim.client.frame import ClientFrame

_NO_ARENA: ArenaJson = {}
_NOT_OF_A_FIGHTER = ("tick", "ms")


class Frame(NamedTuple):
    """`extras` are the keys that forms add or replace, as JSON values. `rivals` are the other played actors.

    In the arena, `arena` is this actor's body, and `dummies` are those of the targets that nobody plays.
    `placed` then has the targets only as they started: read `targets`.
    """

    tick: int
    controller: str | None
    state: str | None
    state_time: float
    windows: list[str]
    aiming: str | None
    client: ClientFrame
    variables: Mapping[str, Any]
    facts: Facts
    placed: tuple[Target, ...]
    extras: FormsJson
    events: list[Event]
    rivals: Mapping[str, "Frame"] = {}
    arena: BodyFrame | None = None
    dummies: Mapping[str, BodyFrame] = {}

    @property
    def ms(self) -> int:
        return self.tick * TICK_MS

    @property
    def health(self) -> float:
        return self.facts.health

    @property
    def targets(self) -> tuple[Target, ...]:
        """As the player sees them. In the arena they are measured when read, which most frames never are."""
        if self.arena is None:
            return self.placed
        targets = []
        for target in self.placed:
            other = self.rivals[target.name].arena if target.name in self.rivals else self.dummies[target.name]
            assert other
            targets.append(as_target(target.name, other.body, other.facts, self.arena.body))
        return tuple(targets)

    @property
    def all_events(self) -> list[Event]:
        """The player's, then those of each rival."""
        events = self.events[:]
        for rival in self.rivals.values():
            events += rival.events
        return events

    def to_json(self) -> FrameJson:
        targets: FormsJson = {}
        if self.placed:
            targets["targets"] = {
                target.name: {"health": rounded(target.health), "distance": rounded(target.distance), "effects": {}}
                for target in self.placed
            }
        return {
            "tick": self.tick,
            "ms": self.ms,
            "controller": self.controller,
            "state": self.state,
            "state_time": None if self.state is None else rounded(self.state_time),
            "windows": list(self.windows),
            "aiming": self.aiming,
            "client": self.client.subs_json(),
            "move_limit": self.client.move_limit,
            "locks": sorted(self.client.locks),
            **self.client.extras,
            "vars": self.variables,
            "health": rounded(self.health),
            **targets,
            **self.extras,
            **(self._arena_json(self.arena) if self.arena else _NO_ARENA),
            "events": [event.to_json() for event in self.events],
        }

    def _arena_json(self, own: BodyFrame) -> ArenaJson:
        plain = own.to_json()
        if self.placed:
            plain["targets"] = {target.name: self._target_json(target) for target in self.targets}
        return plain

    def _target_json(self, target: Target) -> dict[str, Any]:
        plain: dict[str, Any] = {"health": rounded(target.health), "distance": rounded(target.distance)}
        plain |= self.extras.get("targets", {}).get(target.name, {})
        if rival := self.rivals.get(target.name):
            return plain | {key: value for key, value in rival.to_json().items() if key not in _NOT_OF_A_FIGHTER}
        dummy = self.dummies[target.name]
        return {**plain, **dummy.to_json(), "events": [event.to_json() for event in dummy.events]}
