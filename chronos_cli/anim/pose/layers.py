"""Layers of playing clips → what each bone does, and which clips cause it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from chronos_cli.anim.clips.sample import Transform, displacement, sample
from chronos_cli.anim.model import Bone, Clip
from chronos_cli.anim.rotations import NO_ROTATION, Quaternion, inverse, multiply, pose_angles, quaternion, swap_signs
from chronos_cli.anim.vectors import ONE, ZERO, Vector, plus

UNITS_PER_BLOCK = 16
TAKES_ALL = -1


class WeightedClip(NamedTuple):
    """`time` and `previous` are unwrapped clip seconds, now and a tick ago. `weight` is the state's."""

    clip: Clip
    time: float
    previous: float
    blend: float = 1.0
    weight: float = 1.0


class PoseLayer(NamedTuple):
    """One sub-controller. `blend` is `mix`, `override` or `additive`; without a `mask` it covers every bone."""

    playing: Sequence[WeightedClip]
    blend: str = "mix"
    weight: float = 1.0
    mask: Mapping[str, float] | None = None
    root_motion: float = 1.0


class BonePose(NamedTuple):
    rotation: Vector
    position: Vector
    scale: Vector
    shares: dict[str, float]


class _Part(NamedTuple):
    layer: PoseLayer
    playing: WeightedClip
    share: float


_Step = tuple[PoseLayer, float, list[_Part]]


def pose(
    layers: Sequence[PoseLayer], skeleton: Mapping[str, Bone], bones: Iterable[str], unknown: set[str] | None = None
) -> dict[str, BonePose]:
    """The pose of `bones`. Molang names that read 0 are added to `unknown`."""
    posing = _Posing(layers, skeleton, unknown)
    return {bone: posing.bone(bone) for bone in bones}


def root_displacement(
    layers: Sequence[PoseLayer], skeleton: Mapping[str, Bone], bone: str, unknown: set[str] | None = None
) -> Vector:
    """How far `bone` moves on this tick, in blocks."""
    moved = ZERO
    for layer, playing, share in _parts(layers, skeleton, bone):
        step = displacement(playing.clip, bone, playing.previous, playing.time, unknown)
        moved = plus(moved, step, share * layer.root_motion / UNITS_PER_BLOCK)
    return moved


class _Posing:
    """One pose in the making. A bone's parents are posed only if its rotation is global."""

    def __init__(self, layers: Sequence[PoseLayer], skeleton: Mapping[str, Bone], unknown: set[str] | None) -> None:
        self._layers = layers
        self._skeleton = skeleton
        self._unknown = unknown
        self._poses: dict[str, BonePose] = {}
        self._playing = [each for layer in layers for each in layer.playing]
        self._masks = [layer.mask for layer in layers if layer.mask is not None]
        self._steps: dict[tuple[float, ...], list[_Step]] = {}
        self._turns: dict[str | None, Quaternion] = {None: NO_ROTATION}

    def bone(self, bone: str) -> BonePose:
        if bone not in self._poses:
            self._poses[bone] = self._blend(bone)
        return self._poses[bone]

    def _blend(self, bone: str) -> BonePose:
        # Bones that the same clips move, under the same masks, are shared out alike.
        kind: list[float] = [bone in each.clip.tracks for each in self._playing]
        key = (*kind, *[_masked(mask, self._skeleton, bone) for mask in self._masks]) if self._masks else tuple(kind)
        if key not in self._steps:
            self._steps[key] = _steps(self._layers, self._skeleton, bone)
        steps = self._steps[key]
        if len(steps) == 1 and len(parts := steps[0][2]) == 1 and parts[0].share == 1:
            return BonePose(*self._sample(parts[0].playing, bone), {parts[0].playing.clip.name: 1.0})
        rotation, position, scale = Transform()
        shares: dict[str, float] = {}
        for layer, kept, parts in steps:
            # Scale is blended as its distance from 1, so whatever share is left over stays at rest.
            rotation, position, growth = plus(ZERO, rotation, kept), plus(ZERO, position, kept), ZERO
            shares = {clip: share * kept for clip, share in shares.items() if kept}
            for _, playing, share in parts:
                own = self._sample(playing, bone)
                if own.position is not ZERO:
                    position = plus(position, own.position, share)
                if own.scale is not ONE:
                    growth = plus(growth, (own.scale[0] - 1, own.scale[1] - 1, own.scale[2] - 1), share)
                rotation = plus(rotation, own.rotation, share)
                shares[playing.clip.name] = shares.get(playing.clip.name, 0.0) + share
            if growth is ZERO and scale is ONE:
                continue
            x, y, z = (
                below * (1 + more) if layer.blend == "additive" else 1 + (below - 1) * kept + more
                for below, more in zip(scale, growth, strict=True)
            )
            scale = x, y, z
        return BonePose(rotation, position, scale, shares)

    def _sample(self, playing: WeightedClip, bone: str) -> Transform:
        own = sample(playing.clip, bone, playing.time, self._unknown)
        if not playing.clip.tracks[bone].rotation_global or bone not in self._skeleton:
            return own
        rest = swap_signs(self._skeleton[bone].rotation)
        local = multiply(inverse(self._turn(self._skeleton[bone].parent)), quaternion(rest, own.rotation))
        return own._replace(rotation=pose_angles(local, rest, own.rotation))

    def _turn(self, bone: str | None) -> Quaternion:
        """The bone's rotation in model space. It is worked out from the root down, so a long chain needs no stack."""
        chain, name = [], bone
        while name is not None and name not in self._turns:
            chain.append(self._skeleton[name])
            name = chain[-1].parent
        for each in reversed(chain):
            own = quaternion(swap_signs(each.rotation), self.bone(each.name).rotation)
            self._turns[each.name] = multiply(self._turns[each.parent], own)
        return self._turns[bone]


def _parts(layers: Sequence[PoseLayer], skeleton: Mapping[str, Bone], bone: str) -> list[_Part]:
    parts: list[_Part] = []
    for _, kept, added in _steps(layers, skeleton, bone):
        parts = [part._replace(share=part.share * kept) for part in parts if kept] + added
    return parts


def _steps(layers: Sequence[PoseLayer], skeleton: Mapping[str, Bone], bone: str) -> list[_Step]:
    """For each layer that moves the bone: how much it keeps of what lies below, and the shares that it adds."""
    steps = []
    mass_below, taken_below = 0.0, False
    for layer in layers:
        moving = [each for each in layer.playing if each.blend > 0 and each.weight and bone in each.clip.tracks]
        factor = layer.weight * _masked(layer.mask, skeleton, bone) if moving else 0.0
        takers = [each for each in moving if each.weight == TAKES_ALL]
        masses = [(each, each.blend) for each in takers] or [(each, each.blend * each.weight) for each in moving]
        masses = [(each, mass) for each, mass in masses if mass * factor > 0]
        total = sum(mass for _, mass in masses)
        if not masses or (layer.blend == "mix" and taken_below and not takers):
            continue
        if layer.blend == "mix":
            if takers and not taken_below:
                mass_below, taken_below = 0.0, True
            mass_below += total * factor
            strength = total * factor / mass_below
        else:
            # A clip that leaves the bone alone lets what lies below show through, so a layer fades in smoothly.
            strength = factor * min(1.0, sum(each.blend for each in moving))
            if layer.blend == "override":
                strength = min(1.0, strength)
                mass_below = max(mass_below, strength)
        parts = [_Part(layer, each, strength * mass / total) for each, mass in masses]
        steps.append((layer, 1.0 if layer.blend == "additive" else 1 - strength, parts))
    return steps


def _masked(mask: Mapping[str, float] | None, skeleton: Mapping[str, Bone], bone: str) -> float:
    if mask is None:
        return 1.0
    name: str | None = bone
    while name is not None and name not in mask:
        name = skeleton[name].parent if name in skeleton else None
    return 0.0 if name is None else mask[name]
