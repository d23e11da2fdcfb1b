"""What one tick in the arena left of one body."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.event import Event
from chronos_cli.game.facts import Facts
from chronos_cli.game.frame_json import ArenaJson
from chronos_cli.game.selectors import Selection
from chronos_cli.game.space import Body, wrapped
from chronos_cli.game.targets import Target


def as_target(name: str, body: Body, facts: Facts, seen_from: Body) -> Target:
    """Measured level, and from where `seen_from` faces."""
    (x, _, z), (own_x, _, own_z) = body.position, seen_from.position
    distance = math.hypot(x - own_x, z - own_z)
    angle = wrapped(math.degrees(math.atan2(own_x - x, z - own_z)) - seen_from.yaw) if distance else 0
    return Target(name, distance, angle, facts.health, facts.max_health)


class BodyFrame(NamedTuple):
    """`effects` are JSON values. `selections` are the selectors that it ran, and `events` are its own."""

    body: Body
    facts: Facts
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
