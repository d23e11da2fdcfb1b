"""What the client shows on one tick."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from chronos_cli.game.frame_json import ExtendedJson


class SubFrame(NamedTuple):
    """`segment` is `out`, `in` or `play`. `clips` are blend weights, and `time` is seconds into the newest clip."""

    state: str
    segment: str
    suppressed: bool
    clips: Mapping[str, float]
    time: float


class ClientFrame(NamedTuple):
    """`extras` holds `params`, `pose`, `viewers` and the like as plain JSON values, each only where it applies."""

    subs: Mapping[str, SubFrame]
    move_limit: float
    locks: frozenset[str]
    extras: ExtendedJson

    def subs_json(self) -> dict[str, dict[str, Any]]:
        return subs_json(self.subs)


def subs_json(subs: Mapping[str, SubFrame]) -> dict[str, dict[str, Any]]:
    return {
        name: {"state": state, "segment": segment, "suppressed": suppressed, "clips": dict(clips), "time": time}
        for name, (state, segment, suppressed, clips, time) in subs.items()
    }
