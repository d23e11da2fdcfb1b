"""The character on the timeline page: a model's cubes, and the pose of every bone on every tick."""

import zlib
from array import array
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any

from chronos_cli.anim.model import Cube, Model
from chronos_cli.base.span import Span
from chronos_cli.pack.schema.section import Name
from chronos_cli.report.terminal import safe
from chronos_cli.scenario.playback import Playback
from chronos_cli.sim.client.posing import ALL_BONES
from chronos_cli.sim.session import Session

# For each bone: rotation, position, scale, and the number of the clip with the largest share of it.
_CHANNELS = 10
_NO_CLIP = -1


class Take:
    """The ticks on end during which the player has one model."""

    def __init__(self, model: Model, start: int) -> None:
        self.model = model
        self.start = start
        self.ticks = 0
        self._clips: dict[str, int] = {}
        self._numbers = array("f")

    def add(self, pose: Mapping[str, Any]) -> None:
        self.ticks += 1
        for name in self.model.bones:
            bone = pose[name]
            shares = bone["shares"]
            clip = self._clips.setdefault(max(shares, key=shares.get), len(self._clips)) if shares else _NO_CLIP
            self._numbers.extend((*bone["rotation"], *bone["position"], *bone["scale"], clip))

    def to_json(self) -> dict[str, Any]:
        # One channel after another: a still or looping channel then deflates to almost nothing.
        width = _CHANNELS * len(self.model.bones)
        poses = b"".join(self._numbers[channel::width].tobytes() for channel in range(width))
        return {
            "model": safe(self.model.file),
            "start": self.start,
            "ticks": self.ticks,
            "clips": list(map(safe, self._clips)),
            "poses": b64encode(zlib.compress(poses)).decode(),
        }


def film(playback: Playback) -> list[Take]:
    """Plays the script once more, asking for every bone, so that the first playing is the same without a page."""
    scenario, reloads = playback.scenario, playback.session.world.reloads
    models = [model for pack in (playback.pack, *reloads.values()) for model in pack.models.values()]
    if not (scenario.bones or any(map(_has_cubes, models))):
        return []
    every_bone = (Name(ALL_BONES, Span.of_file(scenario.file)),)
    session = Session(playback.pack, scenario._replace(bones=every_bone, joints=(), root_bone=None), reloads)
    takes: list[Take] = []
    filming = None
    for frame in session.frames():
        appearance = session.world.player.appearance
        model = appearance.model if appearance else None
        if model and model is not filming:
            takes.append(Take(model, frame.tick))
        if filming := model:
            takes[-1].add(frame.client.extras["pose"])
    return takes


def shape(model: Model) -> dict[str, Any]:
    """A bone's `parent` is a position in `bones`, or -1."""
    positions: dict[str | None, int] = {name: position for position, name in enumerate(model.bones)}
    bones = [
        {
            "name": safe(bone.name),
            "parent": positions.get(bone.parent, -1),
            "pivot": bone.pivot,
            "rotation": bone.rotation,
            "cubes": _boxes(bone.cubes),
        }
        for bone in model.bones.values()
    ]
    return {"bones": bones, "cubes": _boxes(model.loose_cubes)}


def _has_cubes(model: Model) -> bool:
    return bool(model.loose_cubes) or any(bone.cubes for bone in model.bones.values())


def _boxes(cubes: Iterable[Cube]) -> list[dict[str, Any]]:
    return [
        {
            "corner": [min(ends) - cube.inflate for ends in zip(cube.start, cube.end, strict=True)],
            "size": [abs(end - start) + 2 * cube.inflate for start, end in zip(cube.start, cube.end, strict=True)],
            "origin": cube.origin,
            "rotation": cube.rotation,
        }
        for cube in cubes
        if cube.visible
    ]
