"""The clips of an `.animation.json`, to drafts and back. It holds only linear and Catmull-Rom keyframes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from chronos_cli.anim.editing.draft import ANIMATIONS, Draft, Effect, Formula, Key, Keys, Track, Values, decimal
from chronos_cli.anim.formats.bedrock import EVENT_KINDS, VALUE_KEYS
from chronos_cli.anim.formats.keyframes import bone_matcher
from chronos_cli.anim.formats.writing.fields import easing_of, json_number, read_values, settings_of
from chronos_cli.anim.vectors import REST

FORMAT_VERSION = "1.8.0"
_EFFECT_KEYS = {kind: key for key, kind in EVENT_KINDS.items()}
_OVERRIDE = "override_previous_animation"
_LOOPS = {"loop": True, "hold": "hold_on_last_frame"}


class Animations:
    def __init__(self, data: dict[str, Any], bones: Iterable[str] = ()) -> None:
        self.data = data
        self._spelling = bone_matcher(bones)

    def clips(self) -> dict[str, Any]:
        return dict(self.data.get("animations") or {})

    def draft(self, name: str, length: float) -> Draft:
        animation = self.data["animations"][name] or {}
        tracks = {}
        for slot, bone in (animation.get("bones") or {}).items():
            channels = {channel: keys for channel in REST if (keys := _keys((bone or {}).get(channel), channel))}
            relative_to = (bone or {}).get("relative_to")
            is_global = isinstance(relative_to, dict) and relative_to.get("rotation") == "entity"
            if channels or is_global:
                tracks[self._spelling(slot)] = Track(channels, is_global, written=bone, slot=slot)
        written = animation.get("loop")
        loop = "loop" if written is True or written in ("true", "loop") else "once"
        loop = "hold" if written == _LOOPS["hold"] else loop
        effects, settings = tuple(_effects(animation)), settings_of(animation, _OVERRIDE)
        return Draft(name, length, loop, tracks, effects, settings, ANIMATIONS, animation)

    def with_clips(self, drafts: list[Draft]) -> dict[str, Any]:
        return {**self.data, "animations": self.clips() | {draft.name: _animation(draft) for draft in drafts}}


def _keys(written: Any, channel: str) -> Keys:
    if written is None:
        return ()
    timed = isinstance(written, dict) and not any(side in written for side in VALUE_KEYS)
    keys = (_key(float(time), each, channel) for time, each in (written if timed else {"0": written}).items())
    return tuple(sorted(keys, key=lambda key: key.time))


def _key(time: float, written: Any, channel: str) -> Key:
    fields = written if isinstance(written, dict) else {"post": written}
    sides = [fields[side] for side in VALUE_KEYS if fields.get(side) is not None]
    mode = (fields.get("lerp_mode") or "linear").lower()
    return Key(time, _values(sides[0], channel), _values(sides[-1], channel), mode, easing_of(fields), written=written)


def _values(written: Any, channel: str) -> Values:
    parts = written["vector"] if isinstance(written, dict) else written
    parts = parts if isinstance(parts, list) else [parts]
    return read_values(parts if len(parts) == 3 else parts * 3, channel)


def _effects(animation: Mapping[str, Any]) -> Iterator[Effect]:
    for kind, name in _EFFECT_KEYS.items():
        for time, written in (animation.get(name) or {}).items():
            for entry in written if isinstance(written, list) else [written]:
                fields = (
                    dict(entry) if isinstance(entry, dict) else {"script" if kind == "timeline" else "effect": entry}
                )
                if "pre_effect_script" in fields:
                    fields["script"] = fields.pop("pre_effect_script")
                yield Effect(float(time), kind, fields)


def _animation(draft: Draft) -> dict[str, Any]:
    native = draft.origin == ANIMATIONS
    animation = dict(draft.written) if native else _new_animation(draft)
    times = [key.time for keys in draft.channels().values() for key in keys if len(keys) > 1]
    if "animation_length" in animation or draft.length != max([0, *times, *(each.time for each in draft.effects)]):
        animation["animation_length"] = json_number(draft.length)
    bones = dict(animation.get("bones") or {})
    for bone, track in draft.tracks.items():
        fields = dict(track.written) if native else {}
        if track.rotation_global:
            fields.setdefault("relative_to", {"rotation": "entity"})
        fields |= {channel: _channel(keys, native) for channel, keys in track.channels.items()}
        bones[track.slot if native and track.slot is not None else bone] = fields
    return animation | {"bones": bones} if bones else animation


def _new_animation(draft: Draft) -> dict[str, Any]:
    animation: dict[str, Any] = {"loop": _LOOPS[draft.loop]} if draft.loop in _LOOPS else {}
    if draft.length:
        animation["animation_length"] = json_number(draft.length)
    animation |= {_OVERRIDE if name == "override" else name: value for name, value in draft.settings.items()}
    for effect in sorted(draft.effects, key=lambda each: each.time):
        moments, time = animation.setdefault(_EFFECT_KEYS[effect.kind], {}), _timecode(effect.time)
        earlier = moments.get(time, [])
        entries = [*(earlier if isinstance(earlier, list) else [earlier]), _entry(effect)]
        moments[time] = entries if len(entries) > 1 else entries[0]
    return animation


def _entry(effect: Effect) -> Any:
    fields = effect.fields
    if effect.kind == "timeline":
        return fields.get("script") or fields.get("instructions") or ""
    kept = {name: value for name, value in fields.items() if name != "file" and value != ""}
    entry = {"pre_effect_script" if name == "script" else name: value for name, value in kept.items()}
    return {"effect": fields.get("file") or "", **entry}


def _timecode(time: float) -> str:
    """With a point, or JavaScript would sort the whole seconds first."""
    text = decimal(time)
    return text if "." in text else f"{text}.0"


def _channel(keys: Keys, native: bool) -> Any:
    written = {_timecode(key.time): _keyframe(key, key.written if native else None) for key in keys}
    first = next(iter(written.values()))
    return first if len(keys) == 1 and not isinstance(first, dict) else written


def _keyframe(key: Key, written: Any) -> Any:
    fields = dict(written) if isinstance(written, dict) else dict(key.easing) if key.is_eased else {}
    if key.interpolation != "linear" or "lerp_mode" in fields:
        fields["lerp_mode"] = key.interpolation
    if "easing" in fields and not key.easing:
        fields["easing"] = "linear"
    if not fields and not key.jumps:
        return _vector(key.post, written)
    sides = [side for side in VALUE_KEYS if fields.get(side) is not None]
    if key.jumps and len(sides) < 2:
        fields.pop("vector", None)
        sides = ["pre", "post"]
    sides = sides or ["post"]
    return fields | {side: _vector(key.post if side == sides[-1] else key.pre, fields.get(side)) for side in sides}


def _vector(values: Values, written: Any) -> Any:
    if isinstance(written, dict):
        return written | {"vector": _vector(values, written["vector"])}
    parts = [value.text() if isinstance(value, Formula) else json_number(value) for value in values]
    return parts[0] if isinstance(written, int | float | str) and len(set(parts)) == 1 else parts
