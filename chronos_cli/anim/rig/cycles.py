"""Motion that follows the clock: a wave along some bones, and breath."""

import math
from collections.abc import Sequence

from chronos_cli.anim.rig.figure import Figure
from chronos_cli.anim.vectors import plus, scaled

_AXES = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0)}


def wave(figure: Figure, bones: Sequence[str], axis: str, amplitude: float, radians: float, phase: float) -> None:
    for index, bone in enumerate(bones):
        pose, degrees = figure.pose(bone), amplitude * math.sin(radians + index * phase)
        figure.set_pose(bone, pose._replace(rotation=plus(pose.rotation, _AXES[axis], degrees)))


def breathe(figure: Figure, bone: str, intensity: float, radians: float) -> None:
    pose = figure.pose(bone)
    figure.set_pose(bone, pose._replace(scale=scaled(pose.scale, 1 + intensity * math.sin(radians))))
