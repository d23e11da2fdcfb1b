"""How far a changed clip strays from its original, in blocks, in model space."""

from collections.abc import Mapping

import numpy as np

from chronos_cli.anim.clips.curve import Curve
from chronos_cli.anim.editing.draft import Draft, Keys
from chronos_cli.anim.editing.sampling import Channel, channel_of
from chronos_cli.anim.model import Bone, Clip, Model
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK
from chronos_cli.anim.pose.skeleton import NO_PARENT, Array, Skeleton
from chronos_cli.anim.vectors import REST
from chronos_cli.base.diagnostic import Finding

# In blocks. A last bone without cubes may hold an item, and of some bones the file says nothing at all.
ITEM_REACH = 1
UNKNOWN_REACH = 2
_CHANNELS = tuple(REST)
_TIMES_AT_ONCE = 1024


class _DraftTrack:
    def __init__(self, curves: Mapping[str, Curve], rotation_global: bool) -> None:
        self._curves = curves
        self.rotation_global = rotation_global

    def curves(self) -> Mapping[str, Curve]:
        return self._curves

    def faults(self) -> list[Finding]:
        return []

    def typos(self) -> list[Finding]:
        return []


class Deviation:
    """Compares drafts with `original` at `times`. Hidden cubes count, since the game may show them."""

    def __init__(self, original: Draft, model: Model, molang: Molang, times: Array) -> None:
        known = model.bones if model.complete else {}
        shown = {
            name: bone._replace(cubes=tuple(cube._replace(visible=True) for cube in bone.cubes))
            for name, bone in known.items()
        }
        self.skeleton = Skeleton(shown | {name: Bone(name) for name in original.tracks if name not in known})
        self.times = times
        self._original = original
        self._molang = molang
        self._controls = model.clips[original.name].controls if original.name in model.clips else None
        self._values: dict[tuple[str, str], tuple[Keys, float, Array]] = {}
        self._place_points(known)
        self.values = {place: self._values_of(original, *place) for place in original.channels()}
        self._poses = self._posed(original)

    def channel(self, bone: str, name: str) -> Channel:
        return channel_of(self._original, bone, name, self.skeleton.bones, self._molang)

    def of(self, draft: Draft) -> tuple[Array, float]:
        """The farthest that each bone's points stray, and the farthest of the points that the file has."""
        poses, farthest = self._posed(draft), np.zeros(len(self._owners))
        for start in range(0, len(poses), _TIMES_AT_ONCE):
            part = slice(start, start + _TIMES_AT_ONCE)
            off = self._placed(self.skeleton.world(poses[part]) - self.skeleton.world(self._poses[part]))
            farthest = np.maximum(farthest, np.nan_to_num(np.linalg.norm(off, axis=-1), nan=np.inf).max(axis=0))
        by_bone = np.zeros(len(self.skeleton.names))
        np.maximum.at(by_bone, self._owners, farthest)
        return by_bone, float(farthest[self._reported].max(initial=0))

    def leverage(self) -> dict[tuple[str, str], float]:
        """About how many blocks a point moves for one unit of each channel."""
        skeleton = self.skeleton
        world = skeleton.world(np.concatenate([self._poses[:: 1 + len(self._poses) // 16], skeleton.pose({})[None]]))
        points, below = self._placed(world), np.eye(len(skeleton.names), dtype=bool)
        for bone, parent in reversed(list(enumerate(skeleton.parents))):
            if parent != NO_PARENT:
                below[parent] |= below[bone]
        found = {}
        for name, channel in self.values:
            bone = skeleton.index[name]
            arms = points[:, below[bone, self._owners]] - world[:, bone, None, :3, 3]
            reach = max(1 / UNITS_PER_BLOCK, float(np.nan_to_num(np.linalg.norm(arms, axis=-1)).max()))
            units = {"rotation": reach * np.pi / 180, "position": 1 / UNITS_PER_BLOCK, "scale": reach}
            found[name, channel] = units[channel]
        return found

    def _place_points(self, known: Mapping[str, Bone]) -> None:
        skeleton, parents = self.skeleton, set(self.skeleton.parents)
        corners = skeleton.corners(np.tile(np.eye(4), (len(skeleton.names), 1, 1)))
        self._points, reported = [], []
        for index, (name, bone) in enumerate(skeleton.bones.items()):
            own = np.concatenate([np.zeros((1, 3)), corners[skeleton.corner_bones == index]])
            reach = UNKNOWN_REACH if name not in known else 0 if bone.cubes or index in parents else ITEM_REACH
            imagined = reach * np.concatenate([np.eye(3), -np.eye(3)]) if reach else np.empty((0, 3))
            self._points.append(np.pad(np.concatenate([own, imagined]), ((0, 0), (0, 1)), constant_values=1))
            reported += [True] * len(own) + [not known] * len(imagined)
        self._owners = np.repeat(np.arange(len(self._points)), [len(each) for each in self._points])
        self._reported = np.array(reported, dtype=bool)

    def _placed(self, world: Array) -> Array:
        """(time, point, axis)."""
        placed = [world[:, bone, :3] @ points.T for bone, points in enumerate(self._points)]
        return np.concatenate(placed, axis=-1).swapaxes(1, 2)

    def _values_of(self, draft: Draft, bone: str, name: str) -> Array:
        keys, known = draft.tracks[bone].channels[name], self._values.get((bone, name))
        if known is None or known[0] is not keys or known[1] != draft.length:
            times = self.times if draft.length == self._original.length else (self.times + 1e-9) % draft.length
            known = self._values[bone, name] = keys, draft.length, self.channel(bone, name).values(keys, times)
        return known[2]

    def _posed(self, draft: Draft) -> Array:
        controls = self._controls
        if (controls and controls.blend_weight) or any(track.rotation_global for track in draft.tracks.values()):
            tracks = {
                bone: _DraftTrack(
                    {name: self.channel(bone, name).curve(keys) for name, keys in track.channels.items()},
                    track.rotation_global,
                )
                for bone, track in draft.tracks.items()
            }
            clip = Clip(draft.name, draft.length, draft.loop == "loop", tracks=tracks)
            clip.controls = controls or clip.controls
            return self.skeleton.sample(clip, self.times.tolist())
        poses = np.tile(self.skeleton.pose({}), (len(self.times), 1, 1, 1))
        for bone, name in draft.channels():
            poses[:, self.skeleton.index[bone], _CHANNELS.index(name)] = self._values_of(draft, bone, name)
        return poses
