"""A `.bbmodel` without clips, for a model that came as an `.animation.json`."""

from typing import Any

from chronos_cli.anim.formats.writing.fields import json_number
from chronos_cli.anim.formats.writing.project import Project, stable_uuid
from chronos_cli.anim.model import Cube, Model
from chronos_cli.anim.surfaces import SIDES, Face
from chronos_cli.anim.vectors import Vector


def new_project(model: Model, name: str) -> Project:
    """In format 4.10, which Blockbench 4 and 5 both open, and which has the signs of an `.animation.json`."""
    surfaces = model.surfaces()
    children: dict[str | None, list[Any]] = {None: []}
    elements = []
    for bone in model.bones.values():
        faces = surfaces.faces.get(bone.name, ())
        own = [
            _element(cube, bone.name, stable_uuid("cube", bone.name, number), faces[number] if faces else ())
            for number, cube in enumerate(bone.cubes)
        ]
        elements += own
        children[bone.name] = [element["uuid"] for element in own]
        group = {"name": bone.name, "origin": _numbers(bone.pivot), "rotation": _numbers(bone.rotation)}
        children[bone.parent].append(group | {"uuid": stable_uuid("bone", bone.name), "children": children[bone.name]})
    width, height = surfaces.textures[0].uv_size if surfaces.textures else (16, 16)
    data = {
        "meta": {"format_version": "4.10", "model_format": "free", "box_uv": False},
        "name": name,
        "resolution": {"width": json_number(width), "height": json_number(height)},
        "elements": elements,
        "outliner": children[None],
        "textures": [],
    }
    return Project(data, {stable_uuid("bone", bone): bone for bone in model.bones}, {})


def _element(cube: Cube, name: str, uuid: str, faces: tuple[Face, ...]) -> dict[str, Any]:
    sides: dict[str, Any] = {side: {"uv": [0, 0, 0, 0], "texture": None} for side in SIDES}
    sides |= {side: {"uv": list(map(json_number, uv)), "rotation": turn} for side, uv, turn, _ in faces}
    return {
        "name": name,
        "type": "cube",
        "uuid": uuid,
        "box_uv": False,
        "from": _numbers(cube.start),
        "to": _numbers(cube.end),
        "origin": _numbers(cube.origin),
        "rotation": _numbers(cube.rotation),
        "inflate": json_number(cube.inflate),
        "visibility": cube.visible,
        "faces": sides,
    }


def _numbers(vector: Vector) -> list[float]:
    return list(map(json_number, vector))
