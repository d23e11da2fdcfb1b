"""Bends the root motion of states that have a `warp`. Vectors are in blocks, in the signs of root motion."""

import math
from collections.abc import Callable, Sequence

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.clips.sample import displacement
from chronos_cli.anim.model import Clip
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK
from chronos_cli.anim.rig.warp import RootPath
from chronos_cli.anim.vectors import ZERO, Vector, minus, plus, scaled
from chronos_cli.pack.records.rig import Point, Warp
from chronos_cli.sim.client.blend import PlayingPart
from chronos_cli.sim.client.motion import Leaf
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.plan import PLAY
from chronos_cli.sim.client.showing import Showing
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Borrowed, Cache, Fixed, Shared

Locate = Callable[[Point], Vector | None]


@stateful
class _Bend:
    """One playing's correction: what is `made` and what is still `owed`. While it `leads`, it follows its point."""

    sub: Borrowed[Showing]
    playing: Borrowed[PlayingPart]
    warp: Shared[Warp]
    made: Vector
    owed: Vector
    leads: bool
    done: bool

    def __init__(self, sub: Showing, playing: PlayingPart, warp: Warp) -> None:
        self.sub, self.playing, self.warp = sub, playing, warp
        self.made = self.owed = ZERO
        self.leads = self.done = False

    def influence(self, root: str) -> float:
        """Its share of the root bone, which goes only to the clips that move that bone."""
        playings = self.sub.player.blend.playings
        if self.playing not in playings:
            return 0.0
        moving = [it for it in playings if root in it.motion.lead().state_clip.clip.tracks]
        total = sum(it.weight for it in moving) if self.playing in moving else 1.0
        return self.playing.weight / total if total else 0.0


@stateful
class Warper:
    """`_began` has, for each sub-controller, its count of changes and the root motion at the last one."""

    _root: Fixed[str]
    _began: dict[str, tuple[int, Vector]]
    _bends: list[_Bend]
    _paths: Cache[dict[Clip, RootPath]]

    def __init__(self, root: str) -> None:
        self._root = root
        self._began, self._bends, self._paths = {}, [], {}

    def bend(self, shown: Sequence[Showing], travelled: Vector, parameters: Parameters, locate: Locate) -> Vector:
        """Call once a tick, with the root motion that the clips give. It returns that motion, warped."""
        for bend in self._bends:
            if not bend.done:
                travelled = plus(travelled, self._step(bend, travelled, parameters, locate))
        self._bends = [it for it in self._bends if it.sub in shown and it.playing in it.sub.player.blend.playings]
        for sub in shown:
            newest, entered = sub.player.blend.newest, self._began.get(sub.name, (-1,))[0] != sub.changes
            if entered:
                self._began[sub.name] = sub.changes, travelled
            warp = newest.part.state.warp if newest.part.segment == PLAY and not newest.following else None
            if warp and not any(it.playing is newest for it in self._bends):
                self._bends.append(_Bend(sub, newest, warp))
        for bend in self._bends:
            bend.leads = bend.playing is bend.sub.player.blend.newest
        return travelled

    def offset(self) -> Vector:
        """How far the root bone is from where the clips put it."""
        offset = ZERO
        for bend in self._bends:
            offset = plus(offset, bend.made, bend.influence(self._root))
        return offset

    def _step(self, bend: _Bend, travelled: Vector, parameters: Parameters, locate: Locate) -> Vector:
        leaf = bend.playing.motion.lead()
        clip, lap = leaf.state_clip.clip, _lap_start(leaf)
        start, end = (
            min(1.0, max(0.0, parameters.amount(it))) * clip.length for it in (bend.warp.start, bend.warp.end)
        )
        if clip not in self._paths:
            self._paths[clip] = RootPath(_playable(clip, self._root), self._root)
        if bend.leads and (mark := locate(bend.warp.to)):
            # Measured from where the root really is, so that a fade or a point that moves is made up for.
            so_far = minus(travelled, self._began[bend.sub.name][1])
            bend.owed = minus(mark, plus(so_far, self._still_to_come(bend)))
        share = self._paths[clip].share(leaf.previous - lap, leaf.time - lap, start, end)
        step = scaled(bend.owed, share)
        bend.made, bend.owed, bend.done = plus(bend.made, step), minus(bend.owed, step), leaf.time - lap >= end - SLACK
        return step if bend.leads else scaled(step, bend.influence(self._root))

    def _still_to_come(self, bend: _Bend) -> Vector:
        """What the clips will add before they end; less than nothing once a loop has gone past its end."""
        total, factor = ZERO, bend.sub.sub.layer.root_motion / UNITS_PER_BLOCK
        for leaf, weight in bend.playing.motion.leaves():
            clip = _playable(leaf.state_clip.clip, self._root)
            total = plus(
                total, displacement(clip, self._root, leaf.time, _lap_start(leaf) + clip.length), weight * factor
            )
        return total


def _lap_start(leaf: Leaf) -> float:
    """Only the lap in which its state was entered is warped."""
    loops = leaf.state_clip.clip.loops and leaf.length > SLACK
    return math.floor((leaf.entered + SLACK) / leaf.length) * leaf.length if loops else 0.0


def _playable(clip: Clip, root: str) -> Clip:
    return Clip(clip.name, clip.length) if root in clip.tracks and clip.tracks[root].faults() else clip
