import base64
import json
import struct

import pytest

from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import ModelError
from chronos_cli.anim.surfaces import Face, Picture, Texture

# A player's right arm in a skin: 4 × 12 × 4 at (40, 16).
ARM = {
    "north": (44, 20, 48, 32),
    "east": (40, 20, 44, 32),
    "south": (52, 20, 56, 32),
    "west": (48, 20, 52, 32),
    "up": (48, 20, 44, 16),
    "down": (52, 16, 48, 20),
}


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + b"\xff" * 20 + b"IEND\xaeB`\x82"


def texture(data, **more):
    return {"name": "皮肤", "source": "data:image/png;base64," + base64.b64encode(data).decode(), **more}


def project(textures=(), cube=None, **meta):
    document = {
        "meta": meta,
        "resolution": {"width": 64, "height": 32},
        "elements": [{"uuid": "c", "from": [0, 0, 0], "to": [4, 12.5, 4], **(cube or {})}],
        "outliner": [{"name": "arm", "children": ["c"]}, {"name": "bare"}],
        "textures": textures,
    }
    text = "// x;base64,AAAA\n" + json.dumps(document, ensure_ascii=False).replace("/", "\\/")
    return read_model(text.encode(), "m.bbmodel")


def test_each_texture_has_its_picture_and_uv_size():
    textures = [texture(png(128, 64)), {"name": "outside"}, texture(png(8, 8), uv_width=16, uv_height=16)]
    assert project(textures).surfaces().textures == (
        Texture("皮肤", (64, 32), Picture(png(128, 64), 128, 64)),
        Texture("outside", (64, 32), None),
        Texture("皮肤", (16, 16), Picture(png(8, 8), 8, 8)),
    )
    assert project(textures, model_format="bedrock").surfaces().textures[2].uv_size == (64, 32)


@pytest.mark.parametrize(("model_format", "used"), [("free", None), ("bedrock", 0), ("geckolib_model", 0)])
def test_a_format_with_one_texture_paints_every_face_with_it(model_format, used):
    [faces] = project([texture(png(8, 8))], model_format=model_format).surfaces().faces["arm"]
    assert {face.texture for face in faces} == {used}


@pytest.mark.parametrize("data", [b"\xff\xd8\xff\xe0 a JPEG", png(8, 8)[:30], b""])
def test_a_picture_that_is_no_png_is_an_error_only_when_it_is_read(data):
    model = project([texture(data)])
    with pytest.raises(ModelError) as caught:
        model.surfaces()
    assert (caught.value.span.line, str(caught.value.message)) == (
        2,
        'the texture "皮肤" is not a complete PNG picture',
    )


def test_a_face_is_textured_plain_or_removed():
    faces = {
        "north": {"uv": [4, 3, 2, 1], "rotation": 270, "texture": 1},
        "east": {"uv": [0, 0, 1, 1], "texture": "first"},
        "south": {"uv": [0, 0, 1, 1], "texture": False},
        "west": {"texture": 7},
        **{side: {"texture": None} for side in ("up", "down")},
    }
    drawn = (
        Face("north", (4, 3, 2, 1), 270, 1),
        Face("east", (0, 0, 1, 1), 0, 0),
        Face("south", (0, 0, 1, 1)),
        Face("west", (0, 0, 0, 0)),
    )
    surfaces = project([{"uuid": "first"}, {}], {"faces": faces}).surfaces()
    assert surfaces.faces == {None: (), "arm": (drawn,), "bare": ()}


def uvs(model):
    return {face.side: face.uv for face in model.surfaces().faces["arm"][0]}


def test_box_uv_unfolds_the_cube():
    assert uvs(project(cube={"uv_offset": [40, 16]}, box_uv=True)) == ARM
    mirrored = uvs(project(cube={"uv_offset": [40, 16], "box_uv": True, "mirror_uv": True}))
    assert (mirrored["north"], mirrored["east"]) == ((48, 20, 44, 32), (52, 20, 48, 32))


def geometry(uv):
    bones = [{"name": "arm", "cubes": [{"size": [4, 12, 4], "uv": uv}]}]
    document = {"minecraft:geometry": [{"description": {"texture_width": 64, "texture_height": 32}, "bones": bones}]}
    return read_model(b'{"animations": {}}', "m.animation.json", json.dumps(document).encode())


def test_a_geometry_has_uvs_and_no_picture():
    assert geometry([40, 16]).surfaces().textures == (Texture("", (64, 32), None),)
    assert uvs(geometry([40, 16])) == ARM
    by_face = {"north": {"uv": [44, 20]}, "up": {"uv": [44, 16], "uv_size": [4, 4]}}
    assert uvs(geometry(by_face)) == {side: ARM[side] for side in by_face}
