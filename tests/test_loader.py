import gc
import io
import os
import pickle
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronos_cli import api
from chronos_cli.anim.formats import reader
from chronos_cli.aria.syntax import Program
from chronos_cli.loader import PackLoader
from chronos_cli.pack.parse import file as parse_file
from chronos_cli.source.tree import Text
from chronos_cli.workspace.files import read_pack
from support.packs import EXAMPLES, write_pack
from support.playing import HERO


def controller(parent="", duration=600, setting=""):
    state = f"{{controller: main, state_name: act, duration: {duration}}}"
    setting = f"{{client_controller_id: hero, extends: '{parent}', {setting}}}"
    return f"setting: {setting}\nstate: {{cut{duration}: {state}}}\n"


def model(*clips):
    return '{"animations": {' + ", ".join(f'"{clip}": {{"animation_length": 1}}' for clip in clips) + "}}"


FAMILY = f"""{HERO}
--- controllers/a.yml
{controller(setting="model: hero")}
--- controllers/b.yml
{controller("a", 1)}
--- controllers/c.yml
{controller("b", 2)}
--- controllers/d.yml
{controller("a", 3)}
--- models/hero.animation.json
{model("idle", "act")}
"""
CONTROLLERS = [controller(), *map(controller, "abcd"), controller("a", "soon"), controller("", 5, "model: hero")]
MODELS = [model("idle", "act"), model("idle")]
CLIENT = HERO.partition("client/hero.yml\n")[2]
TEXTS = {
    **{f"controllers/{name}.yml": CONTROLLERS for name in "abcd"},
    "controllers/e.yaml": CONTROLLERS,
    "client/hero.yml": [CLIENT, CLIENT.replace("act", "wave"), CLIENT + "  layer: {weight: 0.5}\n"],
    "chronos.toml": ['dialect = "extended"', 'models = ["art"]', 'models = ["art", "models"]'],
    "setting.yml": ["default_controller: c", "default_profession: knight"],
    "keybinding.yml": ["keys: {dash: R}"],
    "professions/knight.yml": ["id: knight\ncontrollers: {allowed: [a, c], default: c}"],
    "forms.yml": ["client_controller_id: hero\ncontroller: main"],
    "weapons/blade.yml": ["weaponId: blade\nattack1Anim: act", "weaponId: blade\nbaseDamage: 1.0e+20"],
    "scripts/run.yml": ["controller: c\nmodel: hero\ntimeline: [{at: 0, click: LEFT}]"],
    "models/hero.animation.json": MODELS,
    "models/hero.geo.json": ['{"minecraft:geometry": [{"bones": [{"name": "root"}]}]}'],
    "art/hero.animation.json": MODELS,
}


def edits(paths):
    """Each is a path with its new text, or with None to delete it."""
    one = st.sampled_from(paths).flatmap(
        lambda path: st.tuples(st.just(path), st.sampled_from([*TEXTS[path], None, "", "a: '"]))
    )
    return st.lists(one, min_size=1, max_size=8)


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    if text is None:
        path.unlink(missing_ok=True)
    else:
        path.write_bytes(text.encode())


def cold(root):
    return api.validate(PackLoader(root).load())


@settings(max_examples=40)
@given(edits(list(TEXTS)))
def test_after_any_edits_reuse_gives_the_diagnostics_of_a_cold_load(changes):
    with tempfile.TemporaryDirectory() as folder:
        root = write_pack(folder, FAMILY)
        loader = PackLoader(root)
        first = loader.load()
        before = api.validate(first)
        for path, text in changes:
            save(root / path, text)
            assert api.validate(loader.load()) == cold(root)
        assert api.validate(first) == before


@settings(max_examples=25)
@given(edits([path for path in TEXTS if not path.endswith(".json")]))
def test_unsaved_text_gives_the_diagnostics_of_the_same_text_saved(changes):
    with tempfile.TemporaryDirectory() as folder:
        root = write_pack(folder, FAMILY)
        loader, overlay = PackLoader(root), {}
        for path, text in changes:
            overlay[path] = None if text is None else text.encode()
            unsaved = api.validate(loader.load(overlay, reread=False))
        for path, text in changes:
            save(root / path, text)
        assert unsaved == cold(root)


@pytest.fixture
def loader(pack_folder):
    loader = PackLoader(pack_folder(FAMILY))
    loader.load()
    return loader


@pytest.fixture
def parsed(loader, monkeypatch):
    """The name of each file that is parsed after the first load."""
    names, read_document, read_model = [], parse_file.read_document, reader.read_model
    monkeypatch.setattr(parse_file, "read_document", lambda *a: names.append(a[0].name) or read_document(*a))
    monkeypatch.setattr(reader, "read_model", lambda *a: names.append(a[1]) or read_model(*a))
    return names


@pytest.mark.parametrize(
    ("path", "text", "again"),
    [
        ("controllers/b.yml", controller("a", 9), ["controllers/b.yml"]),
        ("controllers/a.yml", None, []),
        ("models/hero.animation.json", model("idle"), ["models/hero.animation.json"]),
        ("chronos.toml", "ignore = []", ["chronos.toml"]),
        ("chronos.toml", 'dialect = "extended"', ["chronos.toml", "client/hero.yml"]),
    ],
)
def test_only_what_changed_is_parsed_again(loader, parsed, path, text, again):
    save(Path(path), text)
    loader.load()
    assert parsed == again


def test_a_change_is_known_by_its_bytes_and_not_by_its_time(loader, parsed):
    path = Path("controllers/b.yml")
    times = path.stat()
    path.write_bytes(path.read_bytes().replace(b"duration: 1", b"duration: 7"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    Path("controllers/a.yml").touch()
    assert loader.load().controllers["c"].states["cut1"].constant_duration == 7
    assert parsed == ["controllers/b.yml"]


def test_a_controller_is_the_same_object_until_it_or_an_ancestor_changes(loader):
    old = loader.load()
    new = loader.load({"controllers/b.yml": controller("a", 9).encode()})
    assert [name for name in "abcd" if new.controllers[name] is old.controllers[name]] == ["a", "d"]
    assert new.clients["hero"] is old.clients["hero"]
    assert new.models["hero"] is old.models["hero"]
    assert new.config is old.config
    assert list(loader.load().controllers["c"].states) == ["cut600", "cut1", "cut2"]


def test_without_rereading_the_disk_is_as_it_was(loader):
    shutil.rmtree("controllers")
    shutil.rmtree("models")
    pack = loader.load(reread=False)
    assert (list(pack.controllers), list(pack.models)) == (list("abcd"), ["hero"])
    assert not loader.load().controllers


def test_files_that_were_replaced_or_deleted_are_not_kept(loader):
    def texts():
        gc.collect()
        return sum(type(each) is Text and "controllers/" in each.file for each in gc.get_objects())

    def edit(number):
        loader.load({f"controllers/{name}.yml": controller("a", number).encode() for name in ("b", number)})

    edit(10)
    before = texts()
    for number in range(11, 30):
        edit(number)
    assert texts() == before


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.iterdir() if path.is_dir()))
def test_linking_and_rules_leave_parsed_files_as_they_were(example):
    def contents(parsed):
        stream = io.BytesIO()
        pickler = pickle.Pickler(stream)
        # Both keep what they work out on first use, which follows from their text alone.
        pickler.dispatch_table = {Text: lambda text: (str, (text.content,)), Program: lambda _: (str, ())}
        pickler.dump(parsed)
        return stream.getvalue()

    loader = PackLoader(EXAMPLES / example)
    parsed = loader._parse(read_pack(loader.root, 1 << 20))
    before = contents(parsed)
    api.validate(loader.load())
    assert contents(parsed) == before


def test_reading_a_section_later_adds_no_fault(pack_folder):
    text = controller().replace("duration", "cooldown: {enable: false, time: 1.0e+20}, duration")
    pack = api.load(pack_folder(f"{HERO}--- controllers/a.yml\n{text}"))
    cooldown = pack.controllers["a"].states["cut600"].source.section("cooldown")
    assert cooldown.number("time") == 0
    assert (cooldown.reading.faults, cooldown.is_broken("time")) == ([], False)
