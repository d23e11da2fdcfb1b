"""What one tick in the arena left of one body."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.event import Event
from chronos_cli.game.frame_json import ArenaJson
from chronos_cli.game.selectors import Selection
from chronos_cli.game.space import Body


class BodyFrame(NamedTuple):
    """`effects` are JSON values. `selections` are the selectors that it ran, and `events` are its own."""

    body: Body
    effects: Mapping[str, Any]
    selections: Sequence[Selection]
    events: Sequence[Event]

    def to_json(self) -> ArenaJson:
        body, yaw = self.body, rounded(self.body.yaw)
        return {
            "position": list(map(rounded, body.position)),
            "velocity": list(map(rounded, body.velocity)),
            "yaw": 180 if yaw == -180 else yaw,
            "on_ground": body.on_ground,
            "effects": dict(self.effects),
            "selectors": [selection.to_json() for selection in self.selections],
        }
