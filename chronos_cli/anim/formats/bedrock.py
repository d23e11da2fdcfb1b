"""Bedrock's and GeckoLib's `.animation.json`."""

from collections.abc import Callable, Iterator
from functools import partial

from chronos_cli.anim.clips.curve import Keyframe, Point
from chronos_cli.anim.formats.controls import read_controls
from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.formats.keyframes import ClipSource, FileTrack, KeyframeReader, bone_matcher
from chronos_cli.anim.model import Bone, Clip, ClipEvent, Model
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.vectors import REST
from chronos_cli.base.message import msg

EVENT_KINDS = {"sound_effects": "sound", "particle_effects": "particle", "timeline": "timeline"}
VALUE_KEYS = ("vector", "pre", "post")


def read_animations(root: JsonValue, skeleton: dict[str, Bone] | None) -> Model:
    if root["animations"].value is None:
        raise root.error(msg('this JSON file has no "animations"'))
    animations = root["animations"].items()
    molang, spelling = Molang({}), bone_matcher(skeleton or ())
    clips = {name: _clip(name, animation, molang, spelling) for name, animation in animations}
    bones = skeleton or {name: Bone(name) for _, animation in animations for name, _ in animation["bones"].items()}
    return Model(root.json_file.file, clips, bones, complete=bool(skeleton), loose_cubes=())


def _clip(name: str, animation: JsonValue, molang: Molang, spelling: Callable[[str], str]) -> Clip:
    events = [event for key, kind in EVENT_KINDS.items() for event in _events(animation[key], kind)]
    bones = {
        spelling(bone): node for bone, node in animation["bones"].items() if _has_keyframes(node) or _is_global(node)
    }
    length = animation["animation_length"].number(0.0)
    if length <= 0:
        channels = [node[channel].value for node in bones.values() for channel in REST]
        times = [as_number(time) or 0.0 for channel in channels if isinstance(channel, dict) for time in channel]
        length = max([0.0, *times, *(event.time for event in events)])
    loops = animation["loop"].value is True or animation["loop"].value in ("true", "loop")
    source = ClipSource(name, loops, molang, {})
    tracks = {bone: _BedrockTrack(source, bone, node) for bone, node in bones.items()}
    return Clip(name, length, loops, tuple(events), tracks, read_controls(animation, molang, loops))


class _BedrockTrack(FileTrack):
    def __init__(self, clip: ClipSource, bone: str, channels: JsonValue) -> None:
        super().__init__(clip, bone, _is_global(channels))
        self._channels = channels

    def _plain_keys(self) -> dict[str, list[Keyframe]] | None:
        found: dict[str, list[Keyframe]] = {}
        for channel in REST:
            if (written := self._channels[channel].value) is None:
                continue
            if not isinstance(written, dict) or not written:
                return None
            keys = found[channel] = []
            for text, parts in written.items():
                if not isinstance(parts, list) or len(parts) != 3:
                    return None
                time, x, y, z = as_number(text), as_number(parts[0]), as_number(parts[1]), as_number(parts[2])
                if time is None or x is None or y is None or z is None:
                    return None
                keys.append(Keyframe(time, point := (x, y, z), point))
        return found

    def _keyframes(self) -> Iterator[KeyframeReader]:
        for channel in REST:
            node = self._channels[channel]
            if isinstance(node.value, dict) and not any(key in node.value for key in VALUE_KEYS):
                yield from (partial(self._key, channel, time, keyframe) for time, keyframe in node.items())
            elif node.value is not None:
                yield partial(self._key, channel, "0", node)

    def _key(self, channel: str, written: str, keyframe: JsonValue) -> tuple[str, Keyframe]:
        time = _time(written, keyframe)
        if not isinstance(keyframe.value, dict):
            point = self._vector(keyframe, channel)
            return channel, Keyframe(time, point, point)
        sides = [keyframe[key] for key in VALUE_KEYS if keyframe[key].value is not None] or [keyframe]
        pre, post = self._vector(sides[0], channel), self._vector(sides[-1], channel)
        return channel, Keyframe(time, pre, post, *self._shape(keyframe, "lerp_mode"))

    def _vector(self, node: JsonValue, channel: str) -> Point:
        value = node["vector"] if isinstance(node.value, dict) else node
        parts = value.one_or_many()
        if value.value is None or len(parts) not in (1, 3):
            raise value.error(msg("it must hold one value, or three"))
        return self._point(parts if len(parts) == 3 else parts * 3, channel)


def _has_keyframes(bone: JsonValue) -> bool:
    return any(bone[channel].value not in (None, {}) for channel in REST)


def _is_global(bone: JsonValue) -> bool:
    relative_to = bone["relative_to"].value
    return isinstance(relative_to, dict) and relative_to.get("rotation") == "entity"


def _events(track: JsonValue, kind: str) -> list[ClipEvent]:
    events = []
    for written, keyframe in track.items():
        time = max(0.0, _time(written, keyframe))
        for entry in keyframe.one_or_many():
            name = entry["effect"].text("") if isinstance(entry.value, dict) else entry.text()
            events.append(ClipEvent(time, kind, name.strip()))
    return events


def _time(written: str, keyframe: JsonValue) -> float:
    time = as_number(written)
    if time is None:
        raise keyframe.error(msg('"{time}" is not a time in seconds', time=written))
    return time
