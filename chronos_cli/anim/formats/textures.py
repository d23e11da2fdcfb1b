"""Textures and UVs. They are read only when a model is drawn."""

import base64
import math
import struct
from collections.abc import Callable, Mapping, Sequence

from chronos_cli.anim.formats.json_file import JsonValue
from chronos_cli.anim.surfaces import SIDES, Face, Picture, Surfaces, Texture
from chronos_cli.anim.vectors import Vector
from chronos_cli.base.message import msg

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_END = b"IEND"
_GECKOLIB = ("animated_entity_model", "geckolib_model")
# Blockbench's formats that paint every face with one texture, and those whose textures all share one UV size.
_ONE_TEXTURE = ("bedrock", "bedrock_old", "modded_entity", "optifine_part", "skin", *_GECKOLIB)
_ONE_UV_SIZE = (*_ONE_TEXTURE, "bedrock_block", "java_block")
_DEFAULT_UV_SIZE = 16.0

Uv = tuple[float, float, float, float]


def project_surfaces(root: JsonValue, cubes: Mapping[str | None, Sequence[JsonValue]]) -> Surfaces:
    """Of a `.bbmodel`. `cubes` are each bone's elements."""
    model_format, nodes = root["meta"]["model_format"].text(""), root["textures"].elements()
    shared_size = _uv_size(root["resolution"], "width", "height", (_DEFAULT_UV_SIZE, _DEFAULT_UV_SIZE))
    textures = tuple(
        Texture(
            node["name"].text(""),
            shared_size if model_format in _ONE_UV_SIZE else _uv_size(node, "uv_width", "uv_height", shared_size),
            _picture(node),
        )
        for node in nodes
    )
    positions: dict[object, int] = {node["uuid"].text(""): position for position, node in enumerate(nodes)}
    positions |= {position: position for position in range(len(nodes))}

    def texture_of(face: JsonValue) -> int | None:
        if model_format in _ONE_TEXTURE and textures:
            return 0
        written = face["texture"].value
        return positions.get(written) if isinstance(written, float | str) else None

    box_uv = root["meta"]["box_uv"].value is True
    faces = {bone: tuple(_project_faces(cube, box_uv, texture_of) for cube in own) for bone, own in cubes.items()}
    return Surfaces(textures, faces)


def _project_faces(cube: JsonValue, box_uv: bool, texture_of: Callable[[JsonValue], int | None]) -> tuple[Face, ...]:
    box = None
    if cube["box_uv"].value is True or (cube["box_uv"].value is None and box_uv):
        x, y, z = (end - start for start, end in zip(cube["from"].vector(), cube["to"].vector(), strict=True))
        box = _box_uvs(cube["uv_offset"].numbers(2), (x, y, z), mirrored=cube["mirror_uv"].value is True)
    faces = []
    for side in SIDES:
        face = cube["faces"][side]
        # A texture of null removes the face; with no texture at all it is plain.
        if isinstance(face.value, dict) and face.value.get("texture", False) is None:
            continue
        if box:
            faces.append(Face(side, box[side], 0, texture_of(face)))
        else:
            left, top, right, bottom = face["uv"].numbers(4)
            faces.append(Face(side, (left, top, right, bottom), _quarter_turns(face["rotation"]), texture_of(face)))
    return tuple(faces)


def geometry_surfaces(geometry: JsonValue, bones: Mapping[str, JsonValue]) -> Surfaces:
    """Of a `.geo.json`, whose one picture is in another file."""
    size = _uv_size(geometry, "texturewidth", "textureheight", (_DEFAULT_UV_SIZE, _DEFAULT_UV_SIZE))
    size = _uv_size(geometry["description"], "texture_width", "texture_height", size)
    faces: dict[str | None, tuple[tuple[Face, ...], ...]] = {
        name: tuple(_geometry_faces(cube, bone) for cube in bone["cubes"].elements()) for name, bone in bones.items()
    }
    return Surfaces((Texture("", size, None),), {None: (), **faces})


def _geometry_faces(cube: JsonValue, bone: JsonValue) -> tuple[Face, ...]:
    if not isinstance(cube["uv"].value, dict):
        mirrored = (bone if cube["mirror"].value is None else cube)["mirror"].value is True
        box = _box_uvs(cube["uv"].numbers(2), cube["size"].vector(), mirrored=mirrored)
        return tuple(Face(side, box[side], 0, 0) for side in SIDES)
    sizes = _side_sizes(*cube["size"].vector())
    faces = []
    for side in SIDES:
        face = cube["uv"][side]
        if face.value is not None:
            u, v = face["uv"].numbers(2)
            width, height = sizes[side] if face["uv_size"].value is None else face["uv_size"].numbers(2)
            # The file measures these two from the opposite corner.
            uv = (u + width, v + height, u, v) if side in ("up", "down") else (u, v, u + width, v + height)
            faces.append(Face(side, uv, _quarter_turns(face["uv_rotation"]), 0))
    return tuple(faces)


def _side_sizes(x: float, y: float, z: float) -> dict[str, tuple[float, float]]:
    return {"north": (x, y), "south": (x, y), "east": (z, y), "west": (z, y), "up": (x, z), "down": (x, z)}


def _box_uvs(offset: Sequence[float], size: Vector, *, mirrored: bool) -> dict[str, Uv]:
    """Minecraft's unfolded box, in whole pixels: top and bottom in one row, and the four sides in the next."""
    x, y, z = (math.floor(length + 1e-7) for length in size)
    u, v = offset
    uvs: dict[str, Uv] = {"up": (u + z + x, v + z, u + z, v), "down": (u + z + 2 * x, v, u + z + x, v + z)}
    for side, width in (
        ("west" if mirrored else "east", z),
        ("north", x),
        ("east" if mirrored else "west", z),
        ("south", x),
    ):
        uvs[side] = (u, v + z, u + width, v + z + y)
        u += width
    if mirrored:
        return {side: (right, top, left, bottom) for side, (left, top, right, bottom) in uvs.items()}
    return uvs


def _quarter_turns(node: JsonValue) -> int:
    return round(node.number(0.0) / 90) % 4 * 90


def _uv_size(node: JsonValue, width: str, height: str, default: tuple[float, float]) -> tuple[float, float]:
    return node[width].number(0.0) or default[0], node[height].number(0.0) or default[1]


def _picture(texture: JsonValue) -> Picture | None:
    source = texture["source"]
    if not source.text("").startswith("data:"):
        return None
    try:
        png = base64.b64decode(source.base64_text() + b"==")
    except ValueError:
        png = b""
    if not png.startswith(_PNG_START) or png.rfind(_PNG_END) < len(_PNG_START) + 8:
        message = msg('the texture "{name}" is not a complete PNG picture', name=texture["name"].text(""))
        raise source.error(message, msg("save the picture as a PNG, and import it into Blockbench again"))
    return Picture(png, *struct.unpack_from(">II", png, len(_PNG_START)))
