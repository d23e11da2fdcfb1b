"""Small model files for the clip tools, and a measure of their clips that goes through the ordinary reader."""

import json
import random
import uuid
from pathlib import Path

import numpy as np

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.pose.skeleton import Skeleton

BONES = {"hips": (0, 16, 0), "spine": (0, 20, 0), "right_arm": (8, 24, 0), "hand": (8, 8, 0)}
TEXTURE = "data:image/png;base64,iVBORw0KGgo+/A=="


def uuid_of(name):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def key(channel, time, *points, interpolation="linear", **more):
    data = [dict(zip("xyz", point, strict=True)) for point in points]
    return {"channel": channel, "time": time, "data_points": data, "interpolation": interpolation, **more}


def clip(name, length, loop="once", effects=(), **bones):
    animators = {uuid_of(bone): {"name": bone, "type": "bone", "keyframes": keys} for bone, keys in bones.items()}
    if effects:
        animators["effects"] = {"name": "Effects", "type": "effect", "keyframes": list(effects)}
    return {"uuid": uuid_of(name), "name": name, "length": length, "loop": loop, "animators": animators}


def write_project(path, clips=(), version="4.10", bones=BONES, rests=None):
    """The bones form one chain, and each has a cube."""
    elements, below = [], []
    for name, (x, y, z) in reversed(bones.items()):
        elements.append({"uuid": uuid_of(f"{name} cube"), "from": [x * 0.75, y * 0.75, z - y / 8], "to": [x, y, z]})
        group = {"name": name, "uuid": uuid_of(name), "origin": [x, y, z], "rotation": (rests or {}).get(name, [0] * 3)}
        below = [group | {"children": [elements[-1]["uuid"], *below]}]
    project = {"meta": {"format_version": version}, "plugin": {"kept": [1, 2.5]}, "elements": elements}
    project |= {"outliner": below, "textures": [{"source": TEXTURE}], "animations": list(clips)}
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(project), "utf-8")
    return Path(path)


def random_clip(seed):
    """With every kind of keyframe."""
    dice = random.Random(seed)

    def keys(channel, size, rest):
        modes = dice.choice(
            [["linear"], ["catmullrom"], ["linear", "step"], ["linear", "step", "catmullrom", "bezier"]]
        )
        found = []
        for frame in sorted(dice.sample(range(25), dice.randint(1, 9))):
            points = [[rest + dice.uniform(-size, size) for _ in "xyz"] for _ in range(dice.choice([1, 1, 1, 2]))]
            if len(modes) < 4 and dice.random() < 0.1:
                points[0][0] = f"v.a = {size}; return {rest} + math.sin(q.anim_time * 360) * v.a;"
            handle = {"bezier_right_value": [size / 2, size / 3, 0], "bezier_right_time": [0.05] * 3}
            found.append(key(channel, frame / 24, *points, interpolation=dice.choice(modes), **handle))
        return found

    sizes = [dice.choice([0.2, 1, 40]) for _ in BONES]
    bones = {
        bone: keys("rotation", size, 0) + keys("position", size / 10, 0) + keys("scale", size / 200, 1)
        for bone, size in zip(BONES, sizes, strict=True)
    }
    effects = [{"channel": "sound", "time": 0.25, "data_points": [{"effect": "whoosh"}]}]
    return clip("mixed", 1, dice.choice(["loop", "hold"]), effects, **bones)


def read(path):
    return read_model(Path(path).read_bytes(), Path(path).name)


def points(path, name, like=None, seconds=1):
    """Pivots and corners at times between the ticks, on the skeleton of `like`."""
    skeleton = Skeleton(read(like or path).bones)
    world = skeleton.world(skeleton.sample(read(path).clips[name], ((np.arange(211) + 0.3) / 211 * seconds).tolist()))
    return np.concatenate([skeleton.joints(world), skeleton.corners(world)], axis=1)


def farthest(first, second):
    return np.linalg.norm(first - second, axis=-1).max()
