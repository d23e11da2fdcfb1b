"""Measures `chronos clip compress` on a clip that was sampled 60 times a second, or on the model files given.

The error is measured apart from the compressor: both files are read again and posed as the simulator poses them, at
random times between the ticks.
"""

import json
import math
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import Row

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import Bone, Cube, Model
from chronos_cli.anim.pose.layers import PoseLayer, WeightedClip, pose
from chronos_cli.anim.pose.skeleton import Skeleton

TOLERANCE = 0.01
MOST_KEPT = 0.25
TIMES_A_CLIP = 120
RATE = 60
# Without a skeleton, the compressor takes each bone to be two blocks long. This cube's corners are that far out.
UNKNOWN_BONE = Cube((-18.4, -18.4, -18.4), (18.4, 18.4, 18.4))


def read(path: Path, like: Path) -> Model:
    geometry = like.with_name(like.name.removesuffix(".animation.json") + ".geo.json")
    return read_model(path.read_bytes(), path.name, geometry.read_bytes() if geometry.exists() else None)


def measured_error(before: Model, after: Model) -> float:
    bones = before.bones if before.complete else {name: Bone(name, cubes=(UNKNOWN_BONE,)) for name in before.bones}
    skeleton, dice, worst = Skeleton(bones), random.Random(1), 0.0
    for name, clip in before.clips.items():
        times = [dice.uniform(0, clip.length or 1) for _ in range(TIMES_A_CLIP)]
        places = []
        for model in (before, after):
            layers = ([PoseLayer([WeightedClip(model.clips[name], time, time)])] for time in times)
            moved = [bone for bone in clip.tracks if bone in bones]
            world = skeleton.world(np.array([skeleton.pose(pose(each, bones, moved)) for each in layers]))
            places.append(np.concatenate([skeleton.joints(world), skeleton.corners(world)], axis=1))
        worst = max(worst, float(np.linalg.norm(places[0] - places[1], axis=-1).max()))
    return worst


def sampled_walk(path: Path) -> Path:
    """The example walker, with one clip in which every bone sways, as motion capture would give it."""
    project = json.loads((Path(__file__).parents[1] / "packs/locomotion/models/walker.bbmodel").read_text("utf-8"))
    dice, animators = random.Random(2), {}
    for bone in read_model(json.dumps(project).encode(), path.name).bones:
        waves = [(dice.uniform(0, size), dice.choice((1, 2)), dice.uniform(0, math.tau)) for size in (35, 10, 10)]
        keyframes = []
        for frame in range(2 * RATE + 1):
            angles = (size * math.sin(math.pi * cycles * frame / RATE + phase) for size, cycles, phase in waves)
            point = dict(zip("xyz", angles, strict=True))
            keyframes.append({"channel": "rotation", "time": frame / RATE, "data_points": [point]})
        animators[bone] = {"name": bone, "keyframes": keyframes}
    project["animations"] = [{"name": "captured", "length": 2, "loop": "once", "animators": animators}]
    path.write_text(json.dumps(project, separators=(",", ":")), "utf-8")
    return path


def compressed(path: Path, folder: Path, most_kept: float | None = None) -> Iterator[Row]:
    output, what = folder / f"compressed-{path.name}", f"`clip compress`, {path.name}"
    command = ["-m", "chronos_cli", "clip", "compress", str(path), "-o", str(output), "--format", "json"]
    report = json.loads(subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout)
    keyframes, kept = report["keyframes"]["before"], report["keyframes"]["after"]
    yield Row(f"{what}: share of keyframes kept", f"{kept:,} of {keyframes:,}", kept / (keyframes or 1), most=most_kept)
    before, after = path.stat().st_size, output.stat().st_size
    yield Row(f"{what}: share of bytes kept", f"{after:,} of {before:,}", after / before, most=1)
    error = measured_error(read(path, path), read(output, path))
    yield Row(f"{what}: measured error in blocks", f"it reports {report['error']:.4f}", error, most=TOLERANCE)
    output.unlink()


def compressing(folder: Path) -> Iterator[Row]:
    return compressed(sampled_walk(folder / "sampled.bbmodel"), folder, MOST_KEPT)
