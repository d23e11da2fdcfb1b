"""Blockbench's own project files, formats 3 to 5."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial

from chronos_cli.anim.clips.curve import LEFT_HANDLE, RIGHT_HANDLE, BezierHandle, Keyframe
from chronos_cli.anim.formats.controls import read_controls
from chronos_cli.anim.formats.json_file import JsonValue, as_number
from chronos_cli.anim.formats.keyframes import ClipSource, FileTrack, KeyframeReader, bone_matcher
from chronos_cli.anim.model import Bone, Clip, ClipEvent, Cube, Model
from chronos_cli.anim.molang.compiler import Molang
from chronos_cli.anim.rotations import swap_signs
from chronos_cli.anim.surfaces import Surfaces
from chronos_cli.anim.vectors import REST, ZERO, Vector
from chronos_cli.base.message import Message, msg

_EVENT_KINDS = ("sound", "particle", "timeline")
_FORMAT_5_SIGNS: Mapping[str, Vector] = {"rotation": (-1.0, -1.0, 1.0), "position": (-1.0, 1.0, 1.0)}
_PLACEHOLDER = re.compile(r"^[ \t]*([\w.]+)[ \t]*=(.+)$", re.MULTILINE)


def read_bbmodel(root: JsonValue) -> Model:
    if all(root[key].value is None for key in ("meta", "animations", "outliner")):
        raise root.error(msg("this JSON file is not a Blockbench model"))
    version = _version(root["meta"])
    skeleton = _Skeleton(root, version)
    molang, signs = Molang(placeholders_of(root)), signs_of(root)
    clips = [_clip(animation, skeleton, molang, signs) for animation in root["animations"].elements()]
    return Model(
        root.json_file.file,
        {clip.name: clip for clip in clips},
        skeleton.bones,
        complete=bool(skeleton.bones),
        loose_cubes=skeleton.loose_cubes,
        surfaces=cache(partial(_surfaces, root, skeleton.elements)),
    )


def placeholders_of(root: JsonValue) -> dict[str, str]:
    lines = root["variable_placeholders"].text("") + "\n" + root["animation_variable_placeholders"].text("")
    return {name: value.strip() for name, value in _PLACEHOLDER.findall(lines)}


def signs_of(root: JsonValue) -> Mapping[str, Vector]:
    """By channel: between the file's values and Blockbench 4's, either way."""
    return _FORMAT_5_SIGNS if _version(root["meta"]) >= (5, 0) else {}


def group_names(root: JsonValue) -> dict[str, str]:
    """By UUID."""
    return _Skeleton(root, _version(root["meta"])).names


def _surfaces(root: JsonValue, elements: Mapping[str | None, list[JsonValue]]) -> Surfaces:
    from chronos_cli.anim.formats.textures import project_surfaces

    return project_surfaces(root, elements)


def _version(meta: JsonValue) -> tuple[int, int]:
    """As two whole numbers, since 4.10 is later than 4.9."""
    written = re.match(r"\s*(\d{1,6})(?:\.(\d{1,6}))?", str(meta["format_version"].value))
    return (int(written[1]), int(written[2] or 0)) if written else (4, 0)


class _Skeleton:
    def __init__(self, root: JsonValue, version: tuple[int, int]) -> None:
        self.bones: dict[str, Bone] = {}
        self.names: dict[str, str] = {}
        self.elements: dict[str | None, list[JsonValue]] = {None: []}
        groups = {group["uuid"].text(""): group for group in root["groups"].elements()}
        elements = {element["uuid"].text(""): element for element in root["elements"].elements()}
        self.inverse_kinematics = [
            msg(
                'the simulator does not play the IK of "{name}" in {file}, so its bones follow only their keyframes; '
                "bake the IK into the clips in Blockbench",
                name=element["name"].text(uuid),
                file=root.json_file.file,
            )
            for uuid, element in elements.items()
            if element["type"].value == "null_object" and element["ik_target"].value
        ]
        cubes: dict[str | None, list[Cube]] = {}
        pending: list[tuple[JsonValue, str | None, bool]] = [
            (entry, None, True) for entry in root["outliner"].elements()
        ]
        pending.reverse()
        while pending:
            entry, parent, visible = pending.pop()
            uuid = entry.text() if isinstance(entry.value, str) else entry["uuid"].text("")
            if uuid in elements:
                element = elements.pop(uuid)
                if element["type"].text("cube") == "cube":
                    cubes.setdefault(parent, []).append(_cube(element, visible))
                    self.elements[parent].append(element)
            elif not isinstance(entry.value, str) and (group := groups.get(uuid, entry))["name"].value is not None:
                name = self.names[uuid] = group["name"].text()
                x, y, z = group["rotation"].vector()
                rotation = (x, y, -z if version < (3, 2) else z)
                self.bones.setdefault(name, Bone(name, parent, group["origin"].vector(), rotation))
                self.elements.setdefault(name, [])
                visible = visible and group["visibility"].value is not False
                pending.extend((child, name, visible) for child in reversed(entry["children"].elements()))
        self.bones = {name: bone._replace(cubes=tuple(cubes.get(name, ()))) for name, bone in self.bones.items()}
        self.loose_cubes = tuple(cubes.get(None, ()))
        self.spelling = bone_matcher(self.bones)

    def rest(self, bone: str) -> Vector:
        """The bone's rest rotation, in a pose's signs."""
        return swap_signs(self.bones[bone].rotation) if bone in self.bones else ZERO


def _cube(element: JsonValue, visible: bool) -> Cube:
    return Cube(
        element["from"].vector(),
        element["to"].vector(),
        element["origin"].vector(),
        element["rotation"].vector(),
        element["inflate"].number(0.0),
        visible and element["visibility"].value is not False,
    )


def _clip(animation: JsonValue, skeleton: _Skeleton, molang: Molang, signs: Mapping[str, Vector]) -> Clip:
    events: list[ClipEvent] = []
    bones: dict[str, list[JsonValue]] = {}
    global_bones: set[str] = set()
    slerp_rests: dict[str, Vector] = {}
    length, clip = animation["length"].number(0.0), animation["name"].text()
    unposed: list[Message] = list(skeleton.inverse_kinematics)
    for uuid, animator in animation["animators"].items():
        if isinstance(animator.value, list):
            keyframes, kind, name = animator.elements(), "bone", uuid
        else:
            keyframes, kind = animator["keyframes"].elements(), animator["type"].text("bone")
            name = animator["name"].text(uuid)
        if uuid == "effects" or kind == "effect":
            events += [event for keyframe in keyframes for event in _events(keyframe)]
        elif kind == "armature_bone":
            if keyframes:
                unposed.append(msg('the simulator does not play armatures, which the clip "{clip}" moves', clip=clip))
        elif kind != "null_object" and (keyframes or _is_on(animator, "rotation_global")):
            bone = skeleton.names.get(uuid) or skeleton.spelling(name)
            bones.setdefault(bone, []).extend(keyframes)
            if _is_on(animator, "rotation_global"):
                global_bones.add(bone)
            if _is_on(animator, "quaternion_interpolation"):
                slerp_rests[bone] = skeleton.rest(bone)
    if length <= 0:
        times = [_lenient_time(keyframe) for keyframes in bones.values() for keyframe in keyframes]
        length = max([0.0, *times, *(event.time for event in events)])
    loops = animation["loop"].value == "loop" or animation["loop"].value is True
    source = ClipSource(clip, loops, molang, signs)
    tracks = {
        bone: _BlockbenchTrack(source, bone, bone in global_bones, slerp_rests.get(bone), keyframes)
        for bone, keyframes in bones.items()
    }
    return Clip(clip, length, loops, tuple(events), tracks, read_controls(animation, molang, loops, unposed))


def _is_on(animator: JsonValue, key: str) -> bool:
    return isinstance(animator.value, dict) and animator.value.get(key) is True


class _BlockbenchTrack(FileTrack):
    def __init__(
        self, clip: ClipSource, bone: str, rotation_global: bool, slerp_rest: Vector | None, keyframes: list[JsonValue]
    ) -> None:
        super().__init__(clip, bone, rotation_global, slerp_rest)
        self._nodes = keyframes

    def _keyframes(self) -> Iterator[KeyframeReader]:
        return (partial(self._key, keyframe) for keyframe in self._nodes if not _is_foreign(keyframe))

    def _key(self, keyframe: JsonValue) -> tuple[str, Keyframe]:
        channel = keyframe["channel"].text()
        # Before Blockbench 3.7, x, y and z stand in the keyframe itself.
        points = keyframe["data_points"].elements() or [keyframe]
        pre, post = (self._point([point[axis] for axis in "xyz"], channel) for point in (points[0], points[-1]))
        left, right = _handle(keyframe, "left", LEFT_HANDLE), _handle(keyframe, "right", RIGHT_HANDLE)
        return channel, Keyframe(
            keyframe["time"].number(0.0), pre, post, *self._shape(keyframe, "interpolation"), left, right
        )


def _is_foreign(keyframe: JsonValue) -> bool:
    """Blockbench plugins add channels of their own, which move nothing."""
    channel = keyframe["channel"].value if isinstance(keyframe.value, dict) else None
    return isinstance(channel, str) and channel not in REST


def _handle(keyframe: JsonValue, side: str, default: BezierHandle) -> BezierHandle:
    return BezierHandle(keyframe[f"bezier_{side}_time"].vector(default.time), keyframe[f"bezier_{side}_value"].vector())


def _lenient_time(keyframe: JsonValue) -> float:
    """A malformed keyframe is reported when its bone is compiled, and must not hide the rest of the model."""
    return (as_number(keyframe["time"].value) if isinstance(keyframe.value, dict) else None) or 0.0


def _events(keyframe: JsonValue) -> list[ClipEvent]:
    kind = keyframe["channel"].text("")
    if kind not in _EVENT_KINDS:
        return []
    time = max(0.0, keyframe["time"].number(0.0))
    keys = ("script", "instructions") if kind == "timeline" else ("effect", "file")
    points = keyframe["data_points"].elements() or [keyframe]
    names = [(point[keys[0]].text("") or point[keys[1]].text("")).strip() for point in points]
    return [ClipEvent(time, kind, name) for name in names]
