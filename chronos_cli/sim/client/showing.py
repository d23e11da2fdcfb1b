"""What follows from the clips that sub-controllers play, on the player's own machine or on a viewer's."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from chronos_cli.pack.records.client import ClientState, SubController
from chronos_cli.pack.records.rig import ParameterCurve
from chronos_cli.sim.client.frame import SubFrame
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.player import Player


class Showing(Protocol):
    """A sub-controller at work. `changes` counts its changes of state."""

    sub: SubController
    name: str
    state: ClientState
    player: Player
    changes: int


def is_suppressed(state: ClientState, exclusive: bool) -> bool:
    """`exclusive`: some sub-controller is in such a state."""
    return exclusive and not state.exclusive


def sub_frames(subs: Sequence[Showing], exclusive: bool) -> dict[str, SubFrame]:
    frames = {}
    for sub in subs:
        state, player = sub.state, sub.player
        suppressed = is_suppressed(state, exclusive)
        frames[sub.name] = SubFrame(state.name, player.segment, suppressed, player.clips(), player.time())
    return frames


def drive_curves(subs: Sequence[Showing], parameters: Parameters) -> None:
    """A later sub-controller takes an earlier one's result for the parameter's own value."""
    driven: dict[str, float] = {}
    for sub in subs:
        below = dict(driven)
        for playing in sub.player.blend.playings:
            for curve in playing.part.state.curves:
                name = curve.parameter.text
                if (own := parameters.own_float(name)) is not None:
                    own = below.get(name, own)
                    driven[name] = driven.get(name, own) + (_value_at(curve, playing.fraction()) - own) * playing.weight
    parameters.driven = driven


def _value_at(curve: ParameterCurve, fraction: float) -> float:
    _, fractions, values = curve
    after = bisect_right(fractions, fraction)
    if after in (0, len(values)):
        return values[max(0, after - 1)]
    progress = (fraction - fractions[after - 1]) / (fractions[after] - fractions[after - 1])
    return values[after - 1] + (values[after] - values[after - 1]) * progress
