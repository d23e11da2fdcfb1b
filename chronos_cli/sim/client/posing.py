"""A frame's `pose`, `joints`, `rig_targets` and `root_motion`. Only a script that asks for them loads this module."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Optional

from chronos_cli.anim.clips.sample import clip_time
from chronos_cli.anim.model import Clip, Model, with_ancestors
from chronos_cli.anim.pose.layers import UNITS_PER_BLOCK, BonePose, PoseLayer, WeightedClip, pose, root_displacement
from chronos_cli.anim.rig.figure import AT_REST, Figure
from chronos_cli.anim.rig.geometry import mirrored
from chronos_cli.anim.vectors import ZERO, Vector, plus
from chronos_cli.base.message import msg
from chronos_cli.base.rounding import rounded
from chronos_cli.game.frame_json import ExtendedJson
from chronos_cli.pack.records.client import Client
from chronos_cli.pack.records.rig import Point
from chronos_cli.pack.records.scenario import ALL_BONES, Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.semantics.rigs import named_points
from chronos_cli.sim.client.parameters import Parameters
from chronos_cli.sim.client.rigging import Rig
from chronos_cli.sim.client.showing import Showing
from chronos_cli.sim.client.warping import Warper
from chronos_cli.sim.client.wearer import Wearer, tell_typos, tell_unknown_molang
from chronos_cli.sim.state.copying import stateful
from chronos_cli.sim.state.fields import Fixed, Scratch, Shared

if TYPE_CHECKING:
    from chronos_cli.anim.pose.skeleton import Skeleton

# A long run strikes the same poses again and again. This bounds the memory of those that are kept.
_MOST_BONES_KEPT = 10_000


@stateful
class Poser:
    """Clips → layers → local pose → warp → rig → joints. Call `move` once a tick, then `show` if the pose is wanted.

    Both take the sub-controllers that are not suppressed.
    """

    travelled: Vector
    model: Fixed[Model]
    _bones: Fixed[list[str]]
    _joints: Fixed[list[str]]
    _skeleton: Fixed[Optional["Skeleton"]]
    _posed: Fixed[list[str]]
    _sampled: Fixed[set[str]]
    _wants_pose: Fixed[bool]
    _root: Fixed[str | None]
    _rig: Rig | None
    _warper: Warper | None
    _sound: dict[Clip, Shared[Clip]]
    _reported: set[str]
    _with_molang: set[Shared[Clip]]
    _blended: Scratch[dict[Hashable, Mapping[str, BonePose]]]
    _known: Scratch[dict[Hashable, ExtendedJson]]

    def __init__(self, client: Client, model: Model, scenario: Scenario, actor: Wearer) -> None:
        self.model = model
        self._bones = _asked(model, scenario.bones)
        self._wants_pose = bool(scenario.bones)
        self._skeleton = _skeleton(model, actor) if scenario.joints else None
        self._joints = [bone for bone in _asked(model, scenario.joints) if self._skeleton and bone in model.bones]
        self._root = scenario.root_bone.text if scenario.root_bone else None
        subs = client.subs.values()
        rigged = (self._wants_pose or self._skeleton) and any(sub.rig for sub in subs)
        self._rig = Rig(client, model, scenario, actor) if rigged else None
        warped = any(state.warp for sub in subs for state in sub.states.values())
        self._warper = Warper(self._root) if self._root is not None and warped else None
        marks = [point.text for sub in subs for point in named_points(sub) if warped and point.text in model.bones]
        placed = with_ancestors([*self._joints, *marks], model.bones)
        self._posed = sorted({*self._bones, *placed, *(self._rig.bones if self._rig else ())})
        self._sampled = {*self._posed, *_steering(model, self._bones), *filter(None, [self._root])}
        self.travelled = ZERO
        self._sound = {}
        self._reported = set()
        self._with_molang = set()
        self._blended, self._known = {}, {}

    def move(self, shown: Sequence[Showing], parameters: Parameters, actor: Wearer) -> ExtendedJson:
        if self._root is None:
            return {}
        layers = [self._layer(sub, actor) for sub in shown]
        unknown: set[str] = set()
        self.travelled = plus(self.travelled, root_displacement(layers, self.model.bones, self._root, unknown))
        tell_unknown_molang(actor, unknown)
        if self._warper:
            self.travelled = self._warper.bend(
                shown, self.travelled, parameters, lambda point: self._warp_mark(point, shown, parameters, actor)
            )
        return {"root_motion": _numbers(self.travelled)}

    def show(
        self,
        shown: Sequence[Showing],
        parameters: Parameters,
        actor: Wearer,
        resting: frozenset[str] = frozenset(),
        springs: bool = True,
    ) -> ExtendedJson:
        """A viewer far away leaves some bones `resting`."""
        if not (self._wants_pose or self._skeleton):
            return {}
        key, poses = self._blend(shown, actor)
        if resting:
            key, poses = (key, resting), _without(poses, resting)
        offset = self._warper.offset() if self._warper else ZERO
        if self._rig is None and offset == ZERO:
            if key not in self._known:
                self._known[key] = self._to_json(poses)
            return self._known[key]
        figure, laps = Figure(self.model.bones, poses), ZERO
        if self._root is not None:
            root = figure.pose(self._root)
            position = plus(root.position, offset, UNITS_PER_BLOCK)
            figure.set_pose(self._root, root._replace(position=position))
            laps = mirrored(plus(self.travelled, position, -1 / UNITS_PER_BLOCK))
        targets: ExtendedJson = {}
        if self._rig:
            targets["rig_targets"] = self._rig.run(
                figure, shown, parameters, actor.world.tick, laps if springs else None
            )
        return self._to_json(_without(figure.poses(), resting)) | targets

    def _blend(self, shown: Sequence[Showing], actor: Wearer) -> tuple[Hashable, Mapping[str, BonePose]]:
        """The pose that the clips give, after the key that it is kept under."""
        layers = [self._layer(sub, actor) for sub in shown]
        key = tuple(sub.name for sub in shown), tuple(tuple(map(self._phase, each.playing)) for each in layers)
        if key not in self._blended:
            if len(self._blended) * len(self._posed) > _MOST_BONES_KEPT:
                self._blended, self._known = {}, {}
            unknown: set[str] = set()
            self._blended[key] = pose(layers, self.model.bones, self._posed, unknown)
            tell_unknown_molang(actor, unknown)
        return key, self._blended[key]

    def _warp_mark(
        self, point: Point, shown: Sequence[Showing], parameters: Parameters, actor: Wearer
    ) -> Vector | None:
        """In the signs of root motion. A bone is where the clips put it, before the warp and the rig."""
        mark = parameters.point(point)
        if not isinstance(mark, str):
            return mark
        if self.model.complete and mark in self.model.bones:
            return mirrored(Figure(self.model.bones, self._blend(shown, actor)[1]).joint(mark))
        actor.notice(msg('nothing is warped, because "{name}" is neither a vector parameter nor a bone', name=mark))
        return None

    def _phase(self, playing: WeightedClip) -> Hashable:
        """All that a pose takes from it. Molang can tell one lap of a loop from the next."""
        clip, time = playing.clip, playing.time
        moment = time if clip in self._with_molang else round(clip_time(clip, time), 9)
        return clip, moment, playing.blend, playing.weight

    def _to_json(self, poses: Mapping[str, BonePose]) -> ExtendedJson:
        shown: ExtendedJson = {}
        if self._wants_pose:
            shown["pose"] = {bone: _bone_json(poses.get(bone, AT_REST)) for bone in self._bones}
        if self._skeleton:
            shown["joints"] = _joints_json(self._skeleton, poses, self._joints)
        return shown

    def _layer(self, sub: Showing, actor: Wearer) -> PoseLayer:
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
    # As `rounded` does, but all at once.
    places = skeleton.joints(skeleton.world(skeleton.pose(poses))).round(4).tolist()
    shown = [[part if part % 1 else int(part) for part in places[skeleton.index[bone]]] for bone in bones]
    return dict(zip(bones, shown, strict=True))


def _steering(model: Model, bones: Sequence[str]) -> set[str]:
    """The bones that the pose of `bones` depends on, through a global rotation."""
    turned = {bone for clip in model.clips.values() for bone, track in clip.tracks.items() if track.rotation_global}
    return with_ancestors(turned.intersection(bones), model.bones)


def _without(poses: Mapping[str, BonePose], resting: frozenset[str]) -> Mapping[str, BonePose]:
    return {bone: each for bone, each in poses.items() if bone not in resting} if resting else poses


def _bone_json(bone: BonePose) -> dict[str, Any]:
    return {
        "rotation": _numbers(bone.rotation),
        "position": _numbers(bone.position),
        "scale": _numbers(bone.scale),
        "shares": {clip: shown for clip, share in bone.shares.items() if (shown := rounded(share))},
    }


def _numbers(vector: Vector) -> list[float]:
    return [rounded(part) for part in vector]
