"""Bedrock's and GeckoLib's `.animation.json`."""

from chronos_cli.anim.document import Node, as_number
from chronos_cli.anim.model import REST, Bone, Clip, ClipEvent, Model
from chronos_cli.base.message import msg

_EVENT_KINDS = {"sound_effects": "sound", "particle_effects": "particle", "timeline": "timeline"}


def read_animations(root: Node, skeleton: dict[str, Bone] | None) -> Model:
    if root["animations"].value is None:
        raise root.error(msg('this JSON file has no "animations"'))
    animations = root["animations"].items()
    clips = {name: _clip(name, animation) for name, animation in animations}
    bones = skeleton or {name: Bone(name) for _, animation in animations for name, _ in animation["bones"].items()}
    return Model(root.document.file, clips, bones, complete=bool(skeleton), loose_cubes=(), placeholders={})


def _clip(name: str, animation: Node) -> Clip:
    events = [event for key, kind in _EVENT_KINDS.items() for event in _events(animation[key], kind)]
    bones = {bone: node for bone, node in animation["bones"].items() if _has_keyframes(node)}
    length = animation["animation_length"].number(0.0)
    if length <= 0:
        channels = [node[channel].value for node in bones.values() for channel in REST]
        times = [as_number(time) or 0.0 for channel in channels if isinstance(channel, dict) for time in channel]
        length = max([0.0, *times, *(event.time for event in events)])
    loops = animation["loop"].value is True or animation["loop"].value in ("true", "loop")
    return Clip(name, length, loops, tuple(events), bones)


def _has_keyframes(bone: Node) -> bool:
    return any(bone[channel].value not in (None, {}) for channel in REST)


def _events(track: Node, kind: str) -> list[ClipEvent]:
    events = []
    for written, keyframe in track.items():
        time = max(0.0, time_of(written, keyframe))
        for entry in keyframe.one_or_many():
            name = entry["effect"].text("") if isinstance(entry.value, dict) else entry.text()
            events.append(ClipEvent(time, kind, name.strip()))
    return events


def time_of(written: str, keyframe: Node) -> float:
    time = as_number(written)
    if time is None:
        raise keyframe.error(msg('"{time}" is not a time in seconds', time=written))
    return time
