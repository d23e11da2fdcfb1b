"""Moves clips from one skeleton to another, so that each paired bone points as it did."""

import re
from collections.abc import Mapping

import numpy as np

from chronos_cli.anim.editing.draft import PROJECT, Draft, Keys, Track, plain_key
from chronos_cli.anim.editing.sampling import channel_of, moments
from chronos_cli.anim.editing.straighten import FINE, thinned_lines
from chronos_cli.anim.model import Bone, Model, with_ancestors
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.pose.skeleton import (
    NO_PARENT,
    POSITION_SIGNS,
    ROTATION,
    ROTATION_SIGNS,
    Array,
    Skeleton,
    rotation_matrices,
)
from chronos_cli.anim.vectors import ONE, ZERO

_SAME = np.eye(3)


def pair_bones(source: Model, target: Model, given: Mapping[str, str | None]) -> dict[str, str]:
    """Source → target: the `given` pairs, then equal names, then names that differ in case and separators only."""
    pairs = {bone: other for bone, other in given.items() if other is not None}
    for spelling in (str, _folded):
        taken = set(pairs.values())
        free = {spelling(name): name for name in reversed(list(target.bones)) if name not in taken}
        for bone in source.bones:
            if bone not in given and bone not in pairs and spelling(bone) in free:
                pairs[bone] = free.pop(spelling(bone))
    return {bone: pairs[bone] for bone in source.bones if bone in pairs}


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name


class Retargeting:
    """A target bone's rotation is `before` × its source's × `after`. `sampled` lists Molang that became numbers.

    Unless both files have a skeleton, values are copied as they are.
    """

    def __init__(self, source: Model, target: Model, pairs: Mapping[str, str], molang: Molang) -> None:
        measured = source.complete and target.complete
        self._source, self._target = (
            Skeleton(model.bones if measured else {name: Bone(name) for name in model.bones})
            for model in (source, target)
        )
        self._pairs = pairs
        self._molang = molang
        self._before: dict[str, Array] = {}
        self._after: dict[str, Array] = {}
        self.sampled: set[str] = set()
        source_height, target_height = (
            _height(self._source, self._source.pose({})),
            _height(self._target, self._align()),
        )
        self.scale = round(target_height / source_height, 6) if min(source_height, target_height) > 1e-6 else 1.0

    def moved(self, draft: Draft) -> Draft:
        """A bone without keyframes is turned too where the clip moves a bone above or below it."""
        bones = self._source.bones
        above = with_ancestors(draft.tracks, bones)
        tracks = {}
        for bone, other in self._pairs.items():
            if bone in above or not with_ancestors([bone], bones).isdisjoint(draft.tracks):
                track = self._track(draft, bone)
                if track.channels or track.rotation_global:
                    tracks[other] = track._replace(slot=None)
        # The rest names the source's bones, and the file that the clip was saved to.
        written = {key: value for key, value in draft.written.items() if key not in ("bones", "animators", "path")}
        if draft.origin == PROJECT:
            animators = draft.written.get("animators") or {}
            written["animators"] = {slot: each for slot, each in animators.items() if slot == "effects"}
        return draft._replace(tracks=tracks, written=written)

    def _align(self) -> Array:
        """Works out `before` and `after`, and gives the target's pose that stands as the source does at rest."""
        source, target = self._source, self._target
        rests = [each.world(each.pose({})) for each in (source, target)]
        sources = {other: bone for bone, other in self._pairs.items()}
        local, turns = target.rotations(target.pose({})), {NO_PARENT: _SAME}
        for index, (name, parent) in enumerate(zip(target.names, target.parents, strict=True)):
            if bone := sources.get(name):
                own = source.index[bone]
                above = _SAME if source.parents[own] == NO_PARENT else rests[0][source.parents[own], :3, :3]
                self._before[bone] = turns[parent].T @ above
                self._after[bone] = self._axes(bone, rests[0][own, :3, :3].T @ rests[1][index, :3, :3])
                local[index] = turns[parent].T @ rests[0][own, :3, :3] @ self._after[bone]
            turns[index] = turns[parent] @ local[index]
        pose = target.pose({})
        pose[:, ROTATION] = target.angles(local, pose[:, ROTATION])
        return pose

    def _axes(self, bone: str, difference: Array) -> Array:
        """Two rest rotations differ because the limb stands otherwise, or because it was built along other axes.

        In the second case the difference must stay. The way that the limb's parts lie from its pivot tells which.
        """
        source, target = self._source.bones[bone], self._target.bones[self._pairs[bone]]
        parts = [
            (child.pivot, self._target.bones[self._pairs[name]].pivot)
            for name, child in self._source.bones.items()
            if child.parent == bone
            and name in self._pairs
            and self._target.bones[self._pairs[name]].parent == target.name
        ]
        arms = [(np.subtract(mine, source.pivot), np.subtract(theirs, target.pivot)) for mine, theirs in parts]
        if not arms and source.cubes and target.cubes:
            arms = [(_centre(source), _centre(target))]
        as_built = sum(mine @ theirs for mine, theirs in arms)
        return difference if sum(mine @ difference @ theirs for mine, theirs in arms) > as_built + 1e-6 else _SAME

    def _track(self, draft: Draft, bone: str) -> Track:
        track = draft.tracks.get(bone, Track({}))
        channels, before = dict(track.channels), self._before[bone]
        rest, other = self._source.rest[self._source.index[bone]], self._target.index[self._pairs[bone]]
        turned = not (np.allclose(self._after[bone], _SAME) and (track.rotation_global or np.allclose(before, _SAME)))
        offset = ((rest - self._target.rest[other]) * ROTATION_SIGNS).round(6).tolist()
        rotation = channels.get("rotation", (plain_key(0, ZERO),))
        if turned:
            rotation, track = self._turned(draft, bone, rotation), track._replace(slerp=False)
        else:
            rotation = tuple(key.mapped(ONE, offset) for key in rotation)
        if "rotation" in channels or any(rotation[0].post):
            channels["rotation"] = rotation
        if "position" in channels and np.allclose(before, _SAME):
            channels["position"] = tuple(key.mapped([self.scale] * 3) for key in channels["position"])
        elif "position" in channels:
            times, values = self._samples(draft, bone, "position", channels["position"])
            values = (values * POSITION_SIGNS) @ before.T * POSITION_SIGNS * self.scale
            channels["position"] = _lines(times, values, "position")
        return track._replace(channels=channels)

    def _turned(self, draft: Draft, bone: str, keys: Keys) -> Keys:
        times, angles = self._samples(draft, bone, "rotation", keys)
        before = _SAME if bone in draft.tracks and draft.tracks[bone].rotation_global else self._before[bone]
        own = rotation_matrices(self._source.rest[self._source.index[bone]] + angles * ROTATION_SIGNS)
        other, near = [self._target.index[self._pairs[bone]]], np.zeros((1, 3))
        for moment, rotation in enumerate(before @ own @ self._after[bone]):
            angles[moment] = near = self._target.angles(rotation[None], near, other)
        return _lines(times, angles, "rotation")

    def _samples(self, draft: Draft, bone: str, name: str, keys: Keys) -> tuple[Array, Array]:
        if bone not in draft.tracks:
            return np.zeros(1), np.zeros((1, 3))
        if any(key.has_molang for key in keys):
            self.sampled.add(bone)
        times = moments([keys], draft.length)
        times = np.unique(
            np.concatenate([times, np.linspace(0, draft.length, 2 + min(int(draft.length * 120), 7200))]).round(7)
        )
        return times, channel_of(draft, bone, name, self._source.bones, self._molang).values(keys, times)


def _lines(times: Array, values: Array, channel: str) -> Keys:
    keys = thinned_lines(times, values, FINE[channel])
    return tuple(keys[:1] if all(key.post == keys[0].post for key in keys) else keys)


def _centre(bone: Bone) -> Array:
    centre: Array = np.mean([np.add(cube.start, cube.end) / 2 for cube in bone.cubes], axis=0) - bone.pivot
    return centre


def _height(skeleton: Skeleton, pose: Array) -> float:
    """Of the highest pivot or corner above the floor."""
    world = skeleton.world(pose)
    return float(np.concatenate([skeleton.joints(world), skeleton.corners(world)])[:, 1].max(initial=0))
