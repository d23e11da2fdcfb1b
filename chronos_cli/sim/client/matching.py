"""A state with `match`: when it searches, and for what."""

import math
from typing import TYPE_CHECKING

from chronos_cli.base.clock import EPSILON, TICK_MS
from chronos_cli.base.rounding import rounded
from chronos_cli.game.events.client import Matched
from chronos_cli.pack.records.rig import Match
from chronos_cli.sim.client.clips import ClipLibrary
from chronos_cli.sim.client.motion import Leaf
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import Part, linear_fade
from chronos_cli.sim.client.wearer import Wearer
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed

if TYPE_CHECKING:
    from chronos_cli.anim.rig.matching import Row, Wish

# After this long, keeping the pose no longer holds a state in a clip that suits the wish less well than another.
SETTLES_AFTER_MS = 500
# In blocks a second. A smoothed parameter never quite stops.
_STEADY = 0.01


@stateful
class Matcher:
    """`_waited` is the ms since a search was last due, and `_steady` since the wish last changed."""

    _sub: Fixed[str]
    _library: Fixed[ClipLibrary]
    _waited: float
    _steady: int
    _wish: tuple[float, float]

    def __init__(self, sub: str, library: ClipLibrary) -> None:
        self._sub, self._library = sub, library
        self._waited, self._steady, self._wish = 0, 0, (0, 0)

    def enter(self, match: Match, part: Part, before: Leaf | None, parameters: Parameters, actor: Wearer) -> Part:
        """`part`, with the clip and the start that follow best from what played `before`."""
        self._waited, self._steady, self._wish = 0, 0, _wish(match, parameters)
        database = self._library.database(match, actor)
        if database is None:
            return part._replace(animation=match.clips[0].text)
        clip, time = (before.state_clip.clip, before.time) if before else (None, 0.0)
        return self._take(part, database.nearest(clip, time, self._wish), actor)

    def follow(self, match: Match, part: Part, playing: Leaf, parameters: Parameters, actor: Wearer) -> Part | None:
        """Call once a tick. It gives the part to fade to, if any."""
        wish = _wish(match, parameters)
        if math.dist(wish, self._wish) > _STEADY:
            self._steady, self._wish = 0, wish
        elif self._steady < SETTLES_AFTER_MS:
            self._steady += TICK_MS
        self._waited += TICK_MS
        if self._waited < match.every - EPSILON:
            return None
        self._waited = (self._waited - match.every) if match.every > TICK_MS else 0
        position, velocity, trajectory = match.weights
        settle = self._steady >= SETTLES_AFTER_MS and trajectory > max(position, velocity)
        database = self._library.database(match, actor)
        row = database.better(playing.state_clip.clip, playing.time, wish, settle=settle) if database else None
        return self._take(part._replace(fade=linear_fade(match.in_tick)), row, actor) if row else None

    def _take(self, part: Part, row: "Row", actor: Wearer) -> Part:
        clip, time, cost = row
        actor.events.append(Matched(self._sub, clip.name, rounded(time), rounded(cost), subject=part.state))
        return part._replace(animation=clip.name, start=time / clip.length if clip.length else 0)


def _wish(match: Match, parameters: Parameters) -> "Wish":
    right, ahead = map(parameters.amount, match.velocity)
    return right, ahead
