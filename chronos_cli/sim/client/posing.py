"""A frame's `pose`, `joints` and `root_motion`. Only a script that asks for them loads this module."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Optional

from chronos_cli.anim.clips.sample import clip_time
from chronos_cli.anim.model import Clip, Model, with_ancestors
from chronos_cli.anim.pose.layers import BonePose, PoseLayer, WeightedClip, pose, root_displacement
from chronos_cli.anim.vectors import ZERO, Vector
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.frame_json import ExtendedJson
from chronos_cli.pack.records.scenario import Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.sim.client.sub import SubMachine
from chronos_cli.sim.client.wearer import Wearer, tell_typos, tell_unknown_molang
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed, Scratch, Shared

if TYPE_CHECKING:
    from chronos_cli.anim.pose.skeleton import Skeleton

ALL_BONES = "all"
# A long run strikes the same poses again and again. This bounds the memory of those that are kept.
_MOST_BONES_KEPT = 10_000


@stateful
class Poser:
    travelled: Vector
    _model: Fixed[Model]
    _bones: Fixed[list[str]]
    _joints: Fixed[list[str]]
    _skeleton: Fixed[Optional["Skeleton"]]
    _posed: Fixed[list[str]]
    _sampled: Fixed[set[str]]
    _wants_pose: Fixed[bool]
    _root: Fixed[str | None]
    _sound: dict[Clip, Shared[Clip]]
    _reported: set[str]
    _with_molang: set[Shared[Clip]]
    _known: Scratch[dict[Hashable, ExtendedJson]]

    def __init__(self, model: Model, scenario: Scenario, actor: Wearer) -> None:
        self._model = model
        self._bones = _asked(model, scenario.bones)
        self._wants_pose = bool(scenario.bones)
        self._skeleton = _skeleton(model, actor) if scenario.joints else None
        self._joints = [bone for bone in _asked(model, scenario.joints) if self._skeleton and bone in model.bones]
        self._posed = sorted({*self._bones, *with_ancestors(self._joints, model.bones)})
        self._root = scenario.root_bone.text if scenario.root_bone else None
        self._sampled = {*self._posed, *_steering(model, self._bones), *filter(None, [self._root])}
        self.travelled = ZERO
        self._sound = {}
        self._reported = set()
        self._with_molang = set()
        self._known = {}

    def extras(self, shown: Sequence[SubMachine], actor: Wearer) -> ExtendedJson:
        """Call once a tick, with the sub-controllers that are not suppressed."""
        layers = [self._layer(sub, actor) for sub in shown]
        extras: ExtendedJson = {}
        unknown: set[str] = set()
        if self._wants_pose or self._skeleton:
            key = tuple(sub.name for sub in shown), tuple(tuple(map(self._phase, each.playing)) for each in layers)
            extras |= self._known.get(key) or self._pose(key, layers, unknown)
        if self._root is not None:
            (x, y, z), (dx, dy, dz) = self.travelled, root_displacement(layers, self._model.bones, self._root, unknown)
            self.travelled = x + dx, y + dy, z + dz
            extras["root_motion"] = _numbers(self.travelled)
        tell_unknown_molang(actor, unknown)
        return extras

    def _phase(self, playing: WeightedClip) -> Hashable:
        """All that a pose takes from it. Molang can tell one lap of a loop from the next."""
        clip, time = playing.clip, playing.time
        moment = time if clip in self._with_molang else round(clip_time(clip, time), 9)
        return clip, moment, playing.blend, playing.weight

    def _pose(self, key: Hashable, layers: Sequence[PoseLayer], unknown: set[str]) -> ExtendedJson:
        if len(self._known) * len(self._posed) > _MOST_BONES_KEPT:
            self._known.clear()
        poses = pose(layers, self._model.bones, self._posed, unknown)
        shown: ExtendedJson = (
            {"pose": {bone: _to_json(poses[bone]) for bone in self._bones}} if self._wants_pose else {}
        )
        if self._skeleton:
            shown["joints"] = _joints_json(self._skeleton, poses, self._joints)
        self._known[key] = shown
        return shown

    def _layer(self, sub: SubMachine, actor: Wearer) -> PoseLayer:
        playing = [
            WeightedClip(
                self._readable(leaf.state_clip.clip, actor), leaf.time, leaf.previous, blend, each.part.state.weight
            )
            for each in sub.player.blend.playings
            for leaf, weight in each.motion.leaves()
            if (blend := weight * each.weight) > 0
        ]
        layer = sub.sub.layer
        mask = None if layer.mask is None else {bone.text: value for bone, value in layer.mask.items()}
        return PoseLayer(playing, layer.blend, layer.weight, mask, layer.root_motion)

    def _readable(self, clip: Clip, actor: Wearer) -> Clip:
        """The clip with only the bones that are asked for, less any that has a malformed keyframe."""
        if clip not in self._sound:
            tracks = {bone: track for bone, track in clip.tracks.items() if bone in self._sampled}
            if clip.name not in self._reported:
                self._reported.add(clip.name)
                for message in clip.controls.unposed:
                    actor.notice(message)
                for track in tracks.values():
                    tell_typos(actor, clip.name, track.typos())
                    for fault in track.faults():
                        actor.fail(fault.message, fault.span)
            sound = {bone: track for bone, track in tracks.items() if not track.faults()}
            self._sound[clip] = Clip(clip.name, clip.length, clip.loops, tracks=sound, controls=clip.controls)
            curves = (curve for track in sound.values() for curve in track.curves().values())
            if clip.controls.blend_weight or any(curve.has_molang for curve in curves):
                self._with_molang.add(self._sound[clip])
        return self._sound[clip]


def _asked(model: Model, names: Sequence[Name]) -> list[str]:
    bones = [name.text for name in names]
    return list(model.bones) if bones == [ALL_BONES] else bones


def _skeleton(model: Model, actor: Wearer) -> "Skeleton | None":
    if not model.complete:
        actor.notice(
            msg(
                "{file} does not say where its bones are, so frames have no joints; "
                "use the .bbmodel, or put the .geo.json beside it",
                file=model.file,
            )
        )
        return None
    from chronos_cli.anim.pose.skeleton import Skeleton

    return Skeleton(model.bones)


def _joints_json(skeleton: "Skeleton", poses: Mapping[str, BonePose], bones: Sequence[str]) -> dict[str, list[float]]:
    places = skeleton.joints(skeleton.world(skeleton.pose(poses))).tolist()
    return {bone: _numbers(places[skeleton.index[bone]]) for bone in bones}


def _steering(model: Model, bones: Sequence[str]) -> set[str]:
    """The bones that the pose of `bones` depends on, through a global rotation."""
    turned = {bone for clip in model.clips.values() for bone, track in clip.tracks.items() if track.rotation_global}
    return with_ancestors(turned.intersection(bones), model.bones)


def _to_json(bone: BonePose) -> dict[str, Any]:
    return {
        "rotation": _numbers(bone.rotation),
        "position": _numbers(bone.position),
        "scale": _numbers(bone.scale),
        "shares": {clip: shown for clip, share in bone.shares.items() if (shown := rounded(share))},
    }


def _numbers(vector: Vector) -> list[float]:
    return [rounded(part) for part in vector]
