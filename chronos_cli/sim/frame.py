"""The result of one tick. Every output of a run is made from these frames."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.base.clock import TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events import Event
from chronos_cli.game.facts import Facts
from chronos_cli.game.frame_json import FormsJson, FrameJson
from chronos_cli.game.targets import Target
from chronos_cli.sim.client.frame import ClientFrame


class Frame(NamedTuple):
    """`extras` are the keys that forms add or replace, as JSON values. `rivals` are the other played actors."""

    tick: int
    controller: str | None
    state: str | None
    state_time: float
    windows: list[str]
    aiming: str | None
    client: ClientFrame
    variables: Mapping[str, Any]
    facts: Facts
    targets: tuple[Target, ...]
    extras: FormsJson
    events: list[Event]
    rivals: Mapping[str, "Frame"] = {}

    @property
    def ms(self) -> int:
        return self.tick * TICK_MS

    @property
    def health(self) -> float:
        return self.facts.health

    def to_json(self) -> FrameJson:
        targets: FormsJson = {}
        if self.targets:
            targets["targets"] = {
                target.name: {"health": rounded(target.health), "distance": rounded(target.distance), "effects": {}}
                for target in self.targets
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
            "events": [event.to_json() for event in self.events],
        }
