import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronos_cli.anim.clips.sample import sample
from chronos_cli.anim.formats.reader import read_model
from chronos_cli.anim.model import Bone, Cube, ModelError


def key(time, channel="rotation", **point):
    return {"time": time, "channel": channel, "data_points": [point]}


def project(version="4.10", keyframes=None, **clip):
    animators = {
        "a": {"name": "old name", "type": "bone", "keyframes": keyframes or [key(1, x="10\n", y=20, z="q.anim_time")]},
        "h": {"name": "手", "type": "bone"},
        "n": {"type": "null_object", "keyframes": [key(0, "position")]},
        "effects": {"keyframes": [key(0.5, "sound", effect="whoosh"), key(0, "timeline", script="v.a=1;")]},
    }
    return {
        "meta": {"format_version": version},
        "elements": [{"uuid": "c", "from": [0, 0, 0], "to": [1, 2, 3], "inflate": 0.5}, {"uuid": "m", "type": "mesh"}],
        "outliner": [
            {
                "uuid": "a",
                "name": "arm",
                "origin": [1, 2, 3],
                "children": ["m", {"uuid": "h", "name": "手", "visibility": False, "children": ["c"]}],
            }
        ],
        "animations": [{"name": "swing", "length": 1, "loop": "hold", "animators": animators, **clip}],
    }


def read(document, file="m.bbmodel", **options):
    return read_model(json.dumps(document, ensure_ascii=False).encode(), file, **options)


def test_a_project_gives_its_skeleton_and_clips():
    model = read(project())
    assert list(model.bones.values()) == [
        Bone("arm", None, (1, 2, 3)),
        Bone("手", "arm", cubes=(Cube((0, 0, 0), (1, 2, 3), inflate=0.5, visible=False),)),
    ]
    clip = model.clips["swing"]
    assert (model.complete, clip.length, clip.loops, list(clip.bones)) == (True, 1, False, ["arm"])
    assert clip.events == ((0, "timeline", "v.a=1;"), (0.5, "sound", "whoosh"))


@pytest.mark.parametrize(("written", "length"), [(0, 1), (0.25, 0.25), ("2", 2), (None, 1)])
def test_the_written_length_counts_unless_it_is_zero(written, length):
    assert read(project(length=written)).clips["swing"].length == length


def test_format_5_has_groups_and_other_signs():
    document = project("5.0", [key(0, x=1, y="1+1", z=3), key(0, "position", x=4, y=5, z=6), key(0, "scale", x=2)])
    document["groups"] = [{"uuid": "a", "name": "arm"}]
    document["outliner"] = [{"uuid": "a", "children": ["c"]}]
    model = read(document)
    assert len(model.bones["arm"].cubes) == 1
    assert sample(model.clips["swing"], "arm", 0) == ((-1, -2, 3), (-4, 5, 6), (2, 1, 1))


def test_format_3_has_bare_keyframe_lists():
    animators = {"a": [{"channel": "position", "time": 0, "x": "1", "y": 2, "z": 3}]}
    clip = read(project("3.6", animators=animators, loop=True)).clips["swing"]
    assert (clip.loops, sample(clip, "arm", 0).position) == (True, (1, 2, 3))


def test_placeholders_give_molang_its_names():
    document = {**project(keyframes=[key(0, x="variable.a")]), "animation_variable_placeholders": "v.a = b/2\r\nb=90"}
    assert sample(read(document).clips["swing"], "arm", 0).rotation == (45, 0, 0)


ANIMATIONS = {
    "animations": {
        "walk": {
            "loop": True,
            "bones": {"leg": {"rotation": {"0.0": [0, 0, 0], "1.5": {"vector": [9, 0, 0]}}}, "idle": {}},
            "particle_effects": {"0.5": [{"effect": "dust"}, {"effect": "spark"}]},
        },
        "empty": {"loop": "hold_on_last_frame"},
    }
}


def test_an_animation_file_knows_only_the_bones_it_mentions():
    model = read(ANIMATIONS, "m.animation.json")
    walk, empty = model.clips.values()
    assert (model.complete, list(model.bones)) == (False, ["leg", "idle"])
    assert (walk.length, walk.loops, list(walk.bones)) == (1.5, True, ["leg"])
    assert [event.name for event in walk.events] == ["dust", "spark"]
    assert (empty.length, empty.loops, list(empty.bones)) == (0, False, [])


def with_geometry(*bones):
    geometry = json.dumps({"minecraft:geometry": [{"bones": bones}]}).encode()
    return read(ANIMATIONS, "m.animation.json", geometry=geometry)


def test_geometry_completes_the_skeleton_in_the_editors_space():
    cubes = [{"origin": [1, 0, 0], "size": [2, 3, 4]}]
    leg = {"name": "leg", "parent": "hip", "pivot": [1, 2, 3], "rotation": [4, 5, 6], "cubes": cubes}
    model = with_geometry(leg, {"name": "hip"})
    assert (model.complete, list(model.bones)) == (True, ["hip", "leg"])
    assert model.bones["leg"] == Bone("leg", "hip", (-1, 2, 3), (-4, -5, 6), (Cube((-3, 0, 0), (-1, 3, 4)),))


def test_a_clips_bones_are_paired_in_any_letter_case():
    assert list(with_geometry({"name": "LEG"}).clips["walk"].bones) == ["LEG"]
    assert list(with_geometry({"name": "LEG"}, {"name": "leg"}).clips["walk"].bones) == ["leg"]
    animators = {"lost": {"name": "ARM", "keyframes": [key(0)]}}
    assert list(read(project(animators=animators)).clips["swing"].bones) == ["arm"]


def test_comments_are_skipped_but_not_inside_text():
    data = rb"""// "one
    {"animations": /* two */ {"a\"//b/*c*/\\": {"loop": true /**/}}} // three"""
    assert read_model(data, "m.animation.json").clips['a"//b/*c*/\\'].loops


@pytest.mark.parametrize(("version", "sign"), [("4.10", 1), ("5.0", -1)])
@pytest.mark.parametrize(
    ("end", "middle"),
    [((270, 0, 0), (-45, 0, 0)), ((0, 170, 0), (0, 85, 0)), ((90, 0, 90), (45, 19.47122, 45))],
)
def test_quaternion_interpolation_takes_the_shortest_arc(version, sign, end, middle):
    keyframes = [key(0), key(1, x=end[0] * sign, y=end[1] * sign, z=end[2])]
    animators = {"a": {"quaternion_interpolation": True, "keyframes": keyframes}}
    clip = read(project(version, animators=animators)).clips["swing"]
    assert sample(clip, "arm", 0.5).rotation == pytest.approx(middle, abs=1e-5)


def test_a_bone_cannot_be_its_own_ancestor():
    with pytest.raises(ModelError) as caught:
        with_geometry({"name": "a", "parent": "a"})
    assert caught.value.finding.span.file == "m.geo.json"
    assert "form a loop" in str(caught.value.finding.message)


@pytest.mark.parametrize(
    ("data", "place", "words"),
    [
        (b"", (1, 1), "empty"),
        (b"<lz>abc", (1, 1), "backup"),
        ('{\r\n"名": 1 "b": 2}'.encode("utf-8-sig"), (2, 8), "comma or a closing bracket is missing"),
        (b'{"a": "x;base64,AAAA" "b": 1}', (1, 23), "comma or a closing bracket is missing"),
        (b'{"a": "x;base64,AAAA",\n"b" 1}', (2, 5), "colon"),
        (b'{"a": [1, ]}', (1, 9), "no comma before"),
        (b'{"a": [1\n', (1, 9), "stops before"),
        (b"{/* note\n}", (1, 2), "never closed"),
        ('{// "骑士\r\n/* a\n名 */ "a" 1}'.encode(), (3, 10), "colon"),
        (b'{/* ;base64,AA */ "a": "x;base64,AAAA" 1}', (1, 40), "comma or a closing bracket is missing"),
        (b'{"a": 1, // b\n}', (1, 8), "no comma before"),
        ('{"a"：1}'.encode(), (1, 5), "full-width"),
        ('{\n"a": "骑士"}'.encode("gbk"), (2, 7), "UTF-8"),
        ("{}".encode("utf-16"), (1, 1), "UTF-8"),
        pytest.param(b"[" * 200_000, (1, 1), "too deeply", id="nesting"),
        (b"[]", (1, 1), "curly bracket"),
        (b"{}", (1, 1), "not a Blockbench model"),
        (b'{"animations": 3}', (1, 16), '"animations" must be a list'),
        (b'{"animations": [{}]}', (1, 17), '"name" is missing'),
        (b'{"animations": [{"length": NaN}]}', (1, 28), '"length" must be a number'),
        (b'{"animations": [{"length": 1e999}]}', (1, 28), '"length" must be a number'),
    ],
)
def test_an_unreadable_file_says_where_and_why(data, place, words):
    with pytest.raises(ModelError) as caught:
        read_model(data, "m.bbmodel")
    finding = caught.value.finding
    assert (finding.span.line, finding.span.column) == place
    assert words in str(finding.message)


def test_each_malformed_keyframe_is_named_and_placed():
    keyframes = [key(0, x=True), key("soon"), {**key(1), "interpolation": "wobbly"}, key(2, y=[1]), key(3, "glow")]
    text = json.dumps(project(keyframes=keyframes), indent=1)
    model = read_model(text.encode(), "m.bbmodel")
    faults = model.clips["swing"].tracks["arm"].faults()
    lines = text.splitlines()
    assert [lines[f.span.line - 1][f.span.column - 1 :] for f in faults] == ["true", '"soon",', '"wobbly"', "["]
    assert all('bone "arm" in clip "swing" of m.bbmodel' in str(fault.message) for fault in faults)
    with pytest.raises(ModelError) as caught:
        sample(model.clips["swing"], "arm", 0)
    assert caught.value.finding == faults[0]


def test_textures_take_no_memory():
    document = {**project(), "name": "骑士🗡", "textures": [{"source": "data:image/png;base64," + "Ab/+" * 1_000_000}]}
    data = json.dumps(document, ensure_ascii=False).encode()
    tracemalloc.start()
    model = read_model(data, "m.bbmodel")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(model.clips) == ["swing"]
    assert peak < len(data) / 10


def slots(value):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for name, member in members:
        yield value, name
        yield from slots(member)


@pytest.mark.parametrize(("document", "file"), [(project(), "m.bbmodel"), (ANIMATIONS, "m.animation.json")])
@given(junk=st.sampled_from([None, True, -1, 1e308, float("nan"), "", "\ud800", "(", [], [[]], {}, {"pre": {}}]))
def test_any_value_replaced_gives_a_model_or_a_finding(document, file, junk):
    document = json.loads(json.dumps(document))
    for holder, name in list(slots(document)):
        kept, holder[name] = holder[name], junk
        try:
            for clip in read_model(json.dumps(document).encode(), file).clips.values():
                assert all(abs(x) < 1e13 for bone in clip.bones for part in sample(clip, bone, 0.7) for x in part)
        except ModelError as error:
            assert error.finding.span.file == file
            assert str(error.finding.message).encode()
        holder[name] = kept


@pytest.mark.parametrize(("data", "column"), [(b"", 1), (b'{"a":', 6)])
def test_a_place_at_the_end_stays_inside_the_file(data, column):
    with pytest.raises(ModelError) as caught:
        read_model(data, "m.bbmodel")
    assert caught.value.span == ("m.bbmodel", 1, column, 1, column)
