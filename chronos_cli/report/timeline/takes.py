"""The pose of every bone of every figure on the timeline page, on every tick."""

from array import array
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from chronos_cli.anim.model import Model
from chronos_cli.anim.pose.skeleton import Skeleton
from chronos_cli.base.span import Span
from chronos_cli.pack.records.scenario import ALL_BONES, Scenario
from chronos_cli.pack.schema.section import Name
from chronos_cli.report.scene.figure import MATRIX_STEPS, bone_matrices
from chronos_cli.report.scene.packing import packed
from chronos_cli.report.terminal import safe
from chronos_cli.scenario.playback import Playback
from chronos_cli.scenario.sessions import start_session
from chronos_cli.sim.frame import Frame
from chronos_cli.sim.world import World

# For each bone: rotation, position, scale, and the number of the clip with the largest share of it.
_CHANNELS = 10
_NO_CLIP = -1
_POSE_STEPS = 1000
_POSES_AT_ONCE = 1000


class Subject(NamedTuple):
    """`who` is None for the player, and `viewer` is None for what a fighter sees on their own screen."""

    who: str | None
    viewer: str | None = None


class Take:
    """The ticks on end during which one fighter has one model."""

    def __init__(self, subject: Subject, model: Model, start: int) -> None:
        self.subject, self.model, self.start = subject, model, start
        self._clips: dict[str, int] = {}
        # A long run strikes the same poses again and again, so each is kept once.
        self._poses: dict[bytes, int] = {}
        self._order: list[int] = []
        self._aims: dict[tuple[str, str], dict[int, list[float]]] = {}

    @property
    def end(self) -> int:
        return self.start + len(self._order)

    def add(self, shown: Mapping[str, Any]) -> None:
        """`shown` has a frame's `pose`, and its `rig_targets` if it has any."""
        for aim in shown.get("rig_targets", ()):
            for kind in ("target", "pole"):
                if kind in aim:
                    self._aims.setdefault((aim["bone"], kind), {})[len(self._order)] = aim[kind]
        numbers, pose = array("f"), shown["pose"]
        for name in self.model.bones:
            bone = pose[name]
            shares = bone["shares"]
            clip = self._clips.setdefault(max(shares, key=shares.get), len(self._clips)) if shares else _NO_CLIP
            numbers.extend((*bone["rotation"], *bone["position"], *bone["scale"], clip))
        self._order.append(self._poses.setdefault(numbers.tobytes(), len(self._poses)))

    def to_json(self) -> dict[str, Any]:
        """`order` has, for each tick, the number of a row of `poses` and of `matrices`."""
        skeleton, count = Skeleton(self.model.bones), len(self._poses)
        poses = np.frombuffer(b"".join(self._poses), np.float32).reshape(count, len(skeleton.names), _CHANNELS)
        channels = poses[..., :9].reshape(count, len(skeleton.names), 3, 3)
        matrices = [
            bone_matrices(skeleton, channels[first : first + _POSES_AT_ONCE].astype(np.float64)).astype(np.float32)
            for first in range(0, count, _POSES_AT_ONCE)
        ]
        points = np.zeros((len(self._order), len(self._aims), 4))
        for aim, by_tick in enumerate(self._aims.values()):
            points[list(by_tick), aim] = [[*point, 1] for point in by_tick.values()]
        return {
            **{key: name and safe(name) for key, name in self.subject._asdict().items()},
            "model": safe(self.model.file),
            "start": self.start,
            "ticks": len(self._order),
            "clips": list(map(safe, self._clips)),
            "aims": [(skeleton.index[bone], kind) for bone, kind in self._aims],
            "points": packed(points, MATRIX_STEPS),
            "order": packed(self._order, 1),
            "poses": packed(poses, _POSE_STEPS),
            "matrices": packed(np.concatenate(matrices), MATRIX_STEPS),
        }


def film(playback: Playback) -> list[Take]:
    """Plays the script once more, asking for every bone, so that the first playing is the same without a page."""
    scenario, reloads = playback.scenario, playback.session.world.reloads
    models = [model for pack in (playback.pack, *reloads.values()) for model in pack.models.values()]
    if not (scenario.bones or any(map(_has_cubes, models))):
        return []
    session = start_session(playback.pack, with_every_bone(scenario), reloads)
    takes: list[Take] = []
    filming: dict[Subject, Take] = {}
    for frame in session.frames():
        for subject, model, shown in _shown(session.world, frame):
            take = filming.get(subject)
            if take is None or take.model is not model or take.end != frame.tick:
                take = filming[subject] = Take(subject, model, frame.tick)
                takes.append(take)
            take.add(shown)
    return takes


def with_every_bone(scenario: Scenario) -> Scenario:
    fighters = {name: with_every_bone(fighter) for name, fighter in scenario.fighters.items()}
    every_bone = (Name(ALL_BONES, Span.of_file(scenario.file)),)
    return scenario._replace(bones=every_bone, joints=(), fighters=fighters)


def _shown(world: World, frame: Frame) -> Iterator[tuple[Subject, Model, Mapping[str, Any]]]:
    for actor in world.played:
        if actor.appearance and (model := actor.appearance.model):
            own = frame.rivals.get(actor.name, frame)
            who = None if own is frame else actor.name
            shown: Mapping[str, Any] = own.client.extras
            yield Subject(who), model, shown
            for viewer, seen in shown.get("viewers", {}).items():
                if "pose" in seen:
                    yield Subject(who, viewer), model, seen


def _has_cubes(model: Model) -> bool:
    return bool(model.loose_cubes) or any(bone.cubes for bone in model.bones.values())
