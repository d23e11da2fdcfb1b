"""Poses, one for each tick, as the tracks of a clip."""

from collections.abc import Iterable

import numpy as np

from chronos_cli.anim.editing.draft import Track
from chronos_cli.anim.editing.straighten import thinned_lines
from chronos_cli.anim.pose.skeleton import ROTATION, Array, Skeleton
from chronos_cli.anim.vectors import REST
from chronos_cli.base.clock import TICK_MS

# Poses come rounded to four decimals, and a key on the line between its neighbours says nothing.
_EXACT = {"rotation": 2e-4, "position": 2e-4, "scale": 2e-5}
_SUDDEN_DEGREES = 90


def baked_tracks(skeleton: Skeleton, poses: Array, played: Iterable[str], *, knows_rest: bool) -> dict[str, Track]:
    """A bone that a clip `played` has a track even if it rests, since that decides how the clip mixes with others."""
    poses = poses.copy()
    poses[:, :, ROTATION] = _unwound(skeleton, poses, knows_rest)
    times, held, tracks = np.arange(len(poses)) * TICK_MS / 1000, set(played), {}
    for bone, name in enumerate(skeleton.names):
        channels = {}
        for index, (channel, rest) in enumerate(REST.items()):
            values = poses[:, bone, index]
            count = 1 if (values == values[0]).all() else len(values)
            if (values != rest).any() or (index == ROTATION and name in held):
                channels[channel] = tuple(thinned_lines(times[:count], values[:count], _EXACT[channel]))
        if channels:
            tracks[name] = Track(channels)
    return tracks


def _unwound(skeleton: Skeleton, poses: Array, knows_rest: bool) -> Array:
    """Each tick takes the angles nearest to those of the last. Whole turns need no rest rotation; a flip does."""
    angles: Array = np.unwrap(poses[:, :, ROTATION], period=360, axis=0)
    sudden = (np.abs(np.diff(angles, axis=0)) > _SUDDEN_DEGREES).any(axis=(0, 2))
    if knows_rest and (bones := np.flatnonzero(sudden).tolist()):
        rotations = skeleton.rotations(poses)[:, bones]
        for tick in range(1, len(poses)):
            angles[tick, bones] = skeleton.angles(rotations[tick], angles[tick - 1, bones], bones)
    return angles
