"""What the client shows on one tick."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class SubFrame(NamedTuple):
    """`segment` is `out`, `in` or `play`. `clips` are blend weights, and `time` is seconds into the newest clip."""

    state: str
    segment: str
    suppressed: bool
    clips: Mapping[str, float]
    time: float


class ClientFrame(NamedTuple):
    """`extras` holds `params`, `pose` and `root_motion` as plain JSON values, each only where it applies."""

    subs: Mapping[str, SubFrame]
    move_limit: float
    locks: frozenset[str]
    extras: Mapping[str, Any]

    def to_json(self) -> dict[str, Any]:
        client = {
            name: {"state": state, "segment": segment, "suppressed": suppressed, "clips": dict(clips), "time": time}
            for name, (state, segment, suppressed, clips, time) in self.subs.items()
        }
        return {"client": client, "move_limit": self.move_limit, "locks": sorted(self.locks), **self.extras}
