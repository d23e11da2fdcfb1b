"""Motion matching: a row of features for each tick of each clip, and the search. Importing this imports numpy."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from chronos_cli.anim.clips.curve import SLACK
from chronos_cli.anim.clips.sample import clip_time
from chronos_cli.anim.model import Bone, Clip, with_ancestors
from chronos_cli.anim.pose.skeleton import Array, Skeleton
from chronos_cli.base.clock import TICK_SECONDS

# In seconds.
HORIZONS = (0.2, 0.4, 0.6)
_NEAR = 0.2
_WORTH_A_JUMP = 0.9
_TIE = 1e-9

# Blocks a second, to the right and ahead.
Wish = tuple[float, float]


class Row(NamedTuple):
    clip: Clip
    time: float
    cost: float


def row_count(clip: Clip) -> int:
    """A loop's last moment is its first."""
    ticks = clip.length / TICK_SECONDS
    return max(1, math.ceil(ticks - 1e-6)) if clip.loops else math.floor(ticks + 1e-6) + 1


class MotionDatabase:
    """`weights` are those of position, velocity and trajectory. A cost is a squared distance between features."""

    def __init__(
        self,
        skeleton: Mapping[str, Bone],
        clips: Sequence[Clip],
        root: str,
        bones: Sequence[str],
        weights: Sequence[float],
    ) -> None:
        needed = with_ancestors([root, *bones], skeleton)
        self._skeleton = Skeleton({name: bone for name, bone in skeleton.items() if name in needed})
        self._root, self._bones = self._skeleton.index[root], [self._skeleton.index[bone] for bone in bones]
        self._clips, self._names = clips, [clip.name for clip in clips]
        self._owners = np.repeat(np.arange(len(clips)), [row_count(clip) for clip in clips])
        self._firsts = np.searchsorted(self._owners, np.arange(len(clips))).tolist()
        features = [self._features(clip) for clip in clips]
        groups = [np.concatenate(group) for group in zip(*features, strict=True)]
        spreads = [math.sqrt(group.var(axis=0).sum()) for group in groups]
        self._scales = [
            weight / (spread if spread > _TIE else 1) for weight, spread in zip(weights, spreads, strict=True)
        ]
        self._poses = {clip.name: self._pose_features(each) for clip, each in zip(clips, features, strict=True)}
        poses = np.concatenate([self._poses[clip.name] for clip in clips])
        # The wanted path is straight, so its distance from each row needs only these three numbers of the row.
        trajectories = groups[2].reshape(-1, len(HORIZONS), 3) * self._scales[2]
        right, _, back = np.einsum("rha,h->ar", trajectories, HORIZONS) * self._scales[2]
        self._path = np.array([-2 * right, 2 * back, (trajectories**2).sum(axis=(1, 2))])
        # With the squares multiplied out, a search is one product. numpy is quickest with a column for each row.
        self._terms = np.ascontiguousarray(np.vstack([-2 * poses.T, self._path]))
        self._terms[-1] += (poses**2).sum(axis=1)

    def nearest(self, playing: Clip | None, time: float, wish: Wish) -> Row:
        """With nothing `playing` there is no pose to keep, and the trajectory alone counts."""
        return self._cheapest(*self._costs(playing, time, wish))

    def better(self, playing: Clip, time: float, wish: Wish, *, settle: bool) -> Row | None:
        """The nearest row, if it is worth leaving what plays. To `settle`, only the best clips for the wish count."""
        costs, common = self._costs(playing, time, wish)
        if settle:
            wish_costs, wish_common = self._costs(None, 0, wish)
            by_clip = np.minimum.reduceat(wish_costs, self._firsts) + wish_common
            costs[(by_clip > by_clip.min() + _TIE * (1 + abs(by_clip.min())))[self._owners]] = np.inf
        staying = costs[self._firsts[self._names.index(playing.name)] + _row_at(playing, time)] + common
        if staying <= _TIE or costs.min() + common > staying * _WORTH_A_JUMP:
            return None
        row = self._cheapest(costs, common)
        apart = abs(row.time - clip_time(playing, time))
        near = min(apart, abs(playing.length - apart) if playing.loops else apart) <= _NEAR + SLACK
        return None if near and row.clip.name == playing.name else row

    def _cheapest(self, costs: Array, common: float) -> Row:
        least = costs.min()
        index = int((costs <= least + _TIE * (1 + abs(least + common))).argmax())
        owner, cost = self._owners[index], max(0.0, float(costs[index] + common))
        return Row(self._clips[owner], (index - self._firsts[owner]) * TICK_SECONDS, cost)

    def _costs(self, playing: Clip | None, time: float, wish: Wish) -> tuple[Array, float]:
        """Each row's own part of its cost, and the part that is common to all."""
        common = (math.hypot(*wish) * math.hypot(*HORIZONS) * self._scales[2]) ** 2
        if playing is None:
            return np.array([*wish, 1.0]) @ self._path, common
        if playing.name not in self._poses:
            self._poses[playing.name] = self._pose_features(self._features(playing))
        pose = self._poses[playing.name][_row_at(playing, time)].tolist()
        return np.array([*pose, *wish, 1.0]) @ self._terms, common + math.hypot(*pose) ** 2

    def _pose_features(self, features: Sequence[Array]) -> Array:
        return np.hstack([features[0] * self._scales[0], features[1] * self._scales[1]])

    def _features(self, clip: Clip) -> tuple[Array, Array, Array]:
        count, skeleton = row_count(clip), self._skeleton
        times = np.append(np.arange(count) * TICK_SECONDS, clip.length)
        sound = {bone: track for bone, track in clip.tracks.items() if bone in skeleton.index and not track.faults()}
        once = Clip(clip.name, clip.length, tracks=sound, controls=clip.controls)
        joints = skeleton.paths(skeleton.sample(once, times.tolist()), [self._root, *self._bones])
        path = joints[:, 0]
        positions = (joints[:-1, 1:] - path[:-1, None]).reshape(count, -1)
        steps = np.diff(positions, axis=0) / TICK_SECONDS
        velocities = np.concatenate([steps, steps[-1:]]) if count > 1 else np.zeros_like(positions)
        later = times[:-1, None] + HORIZONS
        laps = np.floor(later / clip.length) if clip.loops and clip.length > SLACK else np.zeros_like(later)
        within = np.stack([np.interp(later - laps * clip.length, times, axis) for axis in path.T], axis=-1)
        trajectory = within + laps[..., None] * (path[-1] - path[0]) - path[:-1, None]
        return positions, velocities, trajectory.reshape(count, -1)


def _row_at(clip: Clip, time: float) -> int:
    row, count = round(clip_time(clip, time) / TICK_SECONDS), row_count(clip)
    return row % count if clip.loops else min(row, count - 1)
