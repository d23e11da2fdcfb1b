"""A model is refused with a `ModelError`, or each of its tracks has located faults or samples to finite numbers."""

import json
import math

from material import VALUES, check_finding, example_files

from chronos_cli.anim.clips.sample import crossed_events, displacement, sample
from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import Clip, ModelError
from chronos_cli.source.tree import Text

WORDS = (
    *VALUES,
    *("NaN", "Infinity", "[1, 2]", '["a", 1e11, null]', '"1e11 * 1e300"', '"-1e308"', '"math.pow(9, 320)"', '"v.a"'),
    *(f'"{word}"' for word in ("step", "bezier", "easeInOutElastic", "easeInCirc", "scale", "particle", "5.0", "nan")),
)


def _key(time: float, channel: str, mode: str, **more: object) -> dict[str, object]:
    points = [{"x": 1, "y": "q.anim_time", "z": "2"}, {"x": "v.a"}]
    return {"time": time, "channel": channel, "interpolation": mode, "data_points": points, **more}


def seeds() -> list[str]:
    handles = {"bezier_left_time": [-0.1] * 3, "bezier_right_time": [0.1] * 3, "bezier_right_value": [1, 2, 3]}
    keys = [_key(0, "position", "bezier", **handles), _key(0.5, "position", "catmullrom"), _key(1, "position", "step")]
    sound = {"time": 0.5, "channel": "sound", "data_points": [{"effect": "whoosh"}]}
    animators = {"a": {"name": "arm", "type": "bone", "keyframes": keys}, "effects": {"keyframes": [sound]}}
    arm = {"uuid": "a", "name": "arm", "origin": [1, 2, 3], "children": ["c", {"uuid": "h", "name": "手"}]}
    project = {
        "meta": {"format_version": "4.10"},
        "animation_variable_placeholders": "v.a = 2",
        "elements": [{"uuid": "c", "from": [0, 0, 0], "to": [1, 2, 3], "inflate": 0.5}],
        "outliner": [arm],
        "animations": [{"name": "swing", "length": 1, "loop": "loop", "animators": animators}],
    }
    newer = project | {"meta": {"format_version": "5.0"}, "groups": [arm], "outliner": [{"uuid": "a", "children": []}]}
    position = {
        "0.0": {"pre": [0, 0, 0], "post": ["q.life_time", 1, 2], "lerp_mode": "catmullrom"},
        "0.5": {"vector": [1, 2, 3], "easing": "easeInBack", "easingArgs": [2]},
        "1.0": [3, 2, 1],
    }
    clip = {"loop": True, "animation_length": 1, "bones": {"arm": {"position": position, "scale": 2}}}
    events = {"sound_effects": {"0.5": {"effect": "a"}}, "timeline": {"0.1": ["v.a = 1;"]}}
    animations = json.dumps({"animations": {"swing": clip | events}})
    bones = [{"name": "arm", "pivot": [0, 1, 0], "cubes": [{"origin": [0, 0, 0], "size": [1, 1, 1]}]}]
    geometry = json.dumps({"minecraft:geometry": [{"bones": [*bones, {"name": "手", "parent": "arm"}]}]})
    example = json.loads(example_files("*/models/*.bbmodel")[0])
    example |= {"animations": example["animations"][:1], "elements": example["elements"][:1]}
    return [*map(json.dumps, (project, newer, example)), animations, f"{animations}\f{geometry}"]


def check(data: bytes) -> None:
    """A form feed parts an `.animation.json` from its `.geo.json`."""
    own, parted, geometry = data.partition(b"\f")
    file = "m.bbmodel" if b'"meta"' in own else "m.animation.json"
    text = Text(file, own.decode("utf-8", "replace"))
    try:
        model = read_model(own, file, geometry if parted else None)
    except ModelError as error:
        in_own = error.finding.span.file == file
        check_finding(error.finding, text if in_own else Text(file, geometry.decode("utf-8", "replace")))
        return
    earlier = {None}
    for bone in model.bones.values():
        assert bone.parent in earlier
        earlier.add(bone.name)
    for clip in model.clips.values():
        _check_clip(clip, text)


def _check_clip(clip: Clip, text: Text) -> None:
    assert 0 <= clip.length < math.inf
    crossed_events(clip, 0, 0.05, first=True)
    for bone, track in clip.tracks.items():
        for finding in (*track.faults(), *track.typos()):
            check_finding(finding, text)
        for time in () if track.faults() else (0, 0.3, 0.75, 2.5):
            vectors = [*sample(clip, bone, time), displacement(clip, bone, 0, time)]
            assert all(math.isfinite(value) for vector in vectors for value in vector)
