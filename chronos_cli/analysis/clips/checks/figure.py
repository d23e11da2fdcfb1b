"""A model, and where its clips put its joints."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from chronos_cli.analysis.clips.listing import body_carriers
from chronos_cli.anim.model import Clip, Model, with_ancestors
from chronos_cli.anim.pose.skeleton import NO_PARENT, POSITION, Array, Skeleton
from chronos_cli.base.clock import TICK_SECONDS

_MOST_SAMPLES = 1200
_VANISHED = 1e-6


class Mannequin:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.skeleton = Skeleton(model.bones)
        self._carriers = [self.skeleton.index[bone] for bone in body_carriers(model)]
        tops = [index for index, parent in enumerate(self.skeleton.parents) if parent == NO_PARENT]
        self._loose = [] if any(self.seen[self._carriers]) else [top for top in tops if self.seen[top]]
        self._steps: dict[tuple[str, float], Array] = {}

    @cached_property
    def seen(self) -> Array:
        """1 for each bone of a body, and 0 for a marker that stands apart from it, such as one for root motion."""
        bones = self.model.bones
        drawn = with_ancestors((name for name, bone in bones.items() if bone.cubes), bones) or set(bones)
        return np.array([not drawn.isdisjoint(with_ancestors([name], bones)) for name in bones], dtype=np.float64)

    def in_place(self, clip: Clip, times: Sequence[float]) -> Array:
        """World frames, without the travel of the whole body."""
        poses = self.skeleton.sample(clip, times)
        poses[:, self._carriers, POSITION] = 0
        if len(self._loose) > 2:
            # With no bone above the limbs, the body travels as most of them do.
            poses[:, self._loose, POSITION] -= np.median(poses[:, self._loose, POSITION], axis=1, keepdims=True)
        return self.skeleton.world(poses)

    def showing(self, world: Array) -> Array:
        """As `seen`, less the bones that are scaled to nothing: (…, bone)."""
        showing: Array = self.seen * (np.abs(np.linalg.det(world[..., :3, :3])) > _VANISHED)
        return showing

    def longest_steps(self, clip: Clip, speed: float) -> Array:
        """How far each joint ever moves in one tick of the clip, across a loop's seam too."""
        if (clip.name, speed) not in self._steps:
            step = TICK_SECONDS * speed
            times = np.arange(min(int((clip.length or 1) / step * 2) + 4, _MOST_SAMPLES)) * step / 2
            joints = self.skeleton.joints(self.skeleton.world(self.skeleton.sample(clip, times.tolist())))
            self._steps[clip.name, speed] = np.linalg.norm(joints[2:] - joints[:-2], axis=-1).max(axis=0)
        return self._steps[clip.name, speed]
