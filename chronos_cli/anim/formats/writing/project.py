"""The clips of a `.bbmodel`, to drafts and back."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from chronos_cli.anim.clips.curve import LEFT_HANDLE, RIGHT_HANDLE, BezierHandle
from chronos_cli.anim.editing.draft import PROJECT, Draft, Effect, Formula, Key, Track, Values, decimal
from chronos_cli.anim.formats.json_file import as_number
from chronos_cli.anim.formats.keyframes import bone_matcher
from chronos_cli.anim.formats.writing.fields import easing_of, json_number, read_values, settings_of
from chronos_cli.anim.vectors import ONE, REST, ZERO, Vector

EFFECTS = "effects"
_TICKS_A_SECOND = 20
_DEFAULT_SNAPPING = 24


def stable_uuid(*names: object) -> str:
    """The same names give the same UUID, so the same input gives the same file."""
    return str(uuid5(NAMESPACE_OID, json.dumps(names)))


class Project:
    """`groups` are the bones' names by UUID, and `signs` those of the file's format version."""

    def __init__(self, data: dict[str, Any], groups: Mapping[str, str], signs: Mapping[str, Vector]) -> None:
        self.data = data
        self._groups = groups
        self._uuids = {name: uuid for uuid, name in reversed(list(groups.items())) if uuid}
        self._spelling = bone_matcher(groups.values())
        self._signs = signs

    def clips(self) -> dict[str, Any]:
        return {animation["name"]: animation for animation in self.data.get("animations") or ()}

    def draft(self, name: str, length: float) -> Draft:
        animation = self.clips()[name]
        tracks: dict[str, Track] = {}
        effects: list[Effect] = []
        for slot, written in (animation.get("animators") or {}).items():
            animator = written if isinstance(written, dict) else {"keyframes": written}
            kind = animator.get("type") or "bone"
            if slot == EFFECTS or kind == "effect":
                effects += [effect for keyframe in animator.get("keyframes") or () for effect in _effects(keyframe)]
            elif kind not in ("null_object", "armature_bone") and (
                animator.get("keyframes") or animator.get("rotation_global")
            ):
                bone = self._groups.get(slot) or self._spelling(animator.get("name") or slot)
                tracks[f"{bone} ({slot})" if bone in tracks else bone] = self._track(animator, slot)
        loop = "loop" if animation.get("loop") is True else animation.get("loop")
        settings = settings_of(animation, "override")
        loop = loop if loop in ("loop", "hold") else "once"
        return Draft(name, length, loop, tracks, tuple(effects), settings, PROJECT, animation)

    def with_clips(self, drafts: list[Draft]) -> dict[str, Any]:
        animations = list(self.data.get("animations") or ())
        places = {animation["name"]: place for place, animation in enumerate(animations)}
        for draft in drafts:
            animation = self._animation(draft)
            if draft.name in places:
                replaced = animations[places[draft.name]]
                animations[places[draft.name]] = (
                    animation | {"uuid": replaced["uuid"]} if "uuid" in replaced else animation
                )
            else:
                animations.append(animation | {"uuid": stable_uuid(draft.name, len(animations))})
        return {**self.data, "animations": animations} if drafts else self.data

    def _track(self, animator: Mapping[str, Any], slot: str) -> Track:
        channels: dict[str, list[Key]] = {}
        for keyframe in animator.get("keyframes") or ():
            if (channel := keyframe["channel"]) in REST:
                channels.setdefault(channel, []).append(_key(keyframe).mapped(self._signs.get(channel, ONE)))
        ordered = {channel: tuple(sorted(keys, key=lambda key: key.time)) for channel, keys in channels.items()}
        flags = (animator.get(flag) is True for flag in ("rotation_global", "quaternion_interpolation"))
        return Track(ordered, next(flags), next(flags), animator, slot)

    def _animation(self, draft: Draft) -> dict[str, Any]:
        native = draft.origin == PROJECT
        animation = dict(draft.written) if native else _new_animation(draft)
        if draft.length or "length" in animation:
            animation["length"] = json_number(draft.length)
        if native and _strays_from_grid(draft):
            animation["snapping"] = _snapping(draft)
        animators = dict(animation.get("animators") or {})
        for bone, track in draft.tracks.items():
            if native and track.slot is not None:
                animators[track.slot] = self._animator(draft, bone, track)
            else:
                # Blockbench pairs an animator with a group by name where its key is no UUID.
                animators[self._uuids.get(bone, bone)] = self._animator(draft, bone, track) | {
                    "name": bone,
                    "type": "bone",
                }
        return animation | {"animators": animators} if animators else animation

    def _animator(self, draft: Draft, bone: str, track: Track) -> dict[str, Any]:
        native = draft.origin == PROJECT
        animator = dict(track.written) if native else {}
        keyframes = [each for each in animator.get("keyframes") or () if each["channel"] not in REST]
        for channel, keys in track.channels.items():
            for number, key in enumerate(keys):
                written = (
                    key.written if native and key.written else _new_keyframe(key, channel, draft.name, bone, number)
                )
                keyframes.append(_keyframe(key.mapped(self._signs.get(channel, ONE)), written))
        flags = {"rotation_global": track.rotation_global, "quaternion_interpolation": track.slerp}
        # Blockbench 5 takes a missing flag from the model's format, which may turn it on.
        stated = {flag: on for flag, on in flags.items() if on or flag in animator or not (native and track.written)}
        return animator | stated | {"keyframes": keyframes}


def _key(keyframe: Mapping[str, Any]) -> Key:
    points = keyframe.get("data_points") or [keyframe]
    pre, post = (
        read_values([(point or {}).get(axis) for axis in "xyz"], keyframe["channel"])
        for point in (points[0], points[-1])
    )
    left, right = _handle(keyframe, "left", LEFT_HANDLE), _handle(keyframe, "right", RIGHT_HANDLE)
    mode = (keyframe.get("interpolation") or "linear").lower()
    return Key(float(keyframe.get("time") or 0), pre, post, mode, easing_of(keyframe), left, right, keyframe)


def _handle(keyframe: Mapping[str, Any], side: str, default: BezierHandle) -> BezierHandle:
    def vector(part: str, missing: Vector) -> Vector:
        x, y, z = (float(each or 0) for each in keyframe.get(f"bezier_{side}_{part}") or missing)
        return x, y, z

    return BezierHandle(vector("time", default.time), vector("value", ZERO))


def _effects(keyframe: Mapping[str, Any]) -> list[Effect]:
    if keyframe.get("channel") not in ("sound", "particle", "timeline"):
        return []
    points = keyframe.get("data_points") or [keyframe]
    return [Effect(float(keyframe.get("time") or 0), keyframe["channel"], point or {}) for point in points]


def _new_animation(draft: Draft) -> dict[str, Any]:
    animation = {"uuid": stable_uuid(draft.name), "name": draft.name, "loop": draft.loop, "override": False}
    settings = {name: value if name == "override" else str(value) for name, value in draft.settings.items()}
    moments: dict[tuple[float, str], list[Mapping[str, Any]]] = {}
    for time, kind, fields in draft.effects:
        moments.setdefault((time, kind), []).append(fields)
    keyframes = [
        {"channel": kind, "data_points": points, "uuid": stable_uuid(draft.name, kind, time), "time": json_number(time)}
        for (time, kind), points in moments.items()
    ]
    effects = {EFFECTS: {"name": "Effects", "type": "effect", "keyframes": keyframes}} if keyframes else {}
    return {**animation, "length": 0, "snapping": _snapping(draft), **settings, "animators": effects}


def _snapping(draft: Draft) -> int:
    """Blockbench moves keyframes onto this grid when it exports them. It allows 10 to 500."""
    times = {key.time for keys in draft.channels().values() for key in keys}
    return next((rate for rate in range(_TICKS_A_SECOND, 500) if _on_grid(times, rate)), 500)


def _strays_from_grid(draft: Draft) -> bool:
    """Whether a tool has put new keyframes between the lines of the clip's own grid."""
    rate = as_number(str(draft.written.get("snapping"))) or _DEFAULT_SNAPPING
    return not _on_grid((key.time for keys in draft.channels().values() for key in keys if not key.written), rate)


def _on_grid(times: Iterable[float], rate: float) -> bool:
    return all(abs(time - round(time * rate) / rate) < 1e-4 for time in times)


def _new_keyframe(key: Key, channel: str, *place: object) -> dict[str, Any]:
    keyframe = {"channel": channel, "data_points": [{}], "uuid": stable_uuid(channel, *place), "time": 0, "color": -1}
    return {**keyframe, "interpolation": "linear", **key.easing, **({"uniform": False} if channel == "scale" else {})}


def _keyframe(key: Key, written: Mapping[str, Any]) -> dict[str, Any]:
    keyframe = dict(written)
    before = _key(written)
    if key.time != before.time:
        keyframe["time"] = json_number(key.time)
    if key.interpolation != before.interpolation:
        keyframe["interpolation"] = key.interpolation
    if before.is_eased and not key.is_eased:
        keyframe["easing"] = "linear"
    for side, handle, was in (("left", key.left, before.left), ("right", key.right, before.right)):
        if handle.value != was.value:
            keyframe[f"bezier_{side}_value"] = list(map(json_number, handle.value))
    points = written.get("data_points") or []
    if not points and not key.jumps:
        return _point(keyframe, key.post, before.post)
    first, last = (points[0], points[-1]) if points else ({}, {})
    sides = [_point(first, key.pre, before.pre), _point(last, key.post, before.post)]
    return keyframe | {"data_points": sides if key.jumps or len(points) > 1 else sides[:1]}


def _point(written: Mapping[str, Any] | None, values: Values, before: Values) -> dict[str, Any]:
    """A value that has not changed keeps its spelling, and a changed one stays a number or a text."""
    point = dict(written or {})
    for axis, value, was in zip("xyz", values, before, strict=True):
        if isinstance(value, Formula):
            point[axis] = value.text()
        elif value != was or axis not in point:
            point[axis] = json_number(value) if isinstance(point.get(axis), int | float) else decimal(value)
    return point
